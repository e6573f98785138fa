import { done, isTask, type Process, SystemError, type Task, turn } from "@x/kernel";
import {
  defineUtility,
  displayWidth,
  Failure,
  formatTime,
  type Input,
  LineReader,
  quoteNameIfNeeded,
  timeZone,
  tryInput,
  warn,
} from "@x/utility";
import { type PrOptions, prOptions } from "./options.ts";
import { type Cell, RowLayout } from "./rows.ts";

const marginLines = 10;

export const pr = defineUtility({
  name: "pr",
  summary: "set files in pages or columns",
  usage: "[OPTION]... [FILE]...",
  options: prOptions,
  rewrite: (args) => args.map((arg, index) => (isPageRange(args, index) ? `--pages=${arg.slice(1)}` : arg)),
  *run(process, options, operands) {
    const { merges, columns, across, quiet } = options;
    if (merges && columns) throw new Failure("cannot specify number of columns when printing in parallel");
    if (merges && across) throw new Failure("cannot specify both printing across and printing in parallel");
    const names = operands.length > 0 ? operands : ["-"];
    const merged: Input[] = [];
    let status = 0;
    for (const name of names) {
      const input = yield* tryInput(process, name);
      if (input instanceof SystemError) {
        if (!quiet) yield* warn(process, `${quoteNameIfNeeded(name)}: ${input.message}`);
        status = 1;
      } else if (merges) merged.push(input);
      else {
        const time = name === "-" ? process.now() : (yield* input.stat()).mtime;
        yield* new Printer(process, options, [input], name === "-" ? "" : name, time).print();
        yield* input.close();
      }
    }
    if (merged.length > 0) yield* new Printer(process, options, merged, "", process.now()).print();
    return status;
  },
});

function isPageRange(args: readonly string[], index: number): boolean {
  return (
    /^\+\d/.test(args[index]!) && !args.slice(0, index).includes("--") && !/^-\w*[hDN]$/.test(args[index - 1] ?? "")
  );
}

/** A file's lines, a page at a time. A form feed ends a page early. */
class PageReader {
  /** Whether a form feed ended the last page. */
  wasFed = false;
  readonly #process: Process;
  readonly #reader: LineReader;
  /** What followed a form feed on its line. */
  #rest: string | undefined;
  #wasFull = false;

  constructor(process: Process, input: Input) {
    this.#process = process;
    this.#reader = new LineReader(process, input);
  }

  /** `undefined` at the end. */
  *read(capacity: number): Task<string[] | undefined> {
    const lines: string[] = [];
    let size = 0;
    this.wasFed = false;
    while (lines.length < capacity && !this.wasFed) {
      const next = this.#rest ?? this.#reader.line();
      const line = isTask(next) ? yield* next : next;
      if (line === undefined) break;
      size += line.length + 32;
      this.#process.budget.require("maxStringSize", size);
      if (this.#process.budget.tick()) yield turn;
      const feed = line.indexOf("\f");
      this.#rest = feed < 0 ? undefined : line.slice(feed + 1) || undefined;
      if (feed !== 0) lines.push(feed < 0 ? line : line.slice(0, feed));
      // A form feed just after a full page makes no empty one.
      this.wasFed = feed > 0 || (feed === 0 && !(this.#wasFull && lines.length === 0));
      this.#wasFull = false;
    }
    this.#wasFull = !this.wasFed;
    return lines.length > 0 || this.wasFed ? lines : undefined;
  }
}

/** Prints one file, or several side by side. */
class Printer {
  readonly #process: Process;
  readonly #options: PrOptions;
  readonly #readers: readonly PageReader[];
  readonly #layout: RowLayout;
  readonly #title: string;
  readonly #date: string;
  readonly #hasMargins: boolean;
  /** How many lines lie between a page's margins. */
  readonly #height: number;
  #number = 1;

  constructor(process: Process, options: PrOptions, inputs: readonly Input[], name: string, time: number) {
    const { header = name, columns = inputs.length, length, bare, unpaged, doubleSpace } = options;
    const { budget } = process;
    budget.require("maxStringSize", length);
    this.#process = process;
    this.#options = options;
    this.#readers = inputs.map((input) => new PageReader(process, input));
    this.#layout = new RowLayout(options, columns);
    this.#title = header;
    this.#date = formatTime(options.dateFormat, time, timeZone(process.env.get("TZ")), { budget });
    this.#hasMargins = !bare && !unpaged && length > marginLines;
    const height = this.#hasMargins ? length - marginLines : length;
    this.#height = doubleSpace ? Math.max(2, height - (height % 2)) : height;
  }

  *print(): Task<void> {
    const { pages: { first, last } = { first: 1, last: Infinity }, firstNumber } = this.#options;
    for (let page = 1; page <= last; page++) {
      if (page === first) this.#number = firstNumber ?? this.#number;
      const rows = yield* this.#readRows();
      if (rows && page >= first) yield* this.#printPage(page, rows);
      if (rows) continue;
      if (first > 1 && page <= first)
        yield* warn(this.#process, `starting page number ${first} exceeds page count ${Math.max(1, page - 1)}`);
      return;
    }
  }

  *#readRows(): Task<(Cell | undefined)[][] | undefined> {
    const { columns = 1, merges, across, doubleSpace } = this.#options;
    const pages: (string[] | undefined)[] = [];
    for (const reader of this.#readers)
      pages.push(yield* reader.read((columns * this.#height) / (doubleSpace ? 2 : 1)));
    if (!pages.some(Boolean)) return undefined;
    const count = Math.max(...pages.map((lines) => lines?.length ?? 0));
    const base = this.#number;
    this.#number += count;
    const cellAt = (lines: string[] | undefined, index: number): Cell | undefined =>
      lines?.[index] === undefined ? undefined : { text: lines[index], number: base + index };
    if (merges) return Array.from({ length: count }, (_, row) => pages.map((lines) => cellAt(lines, row)));
    // The columns are as even as they can be, with the longer ones first.
    const [short, longer] = [Math.floor(count / columns), count % columns];
    const rows: (Cell | undefined)[][] = [];
    for (let row = 0; row * columns < count; row++) {
      const cells: (Cell | undefined)[] = [];
      for (let column = 0; column < (row < short ? columns : longer); column++)
        cells.push(cellAt(pages[0], across ? row * columns + column : column * short + Math.min(column, longer) + row));
      rows.push(cells);
    }
    return rows;
  }

  *#printPage(page: number, rows: readonly (Cell | undefined)[][]): Task<void> {
    const { stdout, budget } = this.#process;
    const { doubleSpace, formFeeds, unpaged } = this.#options;
    if (this.#hasMargins) yield* stdout.write(this.#header(page));
    for (const cells of rows) {
      const row = this.#layout.format(cells);
      if (budget.tick(row.length)) yield turn;
      const writing = stdout.write(row + (doubleSpace ? "\n\n" : "\n"));
      if (writing !== done) yield* writing;
    }
    const unused = this.#height - rows.length * (doubleSpace ? 2 : 1);
    if (this.#hasMargins) yield* stdout.write(formFeeds ? "\f" : "\n".repeat(unused + marginLines / 2));
    else if (!unpaged && this.#readers.some(({ wasFed }) => wasFed)) yield* stdout.write("\f");
  }

  #header(page: number): string {
    const label = `Page ${page}`;
    const free = Math.max(0, this.#layout.pageWidth - displayWidth(this.#date + this.#title + label));
    const [left, right] = [free >> 1, free - (free >> 1)].map((width) => " ".repeat(Math.max(1, width)));
    const indent = " ".repeat(this.#options.indent);
    return `${indent}\n\n${indent}${this.#date}${left}${this.#title}${right}${label}\n\n\n`;
  }
}
