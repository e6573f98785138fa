import { Failure } from "@x/utility";
import type { Mark, PrOptions } from "./options.ts";

/** One line of the input, with the number that `-n` gives it. */
export interface Cell {
  readonly text: string;
  readonly number: number;
}

const standardTabs: Mark = { character: "\t", width: 8 };
/** A row is set without a pause, so its size bounds how long other processes wait. */
const widestRow = 2 ** 20;
const toNextStop = (position: number, width: number): number => width - (position % width);

/** Only printable ASCII takes up room, as in GNU's `pr`, which counts bytes by the C locale. */
const widthOf = (character: string): number => (character === "\b" ? -1 : Number(character >= " " && character <= "~"));

function requireNarrow(width: number): void {
  if (width > widestRow) throw new Failure(`a row wider than ${widestRow} characters is not supported`);
}

/** Sets cells side by side, as the options ask. */
export class RowLayout {
  readonly pageWidth: number;
  readonly #options: PrOptions;
  readonly #columns: number;
  readonly #separator: string;
  readonly #joins: boolean;
  readonly #columnWidth: number;
  readonly #numberWidth: number;
  /** Where a cell's text is cut. */
  readonly #room: number;
  readonly #inputTabs: Mark | undefined;
  readonly #outputTabs: Mark | undefined;
  #row = "";
  #position = 0;
  /** Spaces that may yet become tabs, or be dropped at the end of the row. */
  #pending = 0;

  constructor(options: PrOptions, columns: number) {
    const { character, width, pageWidth, numbers, merges } = options;
    const inColumns = merges || options.columns !== undefined;
    const hasWidth = (width ?? pageWidth) !== undefined;
    const separatesOnly = character !== undefined && options.separator === undefined && !hasWidth;
    this.#options = options;
    this.#columns = columns;
    this.#joins = options.joins || (inColumns && separatesOnly);
    this.pageWidth = pageWidth ?? width ?? 72;
    const given = options.separator ?? (this.#joins ? character || undefined : character);
    this.#separator = given === undefined || given === "\t" ? (this.#joins ? "\t" : " ") : given;
    this.#numberWidth = numbers ? numbers.width + (numbers.character === "\t" ? toNextStop(numbers.width, 8) : 1) : 0;
    const forText = this.pageWidth - (merges ? this.#numberWidth : 0) - (columns - 1) * this.#separator.length;
    this.#columnWidth = Math.floor(forText / columns);
    requireNarrow(options.indent + this.pageWidth + this.#numberWidth);
    if (this.#columnWidth < 1) throw new Failure("page width too narrow");
    const cuts = !this.#joins && (columns > 1 || pageWidth !== undefined || (inColumns && hasWidth));
    this.#room = cuts ? this.#columnWidth : Infinity;
    this.#inputTabs = options.inputTabs ?? (columns > 1 && this.#separator !== "\t" ? standardTabs : undefined);
    this.#outputTabs = options.outputTabs ?? (columns > 1 ? standardTabs : undefined);
  }

  /** A missing cell is that of a merged file which has ended. */
  format(cells: readonly (Cell | undefined)[]): string {
    const { indent, merges, numbers } = this.#options;
    this.#row = "";
    this.#position = this.#pending = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      const before = index > 0 && merges ? this.#numberWidth : 0;
      const start = indent + before + index * (this.#columnWidth + this.#separator.length);
      if (index === 0) this.#padTo(indent);
      else if (!this.#joins) this.#padTo(start - this.#separator.length);
      if (index > 0) this.#put(this.#separator);
      this.#flush();
      const isNumbered = numbers && (!merges || index === 0);
      if (isNumbered) this.#putNumber((cell ?? cells.find(Boolean)!).number, numbers);
      if (cell) this.#putText(cell.text, isNumbered && !merges ? this.#numberWidth : 0);
    }
    return this.#row;
  }

  #putNumber(number: number, { character, width }: Mark): void {
    this.#put(`${number}`.padStart(width).slice(-width));
    if (character !== "\t") this.#put(character);
    else if (this.#columns > 1) this.#put(" ".repeat(this.#numberWidth - width));
    else this.#emit("\t", toNextStop(this.#position + this.#pending, 8));
  }

  #putText(text: string, from: number): void {
    const tabs = this.#inputTabs;
    if (!tabs && !this.#outputTabs && this.#room === Infinity) {
      this.#row += text;
      return;
    }
    if (!/[^ -~]/.test(text) && (!tabs || tabs.character === "\t") && text.length <= 256) {
      this.#putWords(text.slice(0, Math.max(0, this.#room - from)));
      return;
    }
    let used = from;
    const firstStop = this.#columns > 1 ? 0 : from;
    for (const character of text) {
      const isOwnTab = character === tabs?.character;
      const isTab = isOwnTab || character === "\t";
      const width = isTab ? toNextStop(used - firstStop, isOwnTab ? tabs.width : 8) : widthOf(character);
      used = Math.max(0, used + width);
      if (used > this.#room) break;
      requireNarrow(Math.max(used, this.#row.length));
      this.#put(isTab && tabs ? " ".repeat(width) : character);
    }
  }

  /** `#put` for visible ASCII and spaces, a word at a time. */
  #putWords(text: string): void {
    for (let start = 0; start < text.length; ) {
      const space = this.#outputTabs ? text.indexOf(" ", start) : -1;
      const end = space < 0 ? text.length : space;
      if (end > start) this.#emit(text.slice(start, end), end - start);
      if (space >= 0) this.#pending++;
      start = end + 1;
    }
  }

  #put(text: string): void {
    for (const character of text) {
      if (character === " " && this.#outputTabs) this.#pending++;
      else this.#emit(character, widthOf(character));
    }
  }

  #emit(text: string, width: number): void {
    this.#flush();
    this.#row += text;
    this.#position += width;
  }

  #padTo(position: number): void {
    this.#pending = Math.max(0, position - this.#position);
  }

  #flush(): void {
    if (this.#pending === 0) return;
    const goal = this.#position + this.#pending;
    const tabs = this.#outputTabs;
    while (tabs && goal - this.#position > 1 && this.#position + toNextStop(this.#position, tabs.width) <= goal) {
      this.#row += tabs.character;
      this.#position += toNextStop(this.#position, tabs.width);
    }
    this.#row += goal === this.#position + 1 ? " " : " ".repeat(goal - this.#position);
    this.#position = goal;
    this.#pending = 0;
  }
}
