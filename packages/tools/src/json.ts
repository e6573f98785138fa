// JSON without rounding. While the platform's parser or writer has it, a number that a double cannot hold travels as a
// marked string. That also takes it through libraries which call `JSON.stringify` themselves.

/** A fraction with more digits than a double holds, as it was written. */
export class Decimal {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  toString(): string {
    return this.#text;
  }

  toJSON(): number {
    return Number(this.#text);
  }
}

let secretMark: string | undefined;
/** No text from outside can have it. It is made on first use, since some hosts give no randomness at load. */
const mark = (): string => (secretMark ??= `exact-${crypto.randomUUID()}:`);

const numberSyntax = /^-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/;
/** Longer integers take too long to convert, and stay as they were written. */
const maxBigintDigits = 1000;

export function mayHaveLongNumber(text: string): boolean {
  return /\d[\d.]{15}|\d[eE][-+]?\d{3}/.test(text);
}

/** An integer too large for a double is a `bigint`. With `decimals`, a fraction too long for one is a `Decimal`. */
export function parseJson(text: string, { decimals = false } = {}): unknown {
  if (!mayHaveLongNumber(text)) return JSON.parse(text);
  const isExact = (token: string): boolean => {
    const [written, fraction, exponent] = numberSyntax.exec(token) ?? [];
    if (written === undefined) return false;
    if (!exponent && !/[1-9]/.test(fraction ?? "")) return !Number.isSafeInteger(Number(token));
    return decimals && mayHaveLongNumber(token) && `${Number(token)}` !== token;
  };
  // A number before a colon is no key, and must not become one.
  const marked = outsideStrings(text, /-?\d[\d.eE+-]*(?:\s*:)?/, (token) =>
    isExact(token) ? `"${mark()}${token}"` : token,
  );
  return JSON.parse(marked, (_, value: unknown) => {
    if (typeof value !== "string" || !value.startsWith(mark())) return value;
    const token = value.slice(mark().length);
    const [, integer] = /^(-?\d+)(?:\.0+)?$/.exec(token) ?? [];
    return integer && token.length <= maxBigintDigits ? BigInt(integer) : new Decimal(token);
  });
}

/** `undefined` if the text is not JSON. */
export function tryParseJson(text: string, options?: { readonly decimals: boolean }): unknown {
  try {
    return parseJson(text, options);
  } catch {
    return undefined;
  }
}

export function stringifyJson(value: unknown): string {
  return unmarkNumbers(markNumbers(value));
}

/** JSON in which each `bigint` and `Decimal` is a marked string. */
export function markNumbers(value: unknown): string {
  function replacer(this: Record<string, unknown>, key: string, item: unknown): unknown {
    const original = this[key];
    if (original instanceof Uint8Array) return Array.from(original);
    return typeof original === "bigint" || original instanceof Decimal ? `${mark()}${original}` : item;
  }
  return JSON.stringify(value, replacer) ?? "null";
}

let markedNumbers: RegExp | undefined;

export function unmarkNumbers(json: string): string {
  markedNumbers ??= new RegExp(`"${mark()}([^"]+)"`, "g");
  return json.replace(markedNumbers, "$1");
}

/** Valid JSON as one line, with every string and number as it was written. */
export function compactJson(text: string): string {
  return outsideStrings(text, /\s+/, () => "");
}

function outsideStrings(json: string, { source }: RegExp, replace: (token: string) => string): string {
  let inString = false;
  return json.replace(new RegExp(String.raw`\\.|"|${source}`, "gs"), (token) => {
    if (token === '"') inString = !inString;
    return inString || token === '"' || token.startsWith("\\") ? token : replace(token);
  });
}
