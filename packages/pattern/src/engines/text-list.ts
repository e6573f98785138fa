import { type Budget, hasRawBytes, isLong, lengthy, type Task, turn } from "@x/kernel";
import { boundaries, sideAfter, sideBefore } from "../characters/boundaries.ts";
import { splitBytes } from "../characters/bytes.ts";
import { type Match, SlotMatch } from "../match.ts";
import type { Regex } from "../regex.ts";
import type { RegexOptions } from "../syntax/options.ts";
import { plainTextOf } from "../syntax/quoting.ts";

/** Fewer texts make an automaton that is quick to build. */
const leastCount = 256;
/** With these bounds, one position of a text costs little whatever the list holds. */
const maxTextLength = 256;
const maxWindow = 32;
const positionsPerTurn = 2 ** 12;
const base = 0x01000193;

/**
 * A long list of plain texts, as `grep -f` is given, found by a rolling hash of their starts. With 100,000 texts it takes
 * a tenth of the time that an automaton does, nearly all of which goes into building that.
 */
export class TextList implements Regex {
  readonly groupCount = 0;
  readonly groupNames: ReadonlyMap<string, number> = new Map();
  readonly warnings: readonly string[] = [];
  readonly #texts: ReadonlySet<string>;
  readonly #options: RegexOptions;
  /** Longest first. */
  readonly #lengths: readonly number[];
  /** How many units of a text are hashed, and the weight of the first of them. */
  readonly #window: number;
  readonly #weight: number;
  /** By the high bits of a hash, the length of the longest text that starts so. */
  readonly #longest: Uint16Array;
  readonly #shift: number;

  private constructor(texts: readonly string[], options: RegexOptions) {
    this.#texts = new Set(texts);
    this.#options = options;
    this.#lengths = [...new Set(texts.map(({ length }) => length))].sort((one, other) => other - one);
    this.#window = Math.min(this.#lengths.at(-1)!, maxWindow);
    this.#weight = Array.from({ length: this.#window }).reduce<number>((weight) => Math.imul(weight, base), 1);
    this.#shift = Math.max(Math.clz32(texts.length) - 5, 10);
    this.#longest = new Uint16Array(options.wholeLine ? 0 : 2 ** (32 - this.#shift));
    for (const text of options.wholeLine ? [] : texts) {
      const slot = this.#hashAt(text, 0) >>> this.#shift;
      this.#longest[slot] = Math.max(this.#longest[slot]!, text.length);
    }
  }

  static of(sources: readonly string[], options: RegexOptions): TextList | undefined {
    const { dialect, ignoreCase, multiline, bytewise, wholeLine } = options;
    if (sources.length <= leastCount || dialect === "perl" || ignoreCase || multiline) return undefined;
    const texts: string[] = [];
    for (const source of sources) {
      const plain = dialect === "fixed" ? source : plainTextOf(source, dialect !== "basic");
      // A raw byte looks like the second half of a surrogate pair.
      if (plain === undefined || (!bytewise && hasRawBytes(plain))) return undefined;
      const text = bytewise ? splitBytes(plain) : plain;
      if (!wholeLine && (text === "" || text.length > maxTextLength)) return undefined;
      texts.push(text);
    }
    return new TextList(texts, options);
  }

  test(text: string, budget: Budget): boolean {
    return this.#options.wholeLine ? this.#texts.has(text) : this.exec(text, 0, budget) !== undefined;
  }

  exec(text: string, from: number, budget: Budget): Match | undefined {
    if (this.#options.wholeLine)
      return from === 0 && this.#texts.has(text) ? new SlotMatch(text, 0, text.length, []) : undefined;
    if (!isLong(text)) return this.#find(text, from, text.length, budget);
    const near = this.#find(text, from, from + positionsPerTurn, budget);
    return near ?? lengthy(budget, [this, text, from], this.#findFar(text, from, budget));
  }

  skipLines(text: string, from: number, terminator: string, budget: Budget): number {
    const hit = this.#options.wholeLine ? from : (this.exec(text, from, budget)?.start ?? -1);
    if (hit < 0) return text.length;
    return hit === from ? from : text.lastIndexOf(terminator, hit - 1) + 1;
  }

  mayMatchIn(): boolean {
    return true;
  }

  clues(): undefined {
    return undefined;
  }

  *#findFar(text: string, from: number, budget: Budget): Task<Match | undefined> {
    for (let start = from + positionsPerTurn; start < text.length; start += positionsPerTurn) {
      if (budget.tick()) yield turn;
      const match = this.#find(text, start, start + positionsPerTurn, budget);
      if (match) return match;
    }
    return undefined;
  }

  /** The leftmost match that starts at `from` or later, and before `to`. */
  #find(text: string, from: number, to: number, budget: Budget): Match | undefined {
    const longest = this.#longest;
    const window = this.#window;
    const weight = this.#weight;
    const shift = this.#shift;
    const last = Math.min(to - 1, text.length - window);
    let match: Match | undefined;
    let start = from;
    for (let hash = start <= last ? this.#hashAt(text, start) : 0; start <= last; start++) {
      const length = longest[hash >>> shift]!;
      match = length === 0 ? undefined : this.#matchAt(text, start, length, budget);
      if (match || start === last) break;
      hash = Math.imul(hash - Math.imul(text.charCodeAt(start), weight) + text.charCodeAt(start + window), base);
    }
    budget.charge(1 + ((start - from) >> 5));
    return match;
  }

  #hashAt(text: string, start: number): number {
    let hash = 0;
    for (let at = start; at < start + this.#window; at++) hash = Math.imul(hash + text.charCodeAt(at), base);
    return hash;
  }

  #matchAt(text: string, start: number, longest: number, budget: Budget): Match | undefined {
    const { wholeWord } = this.#options;
    if (wholeWord && !boundaries.notAfterWord(sideBefore(text, start))) return undefined;
    for (const length of this.#lengths) {
      const end = start + length;
      if (length > longest || end > text.length) continue;
      budget.charge(1 + (length >> 6));
      if (!this.#texts.has(text.slice(start, end))) continue;
      if (!wholeWord || boundaries.notBeforeWord(0, sideAfter(text, end))) return new SlotMatch(text, start, end, []);
    }
    return undefined;
  }
}
