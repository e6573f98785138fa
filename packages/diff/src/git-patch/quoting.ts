import { decode, encode } from "@x/kernel";

/** C's escapes for the bytes from 7 on. */
const letters = "abtnvfr";

/** The characters for which a name is put in quotes. */
const unusual = {
  git: /[^ -~]|["\\]/gu,
  /** With `core.quotePath` off. */
  unicode: /[\0-\x1f"\\\x7f]/gu,
  gnu: /[^!-\x7f]|["\\]/gu,
};

function escapeByte(byte: number): string {
  return `\\${letters[byte - 7] ?? byte.toString(8).padStart(3, "0")}`;
}

/** A name as a patch has it: in quotes and with C's escapes, unless it is plain. */
export function quotePath(path: string, style: keyof typeof unusual = "git"): string {
  if (path.search(unusual[style]) < 0) return path;
  const escaped = path.replace(unusual[style], (character) => {
    if (character === " ") return character;
    return '"\\'.includes(character) ? `\\${character}` : Array.from(encode(character), escapeByte).join("");
  });
  return `"${escaped}"`;
}

/** The name in the quotes that a word starts with, or else the word. */
export function unquotePath(word: string): string {
  const inner = /^"((?:[^"\\]|\\.)*)"/.exec(word)?.[1];
  if (inner === undefined) return word;
  const text = inner.replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) => {
    if (code.length === 3) return decode(Uint8Array.of(Number.parseInt(code, 8)));
    return letters.includes(code) ? String.fromCharCode(7 + letters.indexOf(code)) : code;
  });
  // Bytes that were escaped one by one join into characters.
  return decode(encode(text));
}
