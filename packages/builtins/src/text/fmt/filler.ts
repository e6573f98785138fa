import type { Budget } from "@x/kernel";
import { byteSet, newline, space, tab } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import type { Lines } from "../lines.ts";
import { Breaks } from "./breaks.ts";
import { endings, Words } from "./words.ts";

export interface FillSettings {
  readonly width: number;
  readonly goal: number;
  readonly mode: "split" | "crown" | "tagged" | "plain";
  readonly uniform: boolean;
  /** Without the spaces before it, of which there were `lead`, and those after it, of which there were `trail`. */
  readonly prefix: Uint8Array;
  readonly lead: number;
  readonly trail: number;
}

interface Indents {
  /** The column of the prefix. */
  readonly margin: number;
  /** The column of the text. */
  readonly indent: number;
}

const stops = /* @__PURE__ */ byteSet(".?!");
const closers = /* @__PURE__ */ byteSet(")]'\"");
const spaces = /* @__PURE__ */ byteSet(" \t\n\v\f\r");

function endingOf(bytes: Uint8Array, start: number, end: number): number {
  let at = end - 1;
  while (at > start && closers[bytes[at]!]) at--;
  return stops[bytes[at]!] ? endings.stop : endings.plain;
}

/** Gathers the filled form of lines. As in GNU's fmt, each byte takes a column. */
export class Filler {
  readonly output = new ByteBuilder();
  readonly #settings: FillSettings;
  readonly #lines: Lines;
  readonly #budget: Budget;
  readonly #words = new Words();
  readonly #breaks = new Breaks();
  /** How far the present line has been read. */
  #at = 0;
  #column = 0;
  #isWithinLine = false;
  #sawTab = false;
  #first: Indents | undefined;
  #lineCount = 0;
  #otherIndent = 0;
  #previousLength = 0;

  constructor(settings: FillSettings, lines: Lines, budget: Budget) {
    this.#settings = settings;
    this.#lines = lines;
    this.#budget = budget;
  }

  /** Goes on to the end of the block, which it tells, or until it is time for a turn. */
  fill(): boolean {
    while (this.#isWithinLine || this.#lines.step()) {
      if (this.#isWithinLine) this.#takeWord();
      else this.#beginLine();
      if (this.#budget.tick()) return false;
    }
    return true;
  }

  endParagraph(): void {
    const words = this.#words;
    if (words.count > 0) {
      words.endings[words.count - 1] = endings.sentence;
      this.#set(true);
    }
    this.#first = undefined;
    this.#lineCount = this.#previousLength = 0;
  }

  #beginLine(): void {
    const { prefix, lead, trail } = this.#settings;
    const { bytes, start, end } = this.#lines;
    this.#at = start;
    this.#column = 0;
    this.#skipBlanks();
    const margin = prefix.length > 0 ? this.#column : Math.min(lead, this.#column);
    let matched = 0;
    while (matched < prefix.length && this.#at + matched < end && bytes[this.#at + matched] === prefix[matched])
      matched++;
    this.#at += matched;
    this.#column += matched;
    if (matched === prefix.length) this.#skipBlanks();
    const indents = { margin, indent: this.#column };
    this.#isWithinLine = this.#at < end && margin >= lead && this.#column >= margin + prefix.length + trail;
    if (!this.#isWithinLine || !this.#continues(indents)) this.endParagraph();
    if (!this.#isWithinLine) this.#copyLine(indents);
    else {
      this.#first ??= indents;
      if (++this.#lineCount === 2) this.#otherIndent = indents.indent;
    }
  }

  #takeWord(): void {
    const { block, bytes, end: lineEnd } = this.#lines;
    const start = this.#at;
    let end = start + 1;
    while (!spaces[bytes[end]!]) end++;
    const after = this.#column + end - start;
    this.#at = end;
    this.#column = after;
    this.#skipBlanks();
    const isLast = this.#at === lineEnd;
    const blanks = this.#column - after;
    let ending = endingOf(bytes, start, end);
    if (ending === endings.stop && (isLast || blanks > 1)) ending = endings.sentence;
    const gap = isLast || this.#settings.uniform ? (ending === endings.sentence ? 2 : 1) : blanks;
    if (!this.#words.hasRoomFor(end - start)) this.#set(false);
    this.#words.add(block, start, end, gap, ending);
    this.#isWithinLine = !isLast;
  }

  #skipBlanks(): void {
    const { bytes } = this.#lines;
    for (let byte = bytes[this.#at]; byte === space || byte === tab; byte = bytes[++this.#at]) {
      if (byte === tab) this.#sawTab = true;
      this.#column += byte === tab ? 8 - (this.#column % 8) : 1;
    }
  }

  #continues({ margin, indent }: Indents): boolean {
    const { mode } = this.#settings;
    if (!this.#first || margin !== this.#first.margin || mode === "split") return false;
    if (this.#lineCount > 1) return indent === this.#otherIndent;
    return mode === "crown" || (indent === this.#first.indent) === (mode === "plain");
  }

  #copyLine({ margin, indent }: Indents): void {
    const { block, end, unterminated } = this.#lines;
    const prefixLength = Math.min(this.#settings.prefix.length, indent - margin);
    const hasText = this.#at < end;
    if (indent > margin || hasText) this.#printBlanks(0, margin);
    this.output.append(this.#settings.prefix, 0, prefixLength);
    if (hasText) this.#printBlanks(margin + prefixLength, indent);
    this.output.copy(block, this.#at, end);
    if (!unterminated || (!hasText && indent > margin)) this.output.push(newline);
  }

  #printBlanks(from: number, to: number): void {
    const lastStop = to - (to % 8);
    const usesTabs = this.#sawTab && from + 1 < lastStop;
    if (usesTabs) this.output.repeat(tab, Math.ceil((lastStop - from) / 8));
    this.output.repeat(space, Math.max(0, to - (usesTabs ? lastStop : from)));
  }

  /** Prints the words, or the first part of them if more are to come. */
  #set(whole: boolean): void {
    const { mode, width, goal } = this.#settings;
    const { indent: firstIndent } = this.#first!;
    if (this.#lineCount === 1) {
      if (mode !== "tagged") this.#otherIndent = firstIndent;
      else if (this.#otherIndent === firstIndent) this.#otherIndent = firstIndent === 0 ? 3 : 0;
    }
    const otherIndent = this.#otherIndent;
    const words = this.#words;
    const breaks = this.#breaks;
    breaks.find(words, { width, goal, firstIndent, otherIndent, previousLength: this.#previousLength }, this.#budget);
    const cut = whole ? words.count : breaks.findCut(words.count);
    for (let start = 0; start < cut; start = breaks.nexts[start]!)
      this.#printLine(start, breaks.nexts[start]!, start === 0 ? firstIndent : otherIndent);
    words.dropFirst(cut);
  }

  #printLine(start: number, end: number, indent: number): void {
    const { output } = this;
    const { prefix } = this.#settings;
    const { margin } = this.#first!;
    const {
      text: { block },
      bounds,
      gaps,
    } = this.#words;
    let column = margin + prefix.length;
    let next = Math.max(column, indent);
    this.#budget.require("maxStringSize", output.length + (this.#sawTab ? next >> 3 : next));
    this.#printBlanks(0, margin);
    output.append(prefix);
    for (let index = start; index < end; index++) {
      if (next === column + 1) output.push(space);
      else this.#printBlanks(column, next);
      output.copy(block, bounds[index]!, bounds[index + 1]!);
      column = next + bounds[index + 1]! - bounds[index]!;
      next = column + gaps[index]!;
    }
    output.push(newline);
    this.#previousLength = column;
  }
}
