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
const maxTextLength = 255;
const maxWindow = 32;
const positionsPerTurn = 2 ** 12;
const base = 0x2c1b3c6d;

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash + text.charCodeAt(at), base);
  return hash;
}

/**
 * A long list of plain texts, as `grep -f` is given, found by a rolling hash of their starts. With 100,000 texts,
 * `grep -vxFf` takes a seventh of the time that it does with an automaton, which is slow to build.
 */
export class TextList implements Regex {
  readonly groupCount = 0;
  readonly groupNames: ReadonlyMap<string, number> = new Map();
  readonly warnings: readonly string[] = [];
  /** Each with its place in the list. */
  readonly #texts = new Map<string, number>();
  readonly #options: RegexOptions;
  /** How many units of a text's start are hashed. Each shifts the hash so far that the one before them drops out. */
  readonly #window: number;
  readonly #step: number;
  /** By the high bits of a hash, the length of the longest text that starts so. */
  readonly #longest: Uint8Array;
  /** By the same bits, 1 if a whole text has such a hash. */
  readonly #wholes: Uint8Array;
  readonly #shift: number;

  private constructor(texts: readonly string[], options: RegexOptions) {
    for (let place = texts.length - 1; place >= 0; place--) this.#texts.set(texts[place]!, place);
    this.#options = options;
    this.#window = texts.reduce((least, { length }) => Math.min(least, length), maxWindow);
    this.#step = Math.ceil(32 / this.#window) - 1;
    this.#shift = Math.max(Math.clz32(texts.length) - 8, 10);
    this.#longest = new Uint8Array(options.wholeLine ? 0 : 2 ** (32 - this.#shift));
    this.#wholes = new Uint8Array(this.#longest.length);
    for (const text of options.wholeLine ? [] : texts) {
      const slot = Math.imul(this.#roll(text, 0, this.#window), base) >>> this.#shift;
      this.#longest[slot] = Math.max(this.#longest[slot]!, text.length);
      this.#wholes[hashOf(text) >>> this.#shift] = 1;
    }
  }

  static of(sources: readonly string[], options: RegexOptions): TextList | undefined {
    const { dialect, extended, ignoreCase, multiline, bytewise, wholeLine } = options;
    if (sources.length <= leastCount || extended || ignoreCase || multiline) return undefined;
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
    const step = this.#step;
    const shift = this.#shift;
    const last = Math.min(to - 1, text.length - window);
    let match: Match | undefined;
    let start = from;
    for (let hash = start <= last ? this.#roll(text, start, start + window - 1) : 0; start <= last; start++) {
      hash = (((hash << step) << 1) + text.charCodeAt(start + window - 1)) | 0;
      const length = longest[Math.imul(hash, base) >>> shift]!;
      match = length === 0 ? undefined : this.#matchAt(text, start, length, budget);
      if (match) break;
    }
    budget.charge(1 + ((start - from) >> 5));
    return match;
  }

  #roll(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = (((hash << this.#step) << 1) + text.charCodeAt(at)) | 0;
    return hash;
  }

  /** The longest text that is there, or in Perl's dialect the first in the list. */
  #matchAt(text: string, start: number, longest: number, budget: Budget): Match | undefined {
    const { wholeWord, dialect } = this.#options;
    if (wholeWord && !boundaries.notAfterWord(sideBefore(text, start))) return undefined;
    let match: Match | undefined;
    let best = Number.POSITIVE_INFINITY;
    const last = Math.min(start + longest, text.length);
    budget.charge(1 + (longest >> 5));
    for (let end = start + 1, hash = 0; end <= last; end++) {
      hash = Math.imul(hash + text.charCodeAt(end - 1), base);
      if (this.#wholes[hash >>> this.#shift] === 0) continue;
      if (wholeWord && !boundaries.notBeforeWord(0, sideAfter(text, end))) continue;
      const place = this.#texts.get(text.slice(start, end));
      if (place === undefined || (dialect === "perl" && place > best)) continue;
      match = new SlotMatch(text, start, end, []);
      best = place;
    }
    return match;
  }
}
