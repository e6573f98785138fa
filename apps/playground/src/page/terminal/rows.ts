import stringWidth from "string-width";
import { visible } from "../text.ts";
import { type Colour, paint } from "./paint.ts";
import { graphemes, widthOf } from "./widths.ts";

/** Text to be edited, with a colour for each of its code units. */
export interface Inked {
  readonly text: string;
  readonly colours: readonly Colour[];
  /** What starts each line after the first. */
  readonly continuation: string;
}

export interface Layout {
  /** The part of the text in each row of the terminal, without its newline. */
  readonly rows: readonly Row[];
  readonly cursorRow: number;
  readonly cursorColumn: number;
}

export interface Row {
  readonly start: number;
  readonly end: number;
  /** Where its text begins, after any prompt. */
  readonly column: number;
}

const tabStop = 8;

/** Breaks text into rows of `width` cells, as a terminal would if the text began at `firstColumn`. */
export function layOut({ text, continuation }: Inked, cursor: number, firstColumn: number, width: number): Layout {
  const rows: Row[] = [];
  const indent = stringWidth(continuation) % width;
  let row = { start: 0, column: firstColumn };
  let offset = 0;
  let column = firstColumn;
  let place = { cursorRow: 0, cursorColumn: 0 };
  const breakRow = (start: number, startColumn: number): void => {
    rows.push({ ...row, end: offset });
    row = { start, column: startColumn };
    column = startColumn;
  };
  const advance = (length: number, cells: number): void => {
    if (column + cells > width) breakRow(offset, 0);
    if (offset <= cursor) place = { cursorRow: rows.length, cursorColumn: column };
    offset += length;
    column += cells;
  };
  for (const line of text.split("\n")) {
    for (const { segment } of graphemes.segment(line)) advance(segment.length, cellsOf(segment, column, width));
    // The cursor needs a cell at the end of each line.
    advance(0, 1);
    breakRow(offset + 1, indent);
    offset++;
  }
  return { rows, ...place };
}

/** A tab stops at the last cell of its row. */
function cellsOf(grapheme: string, column: number, width: number): number {
  if (grapheme === "\t") return Math.max(0, Math.min(tabStop - (column % tabStop), width - 1 - column));
  const shown = visible(grapheme);
  return shown === grapheme ? widthOf(grapheme) : stringWidth(shown);
}

/** The text between two offsets in its colours, with a prompt before each line that starts there, but the first. */
export function render({ text, colours, continuation }: Inked, from = 0, to = text.length): string {
  let painted = text[from - 1] === "\n" ? continuation : "";
  for (let start = from, end = from; start < to; start = end) {
    while (end < to && colours[end] === colours[start] && (end === start || text[end - 1] !== "\n")) end++;
    painted += paint(colours[start] ?? "plain", visible(text.slice(start, end)));
    if (text[end - 1] === "\n") painted += continuation;
  }
  return painted;
}
