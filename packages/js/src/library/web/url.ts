import { type UrlParts, urlParts } from "../../natives.ts";
import { native, withCode } from "../host.ts";

type Pair = [name: string, value: string];

const inspectCustom = Symbol.for("nodejs.util.inspect.custom");

/** The host's parser does the work. */
export class URL {
  #parts: UrlParts;
  readonly searchParams: URLSearchParams;

  constructor(input: unknown, base?: unknown) {
    const parts = native.parseUrl(String(input), base === undefined ? undefined : String(base));
    if (!parts) throw withCode(new TypeError("Invalid URL"), "ERR_INVALID_URL");
    this.#parts = parts;
    this.searchParams = new URLSearchParams(parts.search);
    observers.set(this.searchParams, (search) => {
      this.#parts = native.changeUrl(this.#parts.href, "search", search);
    });
  }

  static {
    for (const part of urlParts) {
      Object.defineProperty(URL.prototype, part, {
        enumerable: true,
        get(this: URL) {
          return this.#parts[part];
        },
        set(this: URL, value: unknown) {
          this.#parts = native.changeUrl(this.#parts.href, part, String(value));
          pairs.set(this.searchParams, native.parseQuery(this.#parts.search));
        },
      });
    }
  }

  static canParse(input: unknown, base?: unknown): boolean {
    return native.parseUrl(String(input), base === undefined ? undefined : String(base)) !== undefined;
  }

  toString(): string {
    return this.#parts.href;
  }

  toJSON(): string {
    return this.#parts.href;
  }

  [inspectCustom](_depth: number, options: object, inspect: (value: unknown, options: object) => string): string {
    return `URL ${inspect({ ...this.#parts }, options)}`;
  }
}

const pairs = new WeakMap<URLSearchParams, Pair[]>();
const observers = new WeakMap<URLSearchParams, (search: string) => void>();

function encodeComponent(text: string): string {
  const percent = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text.toWellFormed())
    .replace(/[!'()~]/g, percent)
    .replaceAll("%20", "+");
}

export class URLSearchParams {
  constructor(init: string | Iterable<Pair> | Record<string, unknown> = "") {
    const given =
      typeof init === "string" ? native.parseQuery(init) : Symbol.iterator in init ? init : Object.entries(init);
    this.#replace(Array.from(given, ([name, value]) => [String(name), String(value)]));
  }

  get #pairs(): Pair[] {
    return pairs.get(this) ?? [];
  }

  #replace(changed: Pair[]): void {
    pairs.set(this, changed);
    observers.get(this)?.(this.toString());
  }

  get size(): number {
    return this.#pairs.length;
  }

  getAll(name: unknown): string[] {
    return this.#pairs.filter(([key]) => key === String(name)).map(([, value]) => value);
  }

  get(name: unknown): string | null {
    return this.getAll(name)[0] ?? null;
  }

  has(name: unknown, value?: unknown): boolean {
    return this.getAll(name).some((found) => value === undefined || found === String(value));
  }

  append(name: unknown, value: unknown): void {
    this.#replace([...this.#pairs, [String(name), String(value)]]);
  }

  set(name: unknown, value: unknown): void {
    const first = this.#pairs.findIndex(([key]) => key === String(name));
    const others = this.#pairs.filter(([key]) => key !== String(name));
    this.#replace(others.toSpliced(first < 0 ? others.length : first, 0, [String(name), String(value)]));
  }

  delete(name: unknown, value?: unknown): void {
    const matches = (pair: Pair): boolean =>
      pair[0] === String(name) && (value === undefined || pair[1] === String(value));
    this.#replace(this.#pairs.filter((pair) => !matches(pair)));
  }

  sort(): void {
    this.#replace(this.#pairs.toSorted(([a], [b]) => Number(a > b) - Number(a < b)));
  }

  forEach(visit: (value: string, name: string, all: this) => void): void {
    for (const [name, value] of this.#pairs) visit(value, name, this);
  }

  keys(): Iterator<string> {
    return this.#pairs.map(([name]) => name).values();
  }

  values(): Iterator<string> {
    return this.#pairs.map(([, value]) => value).values();
  }

  entries(): Iterator<string[]> {
    return this.#pairs.map((pair) => [...pair]).values();
  }

  [Symbol.iterator](): Iterator<string[]> {
    return this.entries();
  }

  toString(): string {
    return this.#pairs.map((pair) => pair.map(encodeComponent).join("=")).join("&");
  }

  [inspectCustom](): string {
    return `URLSearchParams { ${this.#pairs.map(([name, value]) => `'${name}' => '${value}'`).join(", ")} }`;
  }
}
