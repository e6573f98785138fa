/** What the worker gives to the library inside QuickJS. A script may find these, so none of them trusts its caller. */
export interface Natives {
  /** Makes a call of the host. The arguments and the reply are JSON. */
  request(name: string, args: string, bytes?: Uint8Array): [reply: string, bytes?: Uint8Array];
  /** The same for what the thread does itself: see `Borrowed`. */
  borrow(name: string, args: string, bytes?: Uint8Array): [reply: string, bytes?: Uint8Array];
  print(descriptor: number, text: string): void;
  evaluate(code: string, name: string, isModule: boolean): unknown;
  checkSyntax(code: string, name: string, isModule: boolean): void;
  /** Removes types, or turns `import` and `export` into CommonJS. Lines keep their numbers. */
  transform(code: string, kind: "typescript" | "imports"): string;
  digest(algorithm: string, data: Uint8Array, key?: Uint8Array): Uint8Array;
  randomBytes(size: number): Uint8Array;
  parseUrl(input: string, base?: string): UrlParts | undefined;
  changeUrl(href: string, part: keyof UrlParts, value: string): UrlParts;
  parseQuery(query: string): [name: string, value: string][];
  promiseState(promise: unknown): "pending" | "fulfilled" | "rejected";
  promiseResult(promise: unknown): unknown;
  /** Ends the job. From then on nothing has an effect, and the script is stopped at the next chance. */
  exit(status: number): void;
}

export const nativeNames: readonly (keyof Natives)[] = [
  "request",
  "borrow",
  "print",
  "evaluate",
  "checkSyntax",
  "transform",
  "digest",
  "randomBytes",
  "parseUrl",
  "changeUrl",
  "parseQuery",
  "promiseState",
  "promiseResult",
  "exit",
];

export const urlParts = [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

export type UrlParts = Readonly<Record<(typeof urlParts)[number], string>>;

/** The file that the library's frames claim, by which they are kept out of stack traces. */
export const libraryName = "node:internal";
