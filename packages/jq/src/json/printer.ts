import { type Budget, compareText, isLong, lengthy, piecesOf, type Task, TextBuilder, turn } from "@x/kernel";
import { formatNumber } from "../values/numbers.ts";
import { type Container, isContainer, maxDepth, sizeOf, typeOf, type Value } from "../values/value.ts";

/** The parameters of a terminal's colour codes, in the order of `JQ_COLORS`. */
export const defaultColors = {
  null: "0;90",
  false: "0;39",
  true: "0;39",
  number: "0;39",
  string: "0;32",
  array: "1;39",
  object: "1;39",
  key: "1;34",
};
export type Colors = typeof defaultColors;

export interface Layout {
  /** One level of indentation. Without it, all is on one line. */
  readonly indent?: string | undefined;
  readonly sortKeys?: boolean;
  readonly ascii?: boolean;
  readonly colors?: Colors | undefined;
}

interface Level {
  readonly items: readonly Value[];
  readonly keys: readonly string[] | undefined;
  position: number;
}

const needsEscape = /[^ !#-[\]-~\x80-\uffff]/;
const pieceLength = 16_384;

function escapeUnit(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function quoteString(text: string, ascii: boolean | undefined): string {
  const quoted = needsEscape.test(text) ? JSON.stringify(text).replaceAll("\x7f", escapeUnit) : `"${text}"`;
  return ascii ? quoted.replace(/[\x80-\uffff]/g, escapeUnit) : quoted;
}

/** Writes a value as JSON a piece at a time, since a small value that shares its parts can have a vast text. */
export class Printer {
  readonly #layout: Layout;
  readonly #levels: Level[] = [];
  #text = "";
  /** What is left of a long string. */
  #pieces: Iterator<string, void> | undefined;

  constructor(value: Value, layout: Layout = {}) {
    this.#layout = layout;
    this.#begin(value);
  }

  get finished(): boolean {
    return this.#levels.length === 0 && this.#text === "" && !this.#pieces;
  }

  /** At least `length` characters, or all that is left. */
  next(length = pieceLength): string {
    const levels = this.#levels;
    while (this.#text.length < length) {
      if (this.#pieces) this.#continueString(this.#pieces);
      else if (levels.length > 0) this.#advance(levels[levels.length - 1]!);
      else break;
    }
    const text = this.#text;
    this.#text = "";
    return text;
  }

  #write(text: string, role: keyof Colors): void {
    const { colors } = this.#layout;
    this.#text += colors ? `\x1b[${colors[role]}m${text}\x1b[0m` : text;
  }

  #begin(value: Value): void {
    if (this.#levels.length > maxDepth) this.#text += "<skipped: too deep>";
    else if (typeof value === "string") this.#beginString(value);
    else if (value === null || typeof value === "boolean") this.#write(`${value}`, `${value}`);
    else if (isContainer(value)) this.#open(value);
    else this.#write(formatNumber(value), Number.isNaN(value) ? "null" : "number");
  }

  #beginString(text: string): void {
    const { ascii, colors } = this.#layout;
    if (!isLong(text)) this.#write(quoteString(text, ascii), "string");
    else {
      this.#text += colors ? `\x1b[${colors.string}m"` : '"';
      this.#pieces = piecesOf(text);
    }
  }

  #continueString(pieces: Iterator<string, void>): void {
    const { ascii, colors } = this.#layout;
    const piece = pieces.next();
    if (piece.done) this.#pieces = undefined;
    this.#text += piece.done ? (colors ? '"\x1b[0m' : '"') : quoteString(piece.value, ascii).slice(1, -1);
  }

  #open(container: Container): void {
    const brackets = Array.isArray(container) ? "[]" : "{}";
    const empty = sizeOf(container) === 0;
    this.#write(empty ? brackets : brackets[0]!, typeOf(container) as keyof Colors);
    if (empty) return;
    if (Array.isArray(container)) {
      this.#levels.push({ items: container, keys: undefined, position: 0 });
      return;
    }
    const keys = [...container.keys()];
    const items = this.#layout.sortKeys
      ? keys.sort(compareText).map((key) => container.get(key)!)
      : [...container.values()];
    this.#levels.push({ items, keys, position: 0 });
  }

  #advance(level: Level): void {
    const { items, keys } = level;
    const { indent, ascii } = this.#layout;
    const role = keys ? "object" : "array";
    const position = level.position++;
    if (position === items.length) this.#levels.pop();
    else if (position > 0) this.#write(",", role);
    if (indent !== undefined) this.#text += `\n${indent.repeat(this.#levels.length)}`;
    if (position === items.length) {
      this.#write(keys ? "}" : "]", role);
      return;
    }
    if (keys) {
      this.#write(quoteString(keys[position]!, ascii), "key");
      this.#write(":", role);
      if (indent !== undefined) this.#text += " ";
    }
    this.#begin(items[position]!);
  }
}

/** For a large value this is lengthy work. */
export function toJson(value: Value, budget: Budget, layout?: Layout): string {
  const printer = new Printer(value, layout);
  const start = printer.next(16 * pieceLength);
  budget.require("maxStringSize", start.length);
  budget.charge(start.length >> 3);
  return printer.finished ? start : lengthy(budget, [toJson, value, layout], finishJson(printer, start, budget));
}

/** `toJson`, giving others their turns. */
export function toJsonInTurns(value: Value, budget: Budget, layout?: Layout): Task<string> {
  return finishJson(new Printer(value, layout), "", budget);
}

function* finishJson(printer: Printer, start: string, budget: Budget): Task<string> {
  const json = new TextBuilder(budget);
  json.append(start);
  while (!printer.finished) {
    const piece = printer.next();
    json.append(piece);
    if (budget.tick(piece.length >> 3)) yield turn;
  }
  return json.text;
}

/** A string as it is, and anything else as JSON. */
export function toText(value: Value, budget: Budget): string {
  return typeof value === "string" ? value : toJson(value, budget);
}
