import { byteLength, done, type Process, type Task, turn } from "@x/kernel";
import type { Extent, Regex } from "@x/pattern";
import { expandEscapes } from "@x/utility";
import { type Line, shortLine } from "../grep/searcher.ts";
import { type Found, findAllAtOnce, replaceAll } from "./matcher.ts";
import type { RgOptions } from "./options.ts";
import { Report } from "./report.ts";
import type { Source } from "./source.ts";

export interface Layout {
  readonly showsNames: boolean;
  readonly lineNumbers: boolean;
  readonly hasContext: boolean;
  readonly terminator: string;
}

const colors = { path: "\x1b[35m", line: "\x1b[32m", plain: "", match: "\x1b[1m\x1b[31m" };
const reset = "\x1b[0m";

const unescaped = (text: string): string => expandEscapes(text, "gnu-format").text;

/** Writes lines in rg's standard format. */
export class Printer extends Report {
  readonly #options: RgOptions;
  readonly #layout: Layout;
  readonly #isColored: boolean;
  readonly #hasHeadings: boolean;
  readonly #hasColumns: boolean;
  readonly #separators: { readonly match: string; readonly context: string; readonly group: string };
  /** Whether a line can be printed without knowing where its matches are. */
  readonly #isPlain: boolean;
  /** Whether the matches alone are printed, with nothing that differs between those of one line. */
  readonly #isBare: boolean;
  #hasPrinted = false;
  #hasPrintedFile = false;

  constructor(process: Process, regex: Regex, options: RgOptions, layout: Layout) {
    super(process, regex);
    const { color, pretty, vimgrep, onlyMatching, replacement, stats } = options;
    this.#options = options;
    this.#layout = layout;
    this.#isColored = color ? color === "always" || color === "ansi" : pretty;
    this.#hasHeadings = (options.heading ?? pretty) && !vimgrep;
    this.#hasColumns = options.column ?? vimgrep;
    const isDecorated = this.#isColored || this.#hasColumns || vimgrep || stats || replacement !== undefined;
    this.#isPlain = !isDecorated && !onlyMatching;
    this.#isBare = !isDecorated && onlyMatching && !options.byteOffsets && !options.invert;
    this.#separators = {
      match: unescaped(options.matchSeparator),
      context: unescaped(options.contextSeparator),
      group: layout.hasContext && !options.noGroupSeparator ? `${unescaped(options.groupSeparator)}\n` : "",
    };
  }

  #paint(part: keyof typeof colors, text: string | number): string {
    return this.#isColored ? reset + colors[part] + text + reset : `${text}`;
  }

  /** A file's name, and what ends it unless NUL does. */
  path(name: string, ending: string): string {
    const { pathSeparator, nullAfterName } = this.#options;
    const shown = pathSeparator === "/" ? name : name.split("/").join(pathSeparator);
    return this.#paint("path", shown) + (nullAfterName ? "\0" : ending);
  }

  override startFile(name: string, source: Source): void {
    super.startFile(name, source);
    this.#hasPrintedFile = false;
  }

  override startGroup(): Task<void> {
    const startsHeading = this.#hasHeadings && !this.#hasPrintedFile;
    let text = this.#hasPrinted ? (startsHeading ? "\n" : this.#separators.group) : "";
    if (startsHeading && this.#layout.showsNames) text += this.path(this.name, "\n");
    this.#hasPrinted = this.#hasPrintedFile = true;
    return text === "" ? done : this.write(text);
  }

  override line(line: Line, selected: boolean, known?: readonly Found[]): Task<void> {
    const { stdout, budget } = this.process;
    const { text } = line;
    if (this.#isPlain && !known) return stdout.write(this.#prefix(line, selected) + this.#body(text, [], selected));
    if (!this.#isBare || known || !selected || text.length > shortLine) return super.line(line, selected, known);
    // A short line's matches are written together, which spares three tasks for each line.
    const prefix = this.#prefix(line, selected);
    let rows = "";
    for (const span of findAllAtOnce(this.regex, text, budget))
      rows += prefix + this.#body(text.slice(span.start, span.end), [span], selected);
    return stdout.write(rows);
  }

  protected override *print(line: Line, selected: boolean, matches: readonly Found[]): Task<void> {
    const { replacement, onlyMatching, vimgrep } = this.#options;
    const { budget } = this.process;
    const { terminator } = this.#layout;
    const replaces = replacement !== undefined && matches.length > 0;
    const { text, found } = replaces
      ? yield* replaceAll(line.text, matches, replacement, this.regex, budget)
      : { text: line.text, found: matches };
    let { number, offset } = line;
    let start = 0;
    let first = 0;
    const countsBytes = this.#hasColumns || this.#options.byteOffsets;
    for (const row of text.includes(terminator) ? text.split(terminator) : [text]) {
      const end = start + row.length;
      while (first < found.length && found[first]!.end <= start && found[first]!.start < start) first++;
      const spans: Extent[] = [];
      for (let index = first; index < found.length && found[index]!.start <= end; index++) {
        spans.push({ start: Math.max(found[index]!.start - start, 0), end: Math.min(found[index]!.end, end) - start });
        if (budget.tick()) yield turn;
      }
      const isPerMatch = (onlyMatching || vimgrep) && found.length > 0;
      let counted = 0;
      let column = 0;
      for (const span of isPerMatch ? spans : [spans[0]]) {
        if (budget.tick(2)) yield turn;
        if (countsBytes) column += byteLength(row.slice(counted, span?.start ?? 0));
        counted = span?.start ?? 0;
        const part = span && onlyMatching ? row.slice(span.start, span.end) : row;
        const highlighted = span && onlyMatching ? [{ start: 0, end: part.length }] : span && vimgrep ? [span] : spans;
        const prefix = this.#prefix(
          { text, number, offset: isPerMatch ? offset + column : offset },
          selected,
          span && column + 1,
        );
        const writing = this.write(prefix + this.#body(part, this.#isPlain ? [] : highlighted, selected));
        if (writing !== done) yield* writing;
      }
      number++;
      if (countsBytes) offset += byteLength(row) + 1;
      start = end + 1;
    }
  }

  #prefix({ number, offset }: Line, selected: boolean, column?: number): string {
    const separator = selected ? this.#separators.match : this.#separators.context;
    let prefix = this.#layout.showsNames && !this.#hasHeadings ? this.path(this.name, separator) : "";
    if (this.#layout.lineNumbers) prefix += this.#paint("line", number) + separator;
    if (this.#hasColumns && column !== undefined) prefix += this.#paint("plain", column) + separator;
    return this.#options.byteOffsets ? prefix + this.#paint("plain", offset) + separator : prefix;
  }

  #body(text: string, spans: readonly Extent[], selected: boolean): string {
    const { maxColumns, previews, trims, onlyMatching } = this.#options;
    const { terminator } = this.#layout;
    const start = trims ? /^[ \t-\r]*/.exec(text)![0].length : 0;
    const isWholeLine = !onlyMatching || spans.length === 0;
    if (maxColumns === 0 || (text.length <= maxColumns && byteLength(text) + Number(isWholeLine) <= maxColumns)) {
      return this.#highlight(text, spans, start, text.length) + terminator;
    }
    if (!previews) {
      const what =
        spans.length > 0 && isWholeLine
          ? `line with ${spans.length} matches`
          : `${selected ? "matching" : "context"} line`;
      return `[Omitted long ${what}]${terminator}`;
    }
    const end = start + [...text.slice(start, start + 2 * maxColumns)].slice(0, maxColumns).join("").length;
    const more = spans.filter((span) => span.start >= end).length;
    const note = spans.length === 0 ? "omitted end of long line" : `${more} more match${more === 1 ? "" : "es"}`;
    return `${this.#highlight(text, spans, start, end)} [... ${note}]${terminator}`;
  }

  #highlight(text: string, spans: readonly Extent[], from: number, to: number): string {
    if (!this.#isColored) return text.slice(from, to);
    let result = "";
    let position = from;
    for (const span of spans) {
      const start = Math.max(span.start, position);
      const end = Math.min(span.end, to);
      if (end <= start) continue;
      result += text.slice(position, start) + this.#paint("match", text.slice(start, end));
      position = end;
    }
    return result + text.slice(position, to);
  }
}
