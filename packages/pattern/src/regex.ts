import { type Budget, type Clues, hasRawBytes } from "@x/kernel";
import { Cache, packFlags } from "./cache.ts";
import { Automata } from "./engines/automata.ts";
import { cluesTo } from "./engines/clues.ts";
import { findFirst } from "./engines/literal.ts";
import { Native } from "./engines/native.ts";
import { hasNativeGroups } from "./engines/native-source.ts";
import { Prefilter } from "./engines/prefilter.ts";
import { requireModestSize } from "./engines/program.ts";
import { Sieve } from "./engines/sieve.ts";
import { TextList } from "./engines/text-list.ts";
import { type Match, SlotMatch } from "./match.ts";
import type { Dialect, RegexOptions } from "./syntax/options.ts";
import { plainTextOf } from "./syntax/quoting.ts";
import { parseRegex } from "./syntax/regex.ts";
import { literalText, type Node } from "./syntax/tree.ts";

/** A compiled regular expression. It holds no position, so anyone may share it. */
export interface Regex {
  readonly groupCount: number;
  /** The number of each named group. */
  readonly groupNames: ReadonlyMap<string, number>;
  /** What GNU grep would warn about. */
  readonly warnings: readonly string[];
  test(text: string, budget: Budget): boolean;
  /** The leftmost match that starts at `from` or later. Anchors and look-behinds still see the whole text. */
  exec(text: string, from: number, budget: Budget): Match | undefined;
  /**
   * In a text of many lines, skips those that `test` would surely reject, much faster than it could. `from` is the
   * start of a line, and so is the result, unless no line is left: then it is the length of the text.
   */
  skipLines(text: string, from: number, terminator: string, budget: Budget): number;
  /** False only if no part of these bytes, once decoded, can match. It looks for at most 24 bytes, and is much faster than decoding. */
  mayMatchIn(bytes: Uint8Array, budget: Budget): boolean;
  /** What a file with a match is sure to hold, if anything. */
  clues(): Clues | undefined;
}

const noGroups: readonly number[] = [];

function longTextOf(source: string, options: RegexOptions): string | undefined {
  const { dialect, ignoreCase, extended, bytewise, wholeWord, wholeLine } = options;
  if (source.length < 4096 || ignoreCase || extended || bytewise || wholeWord || wholeLine) return undefined;
  if (hasRawBytes(source)) return undefined;
  return dialect === "fixed" ? source : plainTextOf(source, dialect !== "basic");
}

function startOf(text: string): string {
  return [...text.slice(0, 128)].slice(0, 64).join("");
}

/** Picks, for each text, the fastest engine that is sure to be right and to end. */
class CompiledRegex implements Regex {
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
  readonly warnings: readonly string[];
  readonly #longest: boolean;
  readonly #literal: string | undefined;
  readonly #prefilter: Prefilter | undefined;
  readonly #native: Native | undefined;
  readonly #nativeGroups: boolean;
  readonly #automata: Automata;
  readonly #tree: Node;
  /** `null` until it is first needed. */
  #sieve: Sieve | undefined | null = null;

  constructor(sources: readonly string[], options: RegexOptions) {
    // Long plain text needs a tree only for its start, by which lines are skipped.
    const longText = sources.length === 1 ? longTextOf(sources[0]!, options) : undefined;
    const { tree, groupCount, groupNames, warnings } =
      longText === undefined ? parseRegex(sources, options) : parseRegex([startOf(longText)], { dialect: "fixed" });
    requireModestSize(tree);
    this.groupCount = groupCount;
    this.groupNames = groupNames;
    this.warnings = warnings;
    this.#tree = tree;
    this.#longest = options.dialect !== "perl";
    this.#literal = longText ?? literalText(tree);
    this.#prefilter = Prefilter.of(tree);
    this.#native = this.#literal === undefined ? Native.of(tree) : undefined;
    this.#nativeGroups = hasNativeGroups(tree, groupCount);
    this.#automata = new Automata(tree, { groupCount, posix: this.#longest });
  }

  test(text: string, budget: Budget): boolean {
    if (this.#literal !== undefined) return findFirst(text, this.#literal, 0, budget) >= 0;
    if (this.#native?.admits(text, budget)) return this.#native.test(text);
    if (this.#prefilter?.find(text, 0, budget) === -1) return false;
    if (this.#automata.regular) return this.#automata.searchEnd(text, 0, false, budget) >= 0;
    if (!this.#automata.mayMatch(text, 0, budget)) return false;
    return this.#automata.backtrack(text, budget, (backtracker) => backtracker.search(0, "first"));
  }

  exec(text: string, from: number, budget: Budget): Match | undefined {
    if (from > text.length) return undefined;
    if (this.#literal !== undefined) {
      const start = findFirst(text, this.#literal, from, budget);
      return start < 0 ? undefined : new SlotMatch(text, start, start + this.#literal.length, noGroups);
    }
    if (this.#native?.admits(text, budget)) return this.#execNatively(this.#native, text, from, budget);
    if (this.#prefilter?.find(text, from, budget) === -1) return undefined;
    if (!this.#automata.regular) return this.#backtrack(text, from, budget);

    const end = this.#automata.searchEnd(text, from, true, budget);
    if (end < 0) return undefined;
    return this.#matchWithin(text, this.#automata.startFrom(text, end, from, true, budget), end, budget);
  }

  skipLines(text: string, from: number, terminator: string, budget: Budget): number {
    const hit = this.#prefilter?.find(text, from, budget) ?? from;
    if (hit < 0) return text.length;
    return hit === from ? from : text.lastIndexOf(terminator, hit - 1) + 1;
  }

  mayMatchIn(bytes: Uint8Array, budget: Budget): boolean {
    if (this.#sieve === null) this.#sieve = Sieve.of(this.#tree);
    return this.#sieve?.admits(bytes, budget) ?? true;
  }

  clues(): Clues | undefined {
    return cluesTo(this.#tree);
  }

  /** A `RegExp` finds the right start, but its first match need not be the longest. */
  #execNatively(native: Native, text: string, from: number, budget: Budget): Match | undefined {
    const match = native.exec(text, from);
    if (!match) return undefined;
    const isSettled = !this.#longest || native.deterministic || match.end === text.length;
    const end = isSettled ? match.end : this.#automata.endFrom(text, match.start, true, budget);
    if (end === match.end && this.#nativeGroups) return match;
    return this.#automata.regular
      ? this.#matchWithin(text, match.start, end, budget)
      : this.#backtrack(text, from, budget);
  }

  /** The match at `start`, which is known to reach no further than `end`. */
  #matchWithin(text: string, start: number, end: number, budget: Budget): Match {
    const findGroups = () =>
      this.#automata.backtrack(text, budget, (backtracker) => {
        backtracker.matchWithin(start, end, this.#longest ? end : "first");
        return backtracker.slots.slice(0, 2 * (this.groupCount + 1));
      });
    if (this.#longest) return new SlotMatch(text, start, end, findGroups);
    const slots = findGroups();
    return new SlotMatch(text, start, slots[1]!, slots);
  }

  #backtrack(text: string, from: number, budget: Budget): Match | undefined {
    if (!this.#automata.mayMatch(text, from, budget)) return undefined;
    return this.#automata.backtrack(text, budget, (backtracker) => {
      if (!backtracker.search(from, this.#longest ? "longest" : "first")) return undefined;
      const slots = backtracker.slots.slice(0, 2 * (this.groupCount + 1));
      return new SlotMatch(text, Math.min(slots[0]!, slots[1]!), slots[1]!, slots);
    });
  }
}

const cache = new Cache<Regex>();
const dialects: readonly Dialect[] = ["basic", "extended", "awk", "perl", "fixed"];

function flagsOf(options: RegexOptions): number {
  const { dialect, tool, ignoreCase, multiline, dotAll, extended, asciiClasses, bytewise, wholeWord, wholeLine } =
    options;
  const isSed = tool && tool === "sed";
  const flags = packFlags(isSed, ignoreCase, multiline, dotAll, extended, asciiClasses, bytewise, wholeWord, wholeLine);
  return flags * dialects.length + dialects.indexOf(dialect);
}

/**
 * Compiles a pattern, or a list that matches what any of its patterns does. The POSIX dialects match leftmost-longest.
 * @throws PatternError
 */
export function compileRegex(source: string | readonly string[], options: RegexOptions): Regex {
  if (typeof source !== "string") {
    if (source.length === 1) return compileRegex(source[0]!, options);
    return TextList.of(source, options) ?? new CompiledRegex(source, options);
  }
  const flags = flagsOf(options);
  return cache.get(source, flags) ?? cache.add(source, flags, new CompiledRegex([source], options));
}
