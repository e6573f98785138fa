import type { IUnicodeVersionProvider, Terminal } from "@xterm/xterm";
import stringWidth from "string-width";

type Width = 0 | 1 | 2;

export const graphemes = new Intl.Segmenter();

/** Longer than any emoji. Combining marks can be piled up without end. */
const maxRemembered = 32;

const maxKnown = 10_000;
/** Measuring takes many times as long as printing does. */
const known = new Map<string, Width>();

/** How many cells the terminal gives a grapheme. */
export function widthOf(grapheme: string): Width {
  if (known.size > maxKnown) known.clear();
  if (!known.has(grapheme)) known.set(grapheme, Math.min(stringWidth(grapheme), 2) as Width);
  return known.get(grapheme)!;
}

/**
 * Has the terminal measure text as the editor does. Its own tables, and those of its add-ons, give one cell to the
 * emoji that are newer than they are.
 */
export function measureByGrapheme(terminal: Terminal): void {
  let grapheme = "";
  const provider: IUnicodeVersionProvider = {
    version: "graphemes",
    wcwidth: (codePoint) => widthOf(String.fromCodePoint(codePoint)),
    // In the answer, bit 0 joins the character to the one before, and the next two bits are the width of the whole.
    charProperties(codePoint, preceding) {
      const character = String.fromCodePoint(codePoint);
      const joins = preceding !== 0 && codePoint > 0x7f && continues(grapheme, character);
      const before = joins ? (preceding >> 1) & 3 : 0;
      grapheme = joins ? grapheme.slice(-maxRemembered) + character : character;
      return (Math.max(before, widthOf(grapheme)) << 1) | Number(joins);
    },
  };
  terminal.unicode.register(provider);
  terminal.unicode.activeVersion = provider.version;
}

const joiner = "\u200d";
const mayExtend = /[\p{Mark}\p{Emoji_Modifier}\p{Regional_Indicator}\u1160-\u11ff]/u;

function continues(grapheme: string, character: string): boolean {
  if (widthOf(character) === 0) return true;
  if (!mayExtend.test(character) && !grapheme.endsWith(joiner)) return false;
  return graphemes.segment(grapheme + character).containing(grapheme.length)!.index < grapheme.length;
}
