import { encode } from "@x/kernel";

const escapes: ReadonlyMap<string, string> = new Map([
  ["\x07", "\\a"],
  ["\b", "\\b"],
  ["\v", "\\v"],
  ["\f", "\\f"],
  ["\t", "\\t"],
  ["\n", "\\n"],
  ["\r", "\\r"],
  ['"', '\\"'],
  ["\\", "\\\\"],
]);

/** A name as git prints it: in quotes, with C's escapes, unless it is plain ASCII. */
export function quotePath(path: string): string {
  const octal = (character: string): string =>
    Array.from(encode(character), (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const escaped = path.replace(/[^ -~]|["\\]/gu, (character) => escapes.get(character) ?? octal(character));
  return escaped === path ? path : `"${escaped}"`;
}
