import { decode, encode } from "@x/kernel";

const letters = "abtnvfr";

/** A name as a diff's header shows it: in C's quotes, if it has a space or anything unusual. */
export function quoteAsC(name: string): string {
  if (/^[!#-[\]-\x7f]*$/.test(name)) return name;
  const characters = Array.from(encode(name), (byte) => {
    if (byte >= 7 && byte <= 13) return `\\${letters[byte - 7]}`;
    if (byte < 32 || byte > 127) return `\\${byte.toString(8).padStart(3, "0")}`;
    return String.fromCharCode(byte).replace(/["\\]/, "\\$&");
  });
  return `"${characters.join("")}"`;
}

/** The name that stands between C's quotes. */
export function unquoteAsC(quoted: string): string {
  const text = quoted.slice(1, -1).replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) => {
    const byte = code.length === 3 ? Number.parseInt(code, 8) : letters.indexOf(code) + 7;
    return byte === 6 && code.length === 1 ? code : decode(Uint8Array.of(byte));
  });
  return decode(encode(text));
}
