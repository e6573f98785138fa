import { normalizeText } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import { byteAsText } from "@x/utility";
import type { ReplacementPart, Syntax } from "./program.ts";
import type { Scanner } from "./scanner.ts";

const controls: Readonly<Record<string, string>> = { a: "\x07", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const radixes: Readonly<Record<string, number>> = { d: 10, o: 8, x: 16 };
const escapes = /\\(d\d{0,3}|o[0-7]{0,3}|x[\da-fA-F]{0,2}|c(?:\\.|.)?|.)/gs;

/**
 * Turns `\t`, `\x41`, `\cA` and the like into their characters. In a regex the result keeps any meaning that it has,
 * so `\x2e` matches anything. Other escapes lose their backslash in plain text, and are left for later elsewhere.
 */
export function expandEscapes(
  source: string,
  kind: "text" | "regex" | "replacement",
  scanner: Scanner,
  { bytewise }: Syntax,
): string {
  const expand = (whole: string, body: string): string => {
    const character = characterOf(body, scanner);
    if (character === undefined) return kind === "text" ? body : whole;
    return kind === "replacement" && /[\\&]/.test(character) ? `\\${character}` : character;
  };
  const text = source.includes("\\") ? source.replace(escapes, expand) : source;
  return bytewise ? splitBytes(text) : normalizeText(text);
}

function characterOf(body: string, scanner: Scanner): string | undefined {
  const letter = body[0]!;
  const rest = body.slice(1);
  if (letter === "c") {
    if (rest.length > 1 && rest !== "\\\\") scanner.fail("recursive escaping after \\c not allowed");
    return rest === "" ? "\\" : String.fromCharCode(rest.toUpperCase().charCodeAt(0) ^ 0x40);
  }
  const radix = radixes[letter];
  if (radix === undefined) return controls[letter];
  if (rest === "") return letter;
  return byteAsText(Number.parseInt(rest, radix) & 0xff);
}

/** Splits the right side of `s`, whose escapes for characters are already expanded. */
export function parseReplacement(text: string, { posix }: Syntax): ReplacementPart[] {
  if (/^[^\\&]+$/.test(text)) return [text];
  const parts: ReplacementPart[] = [];
  for (const [token, escaped] of text.matchAll(/\\(.)|&|[^\\&]+|\\/gs)) {
    const last = parts.at(-1);
    if (token === "&") parts.push(0);
    else if (escaped && /\d/.test(escaped)) parts.push(Number(escaped));
    else if (escaped && /[LUElu]/.test(escaped) && !posix) parts.push({ conversion: escaped as "L" });
    else if (typeof last === "string") parts[parts.length - 1] = last + (escaped ?? token);
    else parts.push(escaped ?? token);
  }
  return parts;
}
