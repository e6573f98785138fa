import { pointBefore } from "./character-set.ts";
import { namedClass } from "./classes.ts";

/** What lies on one side of a position: all that a boundary needs to know. */
export const Side = { edge: 0, newline: 1, finalNewline: 2, other: 3, asciiWord: 4, wideWord: 5 } as const;
export type Side = (typeof Side)[keyof typeof Side];

const endsLine = (side: Side) => side <= Side.finalNewline;
const isWord = (side: Side) => side >= Side.asciiWord;
const isAsciiWord = (side: Side) => side === Side.asciiWord;

/** The conditions on a position, such as `^` and `\b`. */
export const boundaries = {
  textStart: (before) => before === Side.edge,
  textEnd: (_, after) => after === Side.edge,
  lastLineEnd: (_, after) => after === Side.edge || after === Side.finalNewline,
  lineStart: (before) => endsLine(before),
  /** PCRE sees no line after a newline that ends the text. */
  realLineStart: (before, after) => before === Side.edge || (endsLine(before) && after !== Side.edge),
  lineEnd: (_, after) => endsLine(after),
  wordEdge: (before, after) => isWord(before) !== isWord(after),
  notWordEdge: (before, after) => isWord(before) === isWord(after),
  asciiWordEdge: (before, after) => isAsciiWord(before) !== isAsciiWord(after),
  notAsciiWordEdge: (before, after) => isAsciiWord(before) === isAsciiWord(after),
  wordStart: (before, after) => !isWord(before) && isWord(after),
  wordEnd: (before, after) => isWord(before) && !isWord(after),
  notAfterWord: (before) => !isWord(before),
  notBeforeWord: (_, after) => !isWord(after),
} satisfies Record<string, (before: Side, after: Side) => boolean>;

export type Boundary = keyof typeof boundaries;

const wordCharacters = namedClass("word", true)!;

export function sideOf(point: number, isLast: boolean): Side {
  if (point === 0x0a) return isLast ? Side.finalNewline : Side.newline;
  if (!wordCharacters.has(point)) return Side.other;
  return point < 0x80 ? Side.asciiWord : Side.wideWord;
}

export function sideBefore(text: string, position: number): Side {
  return position === 0 ? Side.edge : sideOf(pointBefore(text, position), position === text.length);
}

export function sideAfter(text: string, position: number): Side {
  return position === text.length ? Side.edge : sideOf(text.codePointAt(position)!, position === text.length - 1);
}
