import { normalizeText } from "@x/kernel";
import { byteAsText } from "@x/utility";

const letters = 'abfnrtv\\"';
const meanings = '\x07\b\f\n\r\t\v\\"';

/** The value of a string literal, or of an assignment on the command line. An unknown escape loses its backslash. */
export function unescapeString(text: string, warn: (message: string) => void): string {
  if (!text.includes("\\")) return text;
  const expanded = text.replace(/\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|(.))/gs, (_, octal, hex, letter) => {
    if (letter === undefined) return byteAsText((octal ? Number.parseInt(octal, 8) : Number.parseInt(hex, 16)) & 0xff);
    if (letter === "\n") return "";
    if (letters.includes(letter)) return meanings[letters.indexOf(letter)]!;
    warn(`escape sequence \`\\${letter}' treated as plain \`${letter}'`);
    return letter;
  });
  return normalizeText(expanded);
}
