import type { Budget } from "@x/kernel";
import { findBreaks, findCut, type Word } from "./breaks.ts";

export interface FillSettings {
  readonly width: number;
  readonly goal: number;
  readonly mode: "split" | "crown" | "tagged" | "plain";
  readonly uniform: boolean;
  readonly prefix: string;
}

interface Line {
  /** The column of the prefix. */
  readonly margin: number;
  /** The column of the text. */
  readonly indent: number;
  readonly text: string;
  readonly fillable: boolean;
}

/** A paragraph with more than this is set a part at a time. */
const maxWords = 998;
const maxCharacters = 5000;

const wordRest = /[^ \t-\r]*/y;
const blankRun = /[ \t]*/y;
const closers = ".?!)]'\"";

function endOf(run: RegExp, text: string, start: number): number {
  run.lastIndex = start;
  run.test(text);
  return run.lastIndex;
}

/** Takes lines in which each byte is a character, and gathers their filled form. */
export class Filler {
  readonly #settings: FillSettings;
  readonly #budget: Budget;
  readonly #prefix: string;
  #sawTab = false;
  #first: Line | undefined;
  #lineCount = 0;
  #otherIndent = 0;
  #previousLength = 0;
  #words: Word[] = [];
  #characters = 0;
  #output = "";

  constructor(settings: FillSettings, budget: Budget) {
    this.#settings = settings;
    this.#budget = budget;
    this.#prefix = settings.prefix.replace(/^ +| +$/g, "");
  }

  /** Pauses when it is time for a turn, at which the caller can take the output so far. */
  *push(text: string, ending: string): Generator<void> {
    const line = this.#measure(text);
    if (!this.#continues(line)) this.end();
    if (!line.fillable) {
      this.#copy(line, ending);
      return;
    }
    this.#first ??= line;
    if (++this.#lineCount === 2) this.#otherIndent = line.indent;
    let column = line.indent;
    for (let at = 0; at < line.text.length; ) {
      const end = endOf(wordRest, line.text, at + 1);
      const text = line.text.slice(at, end);
      at = endOf(blankRun, line.text, end);
      const start = column + text.length;
      column = this.#skip(line.text.slice(end, at), start);
      const isLast = at === line.text.length;
      const hasStop = closers.includes(text[text.length - 1]!) && /[.?!][)\]'"]*$/.test(text);
      const endsSentence = hasStop && (isLast || column - start > 1);
      const gap = isLast || this.#settings.uniform ? 1 + Number(endsSentence) : column - start;
      this.#add({ text, gap, hasStop, endsSentence });
      if (this.#budget.tick()) yield;
    }
  }

  take(): string {
    const output = this.#output;
    this.#output = "";
    return output;
  }

  /** Ends the paragraph. */
  end(): void {
    const last = this.#words.pop();
    if (last) {
      this.#words.push({ ...last, hasStop: true, endsSentence: true });
      this.#set(true);
    }
    this.#first = undefined;
    this.#lineCount = this.#previousLength = 0;
  }

  #add(word: Word): void {
    const isFull = this.#words.length >= maxWords || this.#characters + word.text.length > maxCharacters;
    if (isFull && this.#words.length > 0) this.#set(false);
    this.#words.push(word);
    this.#characters += word.text.length;
  }

  #skip(blanks: string, start: number): number {
    if (blanks === " " || !blanks.includes("\t")) return start + blanks.length;
    let column = start;
    for (const blank of blanks) {
      this.#sawTab ||= blank === "\t";
      column += blank === "\t" ? 8 - (column % 8) : 1;
    }
    return column;
  }

  #measure(line: string): Line {
    const wanted = this.#settings.prefix;
    const prefix = this.#prefix;
    const lead = wanted.search(/[^ ]|$/);
    let at = line.search(/[^ \t]|$/);
    let indent = this.#skip(line.slice(0, at), 0);
    const margin = prefix ? indent : Math.min(lead, indent);
    for (; indent - margin < prefix.length && line[at] === prefix[indent - margin]; at++) indent++;
    if (prefix && indent - margin === prefix.length) {
      const [blanks = ""] = /^[ \t]*/.exec(line.slice(at))!;
      indent = this.#skip(blanks, indent);
      at += blanks.length;
    }
    const fillable = at < line.length && margin >= lead && indent >= margin + wanted.length - lead;
    return { margin, indent, text: line.slice(at), fillable };
  }

  #continues({ fillable, margin, indent }: Line): boolean {
    const { mode } = this.#settings;
    if (!this.#first || !fillable || margin !== this.#first.margin || mode === "split") return false;
    if (this.#lineCount > 1) return indent === this.#otherIndent;
    return mode === "crown" || (indent === this.#first.indent) === (mode === "plain");
  }

  #copy({ margin, indent, text }: Line, ending: string): void {
    const prefix = this.#prefix.slice(0, indent - margin);
    if (indent > margin || text) this.#output += this.#blanks(0, margin) + prefix;
    if (text) this.#output += this.#blanks(margin + prefix.length, indent) + text;
    this.#output += !text && indent > margin ? "\n" : ending;
  }

  #blanks(from: number, to: number): string {
    const lastStop = to - (to % 8);
    if (!this.#sawTab || from + 1 >= lastStop) return " ".repeat(Math.max(0, to - from));
    return "\t".repeat(Math.ceil((lastStop - from) / 8)) + " ".repeat(to - lastStop);
  }

  #set(whole: boolean): void {
    const { margin, indent: firstIndent } = this.#first!;
    if (this.#lineCount === 1) {
      if (this.#settings.mode !== "tagged") this.#otherIndent = firstIndent;
      else if (this.#otherIndent === firstIndent) this.#otherIndent = firstIndent === 0 ? 3 : 0;
    }
    const words = this.#words;
    const shape = {
      ...this.#settings,
      firstIndent,
      otherIndent: this.#otherIndent,
      previousLength: this.#previousLength,
    };
    const breaks = findBreaks(words, shape, this.#budget);
    const cut = whole ? words.length : findCut(breaks);
    for (let start = 0; start < cut; start = breaks[start]!.next) {
      let column = margin + this.#prefix.length;
      let next = Math.max(column, start === 0 ? firstIndent : this.#otherIndent);
      this.#output += this.#blanks(0, margin) + this.#prefix;
      for (const { text, gap } of words.slice(start, breaks[start]!.next)) {
        this.#output += this.#blanks(column, next) + text;
        column = next + text.length;
        next = column + gap;
      }
      this.#output += "\n";
      this.#previousLength = column;
    }
    this.#budget.require("maxStringSize", this.#output.length);
    this.#words = words.slice(cut);
    this.#characters = this.#words.reduce((sum, word) => sum + word.text.length, 0);
  }
}
