import type { Budget } from "@x/kernel";
import { Failure } from "../messages/failure.ts";

export interface CsvSettings {
  /** One character. Unless set, it is whichever of `,`, `;` and tab is commonest outside quotes in the first row. */
  readonly delimiter?: string | undefined;
  /** Lets rows differ in length. Otherwise each must have as many fields as the first. */
  readonly flexible?: boolean | undefined;
}

/** Malformed CSV. Its message gives the line and the cause. */
export class CsvError extends Failure {}

const delimiters = [",", ";", "\t"];
/** The first line that Excel reads and writes to name a delimiter. */
const delimiterHint = /^\ufeff?sep=([^"\r\n])(?=[\r\n])/;
/** A first row that is longer is judged by its start. */
const maxUndecided = 2 ** 20;
const quote = 0x22;
const lineFeed = 0x0a;
const carriageReturn = 0x0d;

type State = "start" | "plain" | "quoted" | "closed";

/**
 * Reads CSV in pieces of any size. It drops byte order marks before a row and skips blank lines; a row ends at LF,
 * CRLF or CR, and each of those inside quotes is kept as it is.
 */
export class CsvParser {
  readonly #budget: Budget;
  readonly #flexible: boolean;
  #delimiter: string | undefined;
  /** Text that waits for the delimiter to be known. */
  #undecided = "";
  readonly #detector = new DelimiterDetector();
  #state: State = "start";
  #field = "";
  #row: string[] = [];
  #rowSize = 0;
  #width: number | undefined;
  #line = 1;
  #rowLine = 1;
  #quoteLine = 1;
  #previous = 0;

  constructor(budget: Budget, { delimiter, flexible = false }: CsvSettings = {}) {
    this.#budget = budget;
    this.#delimiter = delimiter;
    this.#flexible = flexible;
  }

  /** The line that is being read, from 1. */
  get line(): number {
    return this.#line;
  }

  /** The rows that this text completes. */
  push(text: string): string[][] {
    this.#budget.charge(text.length >> 3);
    if (this.#delimiter !== undefined) return this.#scan(text);
    this.#undecided += text;
    return this.#detector.push(text) ? this.#decide() : [];
  }

  #decide(): string[][] {
    const text = this.#undecided;
    this.#undecided = "";
    const [hint = "", declared = this.#detector.commonest] = delimiterHint.exec(text) ?? [];
    this.#delimiter = declared;
    return this.#scan(text.slice(hint.length));
  }

  /** The rows that are left when there is no more text. */
  end(): string[][] {
    const rows = this.#delimiter === undefined ? this.#decide() : [];
    if (this.#state === "quoted") throw new CsvError(`line ${this.#quoteLine}: a quoted field is never closed`);
    this.#endRow(rows);
    return rows;
  }

  #scan(text: string): string[][] {
    const rows: string[][] = [];
    const delimiter = this.#delimiter!.charCodeAt(0);
    let from = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const endsLine = code === lineFeed || code === carriageReturn;
      if (endsLine && !(code === lineFeed && this.#previous === carriageReturn)) this.#line++;
      this.#previous = code;
      if (this.#state === "quoted" ? code !== quote : this.#state === "plain" && code !== delimiter && !endsLine)
        continue;
      this.#field += text.slice(from, index);
      from = index + 1;
      if (this.#state === "quoted") this.#state = "closed";
      else if (code === delimiter) this.#endField();
      else if (endsLine) this.#endRow(rows);
      else if (this.#beginText(code, text[index]!)) from = index;
    }
    this.#field += text.slice(from);
    this.#budget.require("maxStringSize", this.#rowSize + this.#field.length);
    return rows;
  }

  /** Takes a character at a field's start or after a closing quote, and tells whether it belongs to the field. */
  #beginText(code: number, character: string): boolean {
    const wasClosed = this.#state === "closed";
    if (code === quote) {
      if (!wasClosed) this.#quoteLine = this.#line;
      this.#state = "quoted";
      return wasClosed;
    }
    if (wasClosed) {
      const place = `line ${this.#line}, field ${this.#row.length + 1}`;
      throw new CsvError(
        `${place}: ${JSON.stringify(character)} follows a closing quote; write "" for a quote inside a field`,
      );
    }
    if (character === "\ufeff" && this.#row.length === 0) return false;
    this.#state = "plain";
    return true;
  }

  #endField(): void {
    this.#rowSize += this.#field.length;
    this.#budget.require("maxArrayElements", this.#row.push(this.#field));
    this.#field = "";
    this.#state = "start";
  }

  #endRow(rows: string[][]): void {
    const mayBeBlank = this.#row.length === 0 && this.#state === "plain" && (this.#width ?? 1) > 1;
    if (mayBeBlank && this.#field.trim() === "") {
      this.#field = "";
      this.#state = "start";
    }
    if (this.#state !== "start" || this.#row.length > 0) {
      this.#endField();
      const { length } = this.#row;
      this.#width ??= length;
      if (length !== this.#width && !this.#flexible) {
        throw new CsvError(`line ${this.#rowLine}: the row has ${length} field(s), but the first has ${this.#width}`);
      }
      rows.push(this.#row);
      this.#row = [];
      this.#rowSize = 0;
    }
    this.#rowLine = this.#line;
  }
}

/** Counts the delimiters outside quotes in the first row. */
class DelimiterDetector {
  readonly #counts = delimiters.map(() => 0);
  #quoted = false;
  #started = false;
  #seen = 0;

  get commonest(): string {
    return delimiters[this.#counts.indexOf(Math.max(...this.#counts))]!;
  }

  /** Tells whether it has seen enough. */
  push(text: string): boolean {
    for (const character of text) {
      if (character === '"') this.#quoted = !this.#quoted;
      const endsLine = !this.#quoted && (character === "\n" || character === "\r");
      if ((endsLine && this.#started) || ++this.#seen > maxUndecided) return true;
      this.#started ||= !endsLine && character !== "\ufeff";
      const index = this.#quoted ? -1 : delimiters.indexOf(character);
      if (index >= 0) this.#counts[index]!++;
    }
    return false;
  }
}

/** All the rows of a text. Throws a `CsvError`. */
export function parseCsv(text: string, budget: Budget, settings?: CsvSettings): string[][] {
  const parser = new CsvParser(budget, settings);
  return parser.push(text).concat(parser.end());
}
