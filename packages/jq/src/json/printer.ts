import { type Budget, compareText, type Task, turn } from "@x/kernel";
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

  constructor(value: Value, layout: Layout = {}) {
    this.#layout = layout;
    this.#begin(value);
  }

  get finished(): boolean {
    return this.#levels.length === 0 && this.#text === "";
  }

  /** At least `length` characters, or all that is left. */
  next(length = pieceLength): string {
    const levels = this.#levels;
    while (levels.length > 0 && this.#text.length < length) this.#advance(levels[levels.length - 1]!);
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
    else if (typeof value === "string") this.#write(quoteString(value, this.#layout.ascii), "string");
    else if (value === null || typeof value === "boolean") this.#write(`${value}`, `${value}`);
    else if (isContainer(value)) this.#open(value);
    else this.#write(formatNumber(value), Number.isNaN(value) ? "null" : "number");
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

/** Appends a printer's next piece. Reading a character makes V8 flatten the piece, which frees its many parts. */
function extend(text: string, printer: Printer, budget: Budget): string {
  const piece = printer.next();
  budget.require("maxStringSize", text.length + piece.length);
  budget.charge(piece.length >> 3);
  piece.charCodeAt(0);
  return text + piece;
}

export function toJson(value: Value, budget: Budget, layout?: Layout): string {
  const printer = new Printer(value, layout);
  let text = "";
  while (!printer.finished) text = extend(text, printer, budget);
  return text;
}

/** `toJson`, giving others their turns. */
export function* toJsonInTurns(value: Value, budget: Budget, layout?: Layout): Task<string> {
  const printer = new Printer(value, layout);
  let text = "";
  while (!printer.finished) {
    text = extend(text, printer, budget);
    if (budget.tick()) yield turn;
  }
  return text;
}

/** A string as it is, and anything else as JSON. */
export function toText(value: Value, budget: Budget): string {
  return typeof value === "string" ? value : toJson(value, budget);
}
