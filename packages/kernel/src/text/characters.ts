const highSurrogate = /[\ud800-\udbff]/;
const beyondAscii = /[^\0-\x7f]/;

/** The number of code units in the character at `index`. */
export function widthAt(text: string, index: number): number {
  return text.codePointAt(index)! > 0xffff ? 2 : 1;
}

export function countCharacters(text: string): number {
  const first = text.search(highSurrogate);
  if (first < 0) return text.length;
  let count = first;
  for (let index = first; index < text.length; index += widthAt(text, index)) count++;
  return count;
}

/** `slice`, counting characters instead of code units. Neither offset may be negative. */
export function sliceCharacters(text: string, start: number, end: number): string {
  if (!highSurrogate.test(text)) return text.slice(start, end);
  const from = advance(text, 0, start);
  return text.slice(from, end >= text.length ? undefined : advance(text, from, end - start));
}

function advance(text: string, from: number, characters: number): number {
  let index = from;
  for (let count = 0; count < characters && index < text.length; count++) index += widthAt(text, index);
  return index;
}

/** As C does it, one character for one: `ß` has no capital. */
export function toUpperCase(text: string): string {
  const changed = text.toUpperCase();
  if (changed.length === text.length) return changed;
  return text.replace(/[\0-\x7f]+|./gsu, (part) => sameLength(part.toUpperCase(), part));
}

/** As C does it: a final `Σ` is like any other. */
export function toLowerCase(text: string): string {
  if (!beyondAscii.test(text)) return text.toLowerCase();
  return text.replace(/[^İΣ]+|Σ/g, (part) => part.toLowerCase());
}

function sameLength(changed: string, original: string): string {
  return changed.length === original.length ? changed : original;
}

export function asciiUpperCase(text: string): string {
  return beyondAscii.test(text) ? text.replace(/[\0-\x7f]+/g, (run) => run.toUpperCase()) : text.toUpperCase();
}

export function asciiLowerCase(text: string): string {
  return beyondAscii.test(text) ? text.replace(/[\0-\x7f]+/g, (run) => run.toLowerCase()) : text.toLowerCase();
}
