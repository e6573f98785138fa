import {
  byteLength,
  done,
  type Eventually,
  hasRawBytes,
  isLong,
  isTask,
  type Process,
  patiently,
  type Task,
  turn,
  widthAt,
} from "@x/kernel";
import type { Extent, Regex } from "@x/pattern";
import { noColors, type Palette } from "./palette.ts";
import { type Line, type LineSink, shortLine } from "./searcher.ts";

export interface PrintSettings {
  readonly regex: Regex;
  readonly invert: boolean;
  readonly terminator: string;
  readonly lineNumbers: boolean;
  readonly byteOffsets: boolean;
  readonly onlyMatching: boolean;
  readonly initialTab: boolean;
  readonly nullAfterName: boolean;
  readonly lineBuffered: boolean;
  /** Whether to hold back lines that are not valid UTF-8. */
  readonly withholdsInvalidText: boolean;
  /** The line between groups, if there is to be one. */
  readonly groupSeparator: string | undefined;
  readonly palette: Palette;
}

/** Where the search of a line for its matches stands. `offset` is that of `counted`, in bytes. */
interface Cursor {
  position: number;
  counted: number;
  offset: number;
}

/** Writes what searches find, in grep's format. */
export class Printer implements LineSink {
  /** Whether a line of the current file was held back. */
  withheld = false;
  readonly #process: Process;
  readonly #settings: PrintSettings;
  #name: string | undefined;
  #numberWidth = 0;
  #hasPrinted = false;

  constructor(process: Process, settings: PrintSettings) {
    this.#process = process;
    this.#settings = settings;
  }

  /** `name` goes before each line, if it is given. Numbers are padded to `numberWidth`. */
  startFile(name: string | undefined, numberWidth: number): void {
    this.#name = name;
    this.#numberWidth = numberWidth;
    this.withheld = false;
  }

  fileName(name: string): Task<void> {
    const { palette, nullAfterName } = this.#settings;
    return this.#write(palette.paint("fn", name) + (nullAfterName ? "\0" : "\n"));
  }

  count(count: number): Task<void> {
    return this.#write(`${this.#namePrefix(this.#settings.palette.paint("se", ":"))}${count}\n`);
  }

  startGroup(): Task<void> {
    const { groupSeparator, palette } = this.#settings;
    const isDue = this.#hasPrinted && groupSeparator !== undefined;
    this.#hasPrinted = true;
    return isDue ? this.#write(`${palette.paint("se", groupSeparator)}\n`) : done;
  }

  line(line: Line, selected: boolean): Task<void> {
    const { onlyMatching, invert, palette, terminator } = this.#settings;
    if (onlyMatching) return selected === invert ? done : this.#matchesOnly(line, selected);
    if (this.#withholds(line.text)) return done;
    if (palette !== noColors) return this.#coloredLine(line, selected);
    return this.#write(this.#prefix(line, selected) + line.text + terminator);
  }

  #write(text: string): Task<void> {
    const { stdout } = this.#process;
    const writing = stdout.write(text);
    return writing === done && this.#settings.lineBuffered ? stdout.flush() : writing;
  }

  #withholds(text: string): boolean {
    if (!this.#settings.withholdsInvalidText || !hasRawBytes(text)) return false;
    this.withheld = true;
    return true;
  }

  #namePrefix(separator: string): string {
    const { palette, nullAfterName } = this.#settings;
    return this.#name === undefined ? "" : palette.paint("fn", this.#name) + (nullAfterName ? "\0" : separator);
  }

  #prefix({ text, number, offset }: Line, selected: boolean): string {
    const { palette, lineNumbers, byteOffsets, initialTab } = this.#settings;
    if (this.#name === undefined && !lineNumbers && !byteOffsets) return "";
    const separator = palette.paint("se", selected ? ":" : "-");
    let prefix = this.#namePrefix(separator);
    if (lineNumbers) prefix += palette.paint("ln", `${number}`.padStart(this.#numberWidth)) + separator;
    if (byteOffsets) prefix += palette.paint("bn", `${offset}`.padStart(this.#numberWidth)) + separator;
    return initialTab && prefix !== "" && text !== "" ? `${prefix}\t` : prefix;
  }

  /** The next match that is not empty. */
  #nextMatch(text: string, from: number): Eventually<Extent | undefined> {
    return isLong(text) ? patiently(this.#process.budget, this.#find.bind(this), text, from) : this.#find(text, from);
  }

  #find(text: string, from: number): Extent | undefined {
    for (let position = from; position < text.length; ) {
      const match = this.#settings.regex.exec(text, position, this.#process.budget);
      if (!match || match.end > match.start) return match;
      position = match.end + widthAt(text, match.end);
    }
    return undefined;
  }

  /** A short line's matches are written together, which spares a task for each line. */
  #matchesOnly(line: Line, selected: boolean): Task<void> {
    const cursor = { position: 0, counted: 0, offset: line.offset };
    if (line.text.length > shortLine) return this.#matchesInTurns(line, selected, cursor);
    let text = "";
    for (let match = this.#find(line.text, 0); match; match = this.#find(line.text, cursor.position))
      text += this.#showMatch(line, selected, match, cursor);
    return this.#write(text);
  }

  *#matchesInTurns(line: Line, selected: boolean, cursor: Cursor): Task<void> {
    for (;;) {
      const found = this.#nextMatch(line.text, cursor.position);
      const match = isTask(found) ? yield* found : found;
      if (!match) return;
      if (this.#process.budget.tick()) yield turn;
      yield* this.#write(this.#showMatch(line, selected, match, cursor));
    }
  }

  /** Moves the cursor past the match, or to the end of the line if the match is withheld. */
  #showMatch(line: Line, selected: boolean, { start, end }: Extent, cursor: Cursor): string {
    const { palette, terminator, byteOffsets } = this.#settings;
    const text = line.text.slice(start, end);
    const isWithheld = this.#withholds(text);
    cursor.position = isWithheld ? line.text.length : end;
    if (isWithheld) return "";
    if (byteOffsets) cursor.offset += byteLength(line.text.slice(cursor.counted, start));
    cursor.counted = start;
    const prefix = this.#prefix({ text, number: line.number, offset: cursor.offset }, selected);
    return prefix + palette.paint(selected ? "ms" : "mc", text) + terminator;
  }

  *#coloredLine(line: Line, selected: boolean): Task<void> {
    const { palette, terminator, invert } = this.#settings;
    const { stdout, budget } = this.#process;
    const { text } = line;
    const linePart = selected ? "sl" : "cx";
    const matchPart = selected ? "ms" : "mc";
    yield* stdout.write(this.#prefix(line, selected));
    let position = 0;
    const highlights = selected !== invert && palette.start(matchPart) !== "";
    while (highlights) {
      const found = this.#nextMatch(text, position);
      const match = isTask(found) ? yield* found : found;
      if (!match) break;
      if (budget.tick()) yield turn;
      const lead = palette.start(linePart) + text.slice(position, match.start);
      yield* stdout.write(lead + palette.paint(matchPart, text.slice(match.start, match.end)));
      position = match.end;
    }
    const end = Math.max(position, text.endsWith("\r") ? text.length - 1 : text.length);
    const rest = end > position ? palette.paint(linePart, text.slice(position, end)) : "";
    yield* this.#write(rest + text.slice(end) + terminator);
  }
}
