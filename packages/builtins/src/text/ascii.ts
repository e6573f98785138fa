export const backspace = 0x08;
export const tab = 0x09;
export const newline = 0x0a;
export const carriageReturn = 0x0d;
export const space = 0x20;
export const minus = 0x2d;
export const point = 0x2e;
export const tilde = 0x7e;
export const zero = 0x30;

export function isDigit(byte: number): boolean {
  return byte >= zero && byte <= 0x39;
}

/** A space or a visible character. */
export function isVisible(byte: number): boolean {
  return byte >= 0x20 && byte < 0x7f;
}

/** The letters that stand for the bytes 7 to 13 after a backslash. */
export const controlLetters = "abtnvfr";

/** A byte as itself or, if it cannot be seen, as C writes it. */
export function showByte(byte: number): string {
  return isVisible(byte)
    ? String.fromCharCode(byte)
    : `\\${controlLetters[byte - 7] ?? byte.toString(8).padStart(3, "0")}`;
}

export function isLetter(byte: number): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

/** What parts fields when no separator is given. A newline is inside a line only under `-z`. */
export function isBlank(byte: number): boolean {
  // Literals, since V8 loads an exported constant anew each time, and this runs for every byte.
  return byte <= 0x20 && (byte === 0x20 || byte === 0x09 || byte === 0x0a);
}

/** A table that has 1 for each of some ASCII characters. */
export function byteSet(characters: string): Uint8Array {
  const members = new Uint8Array(256);
  for (const character of characters) members[character.charCodeAt(0)] = 1;
  return members;
}

export function toUpper(byte: number): number {
  return byte >= 0x61 && byte <= 0x7a ? byte - 0x20 : byte;
}
