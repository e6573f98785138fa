import { encode } from "@x/kernel";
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
  return Array.from(encode(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
}

function inAnsiQuotes(text: string): string {
  return `$'${text.replace(escapedInAnsiQuotes, (found) => ansiEscapes.get(found) ?? octalEscapes(found))}'`;
}

/** Quotes as `alias` does, leaving every other character as it is. */
export function inSingleQuotes(text: string): string {
  return text === "'" ? "\\'" : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Quotes as `${name@Q}` does. */
export function quoteForReuse(text: string): string {
  return unprintable.test(text) ? inAnsiQuotes(text) : inSingleQuotes(text);
}

/** Quotes as `declare -p` does. */
export function quoteDouble(text: string): string {
  return unprintable.test(text) ? inAnsiQuotes(text) : `"${text.replace(/["$\\`]/g, "\\$&")}"`;
}

/** Quotes a word as `set -x` does, or a value as the listing of `set` does. They differ on empty text and newlines. */
export function quoteIfNeeded(text: string, style: "trace" | "listing" = "trace"): string {
  if (text === "") return style === "trace" ? "''" : "";
  if (shellSyntax.test(text)) return style === "trace" ? inSingleQuotes(text) : quoteForReuse(text);
  return unprintable.test(text) ? inAnsiQuotes(text) : text;
}

export function quoteKey(key: Key): string {
  if (typeof key !== "string") return `${key}`;
  return key === "@" || shellSyntax.test(key) || unprintable.test(key) ? quoteDouble(key) : key;
}

/** What `declare -p` prints after the `=`. */
export function describeValue(value: Scalar | ArrayValue): string {
  if (typeof value !== "object") return quoteDouble(`${value}`);
  const values = value.values();
  const entries = value.keys().map((key, index) => `[${quoteKey(key)}]=${quoteDouble(values[index]!)}`);
  return `(${entries.join(" ")}${value.associative && entries.length > 0 ? " " : ""})`;
}
