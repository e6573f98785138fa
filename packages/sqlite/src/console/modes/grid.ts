import type { Result } from "../../engine/connection.ts";
import type { Printer } from "./render.ts";

/** The left, inner and right edges of one line. */
type Edges = readonly [string, string, string];

interface Frame {
  readonly cells: Edges;
  readonly dash: string;
  readonly top?: Edges;
  readonly middle: Edges;
  readonly bottom?: Edges;
}

const plus: Edges = ["+-", "-+-", "-+"];
const frames: Readonly<Record<string, Frame>> = {
  column: { cells: ["", "  ", ""], dash: "-", middle: ["", "  ", ""] },
  markdown: { cells: ["| ", " | ", " |"], dash: "-", middle: ["|-", "-|-", "-|"] },
  table: { cells: ["| ", " | ", " |"], dash: "-", top: plus, middle: plus, bottom: plus },
  box: {
    cells: ["│ ", " │ ", " │"],
    dash: "─",
    top: ["┌─", "─┬─", "─┐"],
    middle: ["├─", "─┼─", "─┤"],
    bottom: ["└─", "─┴─", "─┘"],
  },
};

const lengthOf = (text: string): number => [...text].length;
const bytesPerCell = 96;

/** The modes that align columns, and so need every row first. */
export function renderGrid({ columns, rows }: Result, { format, print, hold }: Printer): void {
  const chosen = columns.map((_, at) => format.widths[at] ?? 0);
  const split = (text: string, at: number): string[] => linesOf(text, Math.abs(chosen[at]!) || format.wrap);
  const names = columns.map((name, at) => split(name, at)[0] ?? "");
  const widths = names.map((name, at) => Math.max(lengthOf(name), Math.abs(chosen[at]!)));
  const body: string[][][] = [];
  let held = 0;
  try {
    for (const row of rows) {
      const texts = row.map((value) => format.show(value));
      const size = texts.reduce((sum, text) => sum + 2 * text.length + bytesPerCell, 0);
      hold(size);
      held += size;
      const cells = texts.map(split);
      for (const [at, lines] of cells.entries())
        for (const line of lines) widths[at] = Math.max(widths[at]!, lengthOf(line));
      body.push(cells);
    }
  } finally {
    hold(-held);
  }
  if (body.length === 0) return;

  const frame = frames[format.mode]!;
  const join = ([left, inner, right]: Edges, cells: string[]): void => print(`${left}${cells.join(inner)}${right}\n`);
  const rule = (edges?: Edges): void =>
    edges &&
    join(
      edges,
      widths.map((width) => frame.dash.repeat(width)),
    );
  const pad = (text: string, at: number, leftShare = chosen[at]! < 0 ? 1 : 0): string => {
    const spare = widths[at]! - lengthOf(text);
    const before = Math.floor(spare * leftShare);
    return " ".repeat(before) + text + " ".repeat(spare - before);
  };
  const isPlain = format.mode === "column";
  rule(frame.top);
  if (!isPlain || format.headers) {
    join(
      frame.cells,
      names.map((name, at) => (isPlain ? pad(name, at) : pad(name, at, 0.5))),
    );
    rule(frame.middle);
  }
  const isTall = body.some((cells) => cells.some((lines) => lines.length > 1));
  for (const [index, cells] of body.entries()) {
    if (isTall && index > 0 && isPlain) print("\n");
    if (isTall && index > 0 && frame.top) rule(frame.middle);
    const height = Math.max(...cells.map((lines) => lines.length));
    for (let line = 0; line < height; line++)
      join(
        frame.cells,
        cells.map((lines, at) => pad(lines[line] ?? "", at)),
      );
  }
  rule(frame.bottom);
}

/** A cell breaks at any control character but a tab, and at `wrap` columns unless that is 0. */
function linesOf(text: string, wrap: number): string[] {
  const paragraphs = text.split(/\r\n|[\0-\x08\n-\x1f]/);
  if (paragraphs.length > 1 && paragraphs.at(-1) === "") paragraphs.pop();
  const fits = (text: string): boolean => !text.includes("\t") && (wrap === 0 || text.length <= wrap);
  return paragraphs.flatMap((paragraph) =>
    fits(paragraph) ? [paragraph] : fold(paragraph, wrap || Number.POSITIVE_INFINITY),
  );
}

function fold(paragraph: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  let column = 0;
  for (const character of paragraph) {
    if (column === width) {
      lines.push(line);
      line = "";
      column = 0;
    }
    const advance = character === "\t" ? Math.min(8 - (column % 8), width - column) : 1;
    line += character === "\t" ? " ".repeat(advance) : character;
    column += advance;
  }
  return [...lines, line];
}
