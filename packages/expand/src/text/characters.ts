import type { ExpandContext } from "../context.ts";

const beyondAscii = /[^\0-\x7f]/;
const highSurrogate = /[\ud800-\udbff]/;

export function isAscii(text: string): boolean {
  return !beyondAscii.test(text);
}

/** Pays for one pass over the text. */
export function chargeFor(text: string, context: ExpandContext): void {
  if (text.length > 64) context.budget.charge(text.length >> 6);
}

/** The number of code units in the character at `index`. */
export function widthAt(text: string, index: number): number {
  return text.codePointAt(index)! > 0xffff ? 2 : 1;
}

export function countCharacters(text: string): number {
  if (!highSurrogate.test(text)) return text.length;
  let count = 0;
  for (let index = 0; index < text.length; index += widthAt(text, index)) count++;
  return count;
}

/** `slice`, counting characters instead of code units. */
export function sliceCharacters(text: string, start: number, end: number): string {
  const from = advance(text, 0, start);
  return text.slice(from, advance(text, from, end - start));
}

function advance(text: string, from: number, characters: number): number {
  let index = from;
  for (let count = 0; count < characters && index < text.length; count++) index += widthAt(text, index);
  return index;
}

export function join(values: readonly string[], separator: string, context: ExpandContext): string {
  let size = separator.length * (values.length - 1);
  for (const value of values) size += value.length;
  context.budget.require("maxStringSize", size);
  context.budget.charge((values.length >> 2) + (size >> 6));
  return values.join(separator);
}

export function concatenate(left: string, right: string, context: ExpandContext): string {
  const { budget } = context;
  if (left.length + right.length > budget.limits.maxStringSize) budget.exceed("maxStringSize");
  return left + right;
}
