import { eastAsianWidth } from "get-east-asian-width";

/** The widths below U+20000 that have been worked out, plus 2, so that 0 means unknown. */
let knownWidths: Uint8Array | undefined;

/** C's `wcwidth`: the columns that a character takes on a terminal, or -1 if it cannot be printed. */
export function characterWidth(codePoint: number): number {
  if (codePoint >= 0x20 && codePoint < 0x7f) return 1;
  knownWidths ??= new Uint8Array(0x20000);
  if (codePoint >= knownWidths.length) return measure(codePoint);
  knownWidths[codePoint] ||= measure(codePoint) + 2;
  return knownWidths[codePoint]! - 2;
}

function measure(codePoint: number): number {
  const unprintable = /[\p{Cc}\p{Cn}\p{Cs}\u2028\u2029]/u;
  const invisible = /(?!\u00ad)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff\ud7b0-\ud7ff]/u;
  const character = String.fromCodePoint(codePoint);
  if (unprintable.test(character)) return -1;
  return invisible.test(character) ? 0 : eastAsianWidth(codePoint);
}

/** The columns that text takes on a terminal. What cannot be printed takes none. */
export function displayWidth(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (let index = 0; index < text.length; index++) {
    const codePoint = text.codePointAt(index)!;
    width += Math.max(0, characterWidth(codePoint));
    if (codePoint > 0xffff) index++;
  }
  return width;
}
