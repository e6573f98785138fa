/**
 * Makes `instanceof` accept the instances of another copy of this package. A command that is loaded beside a bundle
 * brings its own copy, and must still understand the kernel's failures, and be understood.
 */
export function recognizeAcrossCopies(kind: { readonly prototype: object }, name: string): void {
  const brand = Symbol.for(`nacre.${name}`);
  Object.defineProperty(kind.prototype, brand, { value: true });
  Object.defineProperty(kind, Symbol.hasInstance, {
    value(this: { readonly prototype: object }, value: unknown): boolean {
      if (typeof value !== "object" || value === null) return false;
      // Subclasses inherit this method, and keep the usual test.
      return this === kind ? brand in value : Object.prototype.isPrototypeOf.call(this.prototype, value);
    },
  });
}
