import { Failure } from "@x/utility";
import { describe, type Node } from "./node.ts";

const words = new Map(
  Object.entries({
    "!!null": ["", "~", "null", "Null", "NULL"],
    "!!bool": ["true", "True", "TRUE", "false", "False", "FALSE"],
    "!!float": [
      "-0",
      ".nan",
      ".NaN",
      ".NAN",
      ...[".inf", ".Inf", ".INF"].flatMap((word) => [word, `+${word}`, `-${word}`]),
    ],
    "!!merge": ["<<"],
  }).flatMap(([tag, spellings]) => spellings.map((spelling) => [spelling, tag] as const)),
);

const decimal = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
const whole = /^([-+]?)(0x[\da-f]{1,64}|0o?[0-7]{1,64}|0b[01]{1,64}|0|[1-9]\d{0,19})$/i;
const clock = "(?:[01]?\\d|2[0-3]):[0-5]?\\d:[0-5]?\\d(?:[.,]\\d+)?";
const timestamp = new RegExp(`^(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:[Tt]${clock}(?:Z|[-+]\\d\\d:\\d\\d)| +${clock})?$`);

export function isDate(year: number, month: number, day: number): boolean {
  return new Date(Date.UTC(2000 + (year % 400), month - 1, day)).getUTCMonth() === month - 1;
}

/** The tag of a scalar that has no quotes. The Go yq follows YAML 1.2, with 1.1's dates, octals and underscores. */
export function inferTag(text: string): string {
  const known = words.get(text);
  if (known || !/^[-+.\d]/.test(text)) return known ?? "!!str";
  const date = timestamp.exec(text);
  if (date) return isDate(Number(date[1]), Number(date[2]), Number(date[3])) ? "!!timestamp" : "!!str";
  const bare = text.startsWith(".") ? text : text.replaceAll("_", "");
  const [, sign, digits] = whole.exec(bare) ?? [];
  if (digits && BigInt(digits.replace(/^0(?=\d)/, "0o")) < (sign ? 2n ** 63n + BigInt(sign === "-") : 2n ** 64n)) {
    return "!!int";
  }
  return decimal.test(bare) && Number.isFinite(Number(bare)) ? "!!float" : "!!str";
}

/** A scalar with a tag of its own, such as `!Ref`, acts as what its text looks like. */
export function typeOf({ kind, tag, text }: Node): string {
  return tag.startsWith("!!") || text === "" || kind === "alias" ? tag : inferTag(text);
}

export function isNumeric(node: Node): boolean {
  const type = typeOf(node);
  return type === "!!int" || type === "!!float";
}

/** In arithmetic, a leading zero does not make a number octal. */
export function parseWhole(text: string): bigint | undefined {
  const bare = text.replaceAll("_", "");
  return /^(?:0x[\da-f]{1,64}|0o[0-7]{1,64}|0b[01]{1,64}|[-+]?\d{1,64})$/i.test(bare) ? BigInt(bare) : undefined;
}

export function parseReal(text: string): number | undefined {
  const bare = text.replaceAll("_", "");
  if (decimal.test(bare)) return Number(bare);
  if (/^[-+]?\.?inf(inity)?$/i.test(bare)) return bare.startsWith("-") ? -Infinity : Infinity;
  if (/^\.?nan$/i.test(bare)) return Number.NaN;
  const value = parseWhole(bare);
  return value === undefined ? undefined : Number(value);
}

function notANumber(node: Node, wanted: string): never {
  throw new Failure(`'${node.text}', a ${describe(node)}, is not ${wanted}`);
}

export function wholeOf(node: Node): bigint {
  return parseWhole(node.text) ?? notANumber(node, "a whole number");
}

export function realOf(node: Node): number {
  return parseReal(node.text) ?? notANumber(node, "a number");
}

/** Writes a number in the base of another. */
export function spellWhole(value: bigint, like: string): string {
  if (/^0x/i.test(like)) return `0x${value.toString(16).toUpperCase()}`;
  return like.startsWith("0o") ? `0o${value.toString(8)}` : `${value}`;
}

/** As Go's `%g` does. */
export function spellReal(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : value < 0 ? "-Inf" : "NaN";
  const size = Math.abs(value);
  if (size === 0) return Object.is(value, -0) ? "-0" : "0";
  return size >= 1e-4 && size < 1e6 ? `${value}` : value.toExponential().replace(/e([-+])(\d)$/, "e$10$2");
}
