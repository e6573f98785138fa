import { encode } from "@x/kernel";

const beyondAscii = /[^\0-\x7f]/;
let lastText = "";
let lastAnswer = true;

/** Remembers its last answer, because a global substitution asks about one text again and again. */
export function isAscii(text: string): boolean {
  if (text.length < 256) return !beyondAscii.test(text);
  if (text !== lastText) lastAnswer = !beyondAscii.test(text);
  lastText = text;
  return lastAnswer;
}

/** Gives each byte a character of its own, as the `C` locale sees text. The result encodes to the same bytes. */
export function splitBytes(text: string): string {
  return text.replace(/[^\0-\x7f\udc80-\udcff]{1,1024}/gu, (run) =>
    String.fromCharCode(...Array.from(encode(run), (byte) => 0xdc00 + byte)),
  );
}
