import type { Budget } from "@x/kernel";
import type { Settings } from "./settings.ts";

/** A name with its fields. `show` is called once, in the order of output. */
export interface Cell {
  readonly width: number;
  show(): string;
}

const gap = 2;
const minColumnWidth = 1 + gap;

/** The lines, without their ends, for `-C`, `-x` and `-m`. */
export function arrange(cells: readonly Cell[], settings: Settings, budget: Budget): Iterable<string> {
  const { format, width } = settings;
  if (format === "commas" || width === 0) return fill(cells, format === "commas" ? "," : " ", width);
  return tabulate(cells, settings, budget);
}

function* fill(cells: readonly Cell[], separator: string, width: number): Iterable<string> {
  let line = "";
  let position = 0;
  for (const [index, cell] of cells.entries()) {
    if (index > 0 && (width === 0 || position + cell.width + gap < width)) {
      line += `${separator} `;
      position += gap;
    } else if (index > 0) {
      yield line + separator;
      line = "";
      position = 0;
    }
    line += cell.show();
    position += cell.width;
  }
  yield line;
}

function* tabulate(cells: readonly Cell[], { format, width, tabSize }: Settings, budget: Budget): Iterable<string> {
  const down = format === "vertical";
  let count = Math.min(Math.ceil(width / minColumnWidth), cells.length);
  let widths = columnWidths(cells, count, down);
  while (count > 1 && !fits(widths, width)) {
    budget.charge(cells.length >> 3);
    widths = columnWidths(cells, --count, down);
  }
  const rows = Math.ceil(cells.length / count);
  for (let row = 0; row < rows; row++) {
    let line = "";
    let start = 0;
    let end = 0;
    for (let column = 0; column < count; column++) {
      const cell = cells[down ? column * rows + row : row * count + column];
      if (!cell) break;
      line += indent(end, start, tabSize) + cell.show();
      end = start + cell.width;
      start += widths[column]!;
    }
    yield line;
  }
}

function columnWidths(cells: readonly Cell[], count: number, down: boolean): number[] {
  const rows = Math.ceil(cells.length / count);
  const widths = new Array<number>(count).fill(minColumnWidth);
  for (const [index, { width }] of cells.entries()) {
    const column = down ? Math.floor(index / rows) : index % count;
    widths[column] = Math.max(widths[column]!, width + (column === count - 1 ? 0 : gap));
  }
  return widths;
}

/** GNU ls compares the total with the width only when some column has had to grow. */
function fits(widths: readonly number[], width: number): boolean {
  const total = widths.reduce((sum, column) => sum + column, 0);
  return total < width || total === widths.length * minColumnWidth;
}

function indent(from: number, to: number, tabSize: number): string {
  let text = "";
  for (let position = from; position < to; ) {
    const tab = tabSize > 0 && Math.floor(to / tabSize) > Math.floor((position + 1) / tabSize);
    text += tab ? "\t" : " ";
    position += tab ? tabSize - (position % tabSize) : 1;
  }
  return text;
}
