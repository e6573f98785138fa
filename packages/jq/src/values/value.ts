/** A number that a double would not print as it was written, such as `1.10` or a 20-digit id. */
export class Literal {
  readonly value: number;
  readonly text: string;

  constructor(value: number, text: string) {
    this.value = value;
    this.text = text;
  }
}

/** A JSON value. Containers are shared freely, so only a `Draft` that made one may change it. */
export type Value = null | boolean | Numeric | string | Container;
export type Numeric = number | Literal;
export type Container = Value[] | Fields;
/** A `Map` keeps the order of keys that look like numbers, and gives `__proto__` no meaning. */
export type Fields = Map<string, Value>;
export type TypeName = "null" | "boolean" | "number" | "string" | "array" | "object";

/** How deep jq lets a value or a path be. */
export const maxDepth = 10_000;

export function typeOf(value: Value): TypeName {
  if (typeof value !== "object") return typeof value as TypeName;
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return value instanceof Map ? "object" : "number";
}

export function isNumber(value: Value | undefined): value is Numeric {
  return typeof value === "number" || value instanceof Literal;
}

export function isContainer(value: Value | undefined): value is Container {
  return Array.isArray(value) || value instanceof Map;
}

export function isTruthy(value: Value): boolean {
  return value !== null && value !== false;
}

export function toDouble(value: Numeric): number {
  return typeof value === "number" ? value : value.value;
}

export function sizeOf(container: Container): number {
  return Array.isArray(container) ? container.length : container.size;
}

export function fields(record: Readonly<Record<string, Value>>): Fields {
  return new Map(Object.entries(record));
}

/** Whether a string's UTF-16 offsets differ from its offsets in code points. */
export function hasSurrogates(text: string): boolean {
  return /[\ud800-\udfff]/.test(text);
}

/** jq holds only valid Unicode: a byte that is not UTF-8 becomes U+FFFD. `replace` would keep a node for each. */
export function wellFormed(text: string): string {
  return hasSurrogates(text) ? text.split(/\p{Surrogate}/u).join("\ufffd") : text;
}
