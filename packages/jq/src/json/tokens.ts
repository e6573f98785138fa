import { parseNumber } from "../values/numbers.ts";
import { type Value, wellFormed } from "../values/value.ts";

/** Malformed JSON. The parser adds the position to the cause. */
export class JsonError extends Error {}

const escapes = new Map(
  Object.entries({ '"': '"', "\\": "\\", "/": "/", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }),
);

function replaceEscape(_: string, letter: string): string {
  if (letter[0] !== "u") return escapes.get(letter) ?? fail("Invalid escape");
  if (letter.length < 5) fail("Invalid \\uXXXX escape");
  if (!/^u[\da-f]{4}$/i.test(letter)) fail("Invalid characters in \\uXXXX escape");
  return String.fromCharCode(Number.parseInt(letter.slice(1), 16));
}

export function fail(cause: string): never {
  throw new JsonError(cause);
}

/** The meaning of the text between a string's quotes. */
export function unescapeString(body: string): string {
  try {
    if (body.length > 256) return wellFormed(JSON.parse(`"${body}"`));
  } catch {
    // The slow way finds jq's message, or takes the control characters that a program's string may hold.
  }
  return wellFormed(body.replace(/\\(u.{0,4}|.?)/gs, replaceEscape));
}

/** The meaning of a run of characters outside quotes. */
export function readWord(word: string): Value {
  if (word === "true") return true;
  if (word === "false") return false;
  if (word === "null") return null;
  const number = parseNumber(word);
  if (number !== undefined) return number;
  if (word[0] === "'") fail(`Invalid string literal; expected ", but got '`);
  return fail(/^([tf]|nu)/.test(word) ? "Invalid literal" : "Invalid numeric literal");
}
