import { isLong, normalizeText, piecesOf, type Task, turn, widthAt } from "@x/kernel";
import { escapeGlob, hasGlobSyntax } from "@x/pattern";
import type { ExpandContext } from "../context.ts";
import { chargeFor, join } from "../text/characters.ts";
import { startsMidCharacter } from "../text/seams.ts";
import { type Escape, List, Nested, type Piece, type Result } from "./results.ts";
import { blank, separatorOf, separatorsOf } from "./splitting.ts";

export const globCharacter = /[*?[(]/;

/** A longer field is data that happens to hold a `*` or brackets, such as JSON, and is taken to match no path. */
const maxGlobbedFieldLength = 2 ** 16;

/** The pattern of such a field. */
export const matchesNothing = "";

/** Whether this is long text that has to be split. */
export function isLongExpansion(piece: Piece, result: Result): result is string {
  return typeof result === "string" && isLong(result) && piece.quoting === "expanded";
}

/** Turns the results of a word's pieces into fields, and notes which of those are patterns. */
export class FieldBuilder {
  /** The patterns, by the index of their field. */
  patterns: Map<number, string> | undefined;
  readonly #fields: string[];
  readonly #context: ExpandContext;
  #text = "";
  /** Where the unquoted stretches of the field begin and end. */
  #unquoted: number[] = [];
  #couldGlob = false;
  /** Whether raw bytes may have met. They are joined last, since that moves the stretches. */
  #hasSeam = false;
  /** Whether there is a field even if it has no text, as after `""`. */
  #present = false;
  /** Whether blanks have just ended a field, so that a delimiter after them ends no other. */
  #afterBlanks = false;

  constructor(fields: string[], context: ExpandContext) {
    this.#fields = fields;
    this.#context = context;
  }

  addWord(pieces: readonly Piece[], results: readonly Result[]): void {
    this.#addPieces(pieces, results);
    if (this.#present) this.#endField();
  }

  /** `addWord`, which gives way while it splits long text. */
  *addLongWord(pieces: readonly Piece[], results: readonly Result[]): Task<void> {
    let from = 0;
    for (const [index, result] of results.entries()) {
      if (!isLongExpansion(pieces[index]!, result)) continue;
      this.#addPieces(pieces.slice(from, index), results.slice(from, index));
      for (const part of piecesOf(result)) {
        this.#split(part);
        if (this.#context.budget.tick()) yield turn;
      }
      from = index + 1;
    }
    this.addWord(pieces.slice(from), results.slice(from));
  }

  #addPieces(pieces: readonly Piece[], results: readonly Result[]): void {
    // Double quotes make a field even when they are empty, unless they hold a `$@` without values.
    let vanishes = false;
    for (let index = 0; index < pieces.length; index++) {
      const { quoting, continues } = pieces[index]!;
      const result = results[index]!;
      if (result instanceof Nested) this.#addPieces(result.pieces, result.results);
      else if (quoting === "quoted") this.#addQuoted(result);
      else if (result instanceof List) this.#splitList(result.values);
      else if (quoting === "literal") this.#addUnquoted(`${result}`);
      else this.#split(`${result}`);

      if (quoting !== "quoted") continue;
      vanishes ||= result instanceof List && result.form === "@" && result.values.length === 0;
      if (continues) continue;
      if (!vanishes) this.#present = true;
      vanishes = false;
    }
  }

  #addQuoted(result: Exclude<Result, Nested>): void {
    if (typeof result !== "object") this.#append(`${result}`);
    else if (result.form === "*") this.#append(result.toText(this.#context));
    else {
      for (const [index, value] of result.values.entries()) {
        if (index > 0) this.#endField();
        this.#append(value);
      }
    }
  }

  #append(text: string): void {
    if (text === "") return;
    this.#context.budget.require("maxStringSize", this.#text.length + text.length);
    this.#hasSeam ||= this.#text !== "" && startsMidCharacter(text);
    this.#text += text;
    this.#present = true;
  }

  #addUnquoted(text: string): void {
    this.#unquoted.push(this.#text.length, this.#text.length + text.length);
    this.#couldGlob ||= globCharacter.test(text);
    this.#append(text);
  }

  #splitList(values: readonly string[]): void {
    const separator = separatorOf(this.#context);
    if (separator !== "") {
      this.#split(join(values, separator, this.#context));
      return;
    }
    for (const [index, value] of values.entries()) {
      if (index > 0 && this.#present) this.#endField();
      this.#addUnquoted(value);
    }
  }

  #split(text: string): void {
    const separators = separatorsOf(this.#context);
    chargeFor(text, this.#context);
    for (let from = 0; from < text.length; ) {
      const end = separators.find(text, from);
      if (end > from) this.#addUnquoted(text.slice(from, end));
      if (end === text.length) return;
      const isBlank = separators.kindAt(text, end) === blank;
      const endsText = this.#present;
      if (endsText || !(isBlank || this.#afterBlanks)) this.#endField();
      this.#afterBlanks = isBlank && (endsText || this.#afterBlanks);
      from = end + widthAt(text, end);
    }
  }

  #endField(): void {
    const { budget, options } = this.#context;
    budget.require("maxArrayElements", this.#fields.length + 1);
    budget.charge(1 + (this.#text.length >> 6));
    if (this.#couldGlob && !options.noglob) {
      const isData = this.#text.length > maxGlobbedFieldLength;
      const pattern = this.#pattern(isData ? () => "" : escapeGlob);
      if (hasGlobSyntax(pattern, options.extglob)) {
        this.patterns ??= new Map();
        this.patterns.set(this.#fields.length, isData ? matchesNothing : normalizeText(pattern));
      }
    }
    this.#fields.push(this.#hasSeam ? normalizeText(this.#text) : this.#text);
    this.#text = "";
    if (this.#unquoted.length > 0) this.#unquoted = [];
    this.#couldGlob = this.#hasSeam = this.#present = this.#afterBlanks = false;
  }

  #pattern(protect: Escape): string {
    let pattern = "";
    let from = 0;
    for (const [index, to] of [...this.#unquoted, this.#text.length].entries()) {
      const stretch = this.#text.slice(from, to);
      pattern += index % 2 === 0 ? protect(stretch) : stretch;
      from = to;
    }
    return pattern;
  }
}
