import { type Budget, changeText, encode, hasAny } from "@x/kernel";
import type { ArrayValue, Key, Scalar } from "../context.ts";

const unprintable = /[\p{Cc}\p{Cs}\p{Cn}\u2028\u2029]/u;
const escapedInAnsiQuotes = /[\p{Cc}\p{Cs}\p{Cn}\u2028\u2029\\']/gu;
const shellSyntax = /[ \t\n'"\\|&;()<>!{}*[?\]^$`]|^[#~]|[=:]~/;

const ansiEscapes = new Map([
  ["\x07", "\\a"],
  ["\b", "\\b"],
  ["\x1b", "\\E"],
  ["\f", "\\f"],
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
  ["\v", "\\v"],
  ["\\", "\\\\"],
  ["'", "\\'"],
]);

function octalEscapes(character: string): string {
  let escapes = "";
  for (const byte of encode(character)) escapes += `\\${byte >> 6}${(byte >> 3) & 7}${byte & 7}`;
  return escapes;
}

function escapeForAnsiQuotes(text: string): string {
  return text.replace(escapedInAnsiQuotes, (found) => ansiEscapes.get(found) ?? octalEscapes(found));
}

function escapeApostrophes(text: string): string {
  return text.replaceAll("'", "'\\''");
}

function escapeForDoubleQuotes(text: string): string {
  return text.replace(/["$\\`]/g, "\\$&");
}

function inAnsiQuotes(text: string, budget?: Budget): string {
  return `$'${changeText(text, escapeForAnsiQuotes, budget)}'`;
}

/** Quotes as `alias` does, leaving every other character as it is. */
export function inSingleQuotes(text: string): string {
  return singleQuoted(text);
}

function singleQuoted(text: string, budget?: Budget): string {
  return text === "'" ? "\\'" : `'${changeText(text, escapeApostrophes, budget)}'`;
}

/** Quotes as `${name@Q}` does. */
export function quoteForReuse(text: string): string {
  return quoteWithin(text, "reuse");
}

/** Quotes a word as `set -x` does. */
export function quoteIfNeeded(text: string): string {
  return quoteWithin(text, "trace");
}

/** Whose way of quoting: that of `alias`, `${name@Q}`, `declare -p`, `set -x` or `set`. */
export type QuotingStyle = "alias" | "reuse" | "declare" | "trace" | "listing";

/** With a budget, the result is within `maxStringSize`, and long text is `lengthy` work. */
export function quoteWithin(text: string, style: QuotingStyle, budget?: Budget): string {
  if (style === "alias") return singleQuoted(text, budget);
  const isOptional = style === "trace" || style === "listing";
  if (isOptional && text === "") return style === "trace" ? "''" : "";
  const needsQuotes = !isOptional || shellSyntax.test(text);
  if (needsQuotes && style === "trace") return singleQuoted(text, budget);
  if (hasAny(text, unprintable, budget)) return inAnsiQuotes(text, budget);
  if (style === "declare") return `"${changeText(text, escapeForDoubleQuotes, budget)}"`;
  return needsQuotes ? singleQuoted(text, budget) : text;
}

export function quoteKey(key: Key, budget?: Budget): string {
  if (typeof key !== "string") return `${key}`;
  return key === "@" || shellSyntax.test(key) || hasAny(key, unprintable, budget)
    ? quoteWithin(key, "declare", budget)
    : key;
}

/** What `declare -p` prints after the `=`. */
export function describeValue(value: Scalar | ArrayValue, budget?: Budget): string {
  if (typeof value !== "object") return quoteWithin(`${value}`, "declare", budget);
  const values = value.values();
  const entries = value
    .keys()
    .map((key, index) => `[${quoteKey(key, budget)}]=${quoteWithin(values[index]!, "declare", budget)}`);
  return `(${entries.join(" ")}${value.associative && entries.length > 0 ? " " : ""})`;
}
