import type { ParseArgsConfig } from "node:util";

/** The script's `TZ`, and the variable that gives its language. */
export type Place = readonly [zone: string | null, language: string | null];

export const formatterNames = [
  "Collator",
  "DateTimeFormat",
  "DisplayNames",
  "ListFormat",
  "NumberFormat",
  "PluralRules",
  "RelativeTimeFormat",
  "Segmenter",
] as const;

/** A method of one of `Intl`'s classes, or with no class one that takes a locale, such as `toLocaleString`. */
export interface LocaleRequest {
  readonly formatter?: (typeof formatterNames)[number];
  readonly method: string;
  readonly locales: readonly string[];
  readonly options: object;
}

/** What the library has the thread's own Node do. Values travel as JSON, but for bytes, which come last. */
export interface Borrowed {
  parseArgs(config: ParseArgsConfig): object;
  encode(text: string, encoding: BufferEncoding): Uint8Array;
  byteLength(text: string, encoding: BufferEncoding): number;
  isEncoding(encoding: string): boolean;
  decode(encoding: BufferEncoding, bytes: Uint8Array): string;
  encodingOf(label: string): string;
  decodeText(
    decoder: { readonly id: number; readonly encoding: string; readonly fatal: boolean; readonly ignoreBOM: boolean },
    stream: boolean,
    bytes: Uint8Array,
  ): string;
  supportedValuesOf(key: "timeZone"): string[];
  canonicalLocales(locales: readonly string[]): string[];
  localize(place: Place, request: LocaleRequest, args: readonly Wire[]): unknown;
}

/** A value to be formatted, with the type that JSON would lose. */
export type Wire = readonly [type: "bigint" | "number" | "date" | "undefined" | "plain", value?: unknown];

export function toWire(value: unknown): Wire {
  if (value instanceof Date) return ["date", `${value.getTime()}`];
  if (typeof value === "bigint") return ["bigint", `${value}`];
  if (typeof value === "number") return ["number", Object.is(value, -0) ? "-0" : `${value}`];
  if (value === undefined) return ["undefined"];
  return ["plain", value];
}

export function fromWire([type, value]: Wire): unknown {
  if (type === "date") return new Date(Number(value));
  if (type === "bigint") return BigInt(value as string);
  return type === "number" ? Number(value) : value;
}
