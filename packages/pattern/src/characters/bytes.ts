import { type Budget, changeText, encode } from "@x/kernel";

const beyondAscii = /[^\0-\x7f]/;
let lastText = "";
let lastAnswer = true;

/** Remembers its last answer, because a search for every match asks about one text again and again. */
export function isAscii(text: string): boolean {
  if (text !== lastText) lastAnswer = !beyondAscii.test(text);
  lastText = text;
  return lastAnswer;
}

/**
 * Gives each byte a character of its own, as the `C` locale sees text. The result encodes to the same bytes. With a
 * budget, long text is `lengthy` work.
 */
export function splitBytes(text: string, budget?: Budget): string {
  return beyondAscii.test(text) ? changeText(text, splitEachByte, budget) : text;
}

function splitEachByte(text: string): string {
  const bytes = encode(text);
  let split = "";
  for (let start = 0; start < bytes.length; start += 4096) {
    const units = new Array<number>(Math.min(4096, bytes.length - start));
    for (let index = 0; index < units.length; index++) {
      const byte = bytes[start + index]!;
      units[index] = byte < 0x80 ? byte : 0xdc00 + byte;
    }
    split += String.fromCharCode.apply(undefined, units);
  }
  return split;
}
