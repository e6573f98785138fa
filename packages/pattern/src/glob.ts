import type { Budget } from "@x/kernel";
import { Cache, packFlags } from "./cache.ts";
import { splitBytes } from "./characters/bytes.ts";
import { pointBefore, widthOf } from "./characters/character-set.ts";
import { Automata } from "./engines/automata.ts";
import { requireModestSize } from "./engines/program.ts";
import type { Extent } from "./match.ts";
import { PatternError } from "./syntax/error.ts";
import { anyText, type GlobOptions, parseGlob } from "./syntax/glob.ts";
import { literalText, type Node, sequence } from "./syntax/tree.ts";

export interface Glob {
  /** The pattern that it was compiled from. */
  readonly source: string;
  /** Whether the whole text matches. */
  matches(text: string, budget: Budget): boolean;
  /** The length of the longest or shortest prefix that matches, or -1. */
  matchPrefix(text: string, longest: boolean, budget: Budget): number;
  /** The start of the longest or shortest suffix that matches, or -1. */
  matchSuffix(text: string, longest: boolean, budget: Budget): number;
  /** The leftmost-longest match that starts at `from` or later. */
  search(text: string, from: number, budget: Budget): Extent | undefined;
}

type Matcher = Omit<Glob, "source">;

const maxSourceLength = 2 ** 22;

/** Text without wildcards. */
class LiteralGlob implements Matcher {
  readonly #literal: string;

  constructor(literal: string) {
    this.#literal = literal;
  }

  matches(text: string): boolean {
    return text === this.#literal;
  }

  matchPrefix(text: string): number {
    return text.startsWith(this.#literal) ? this.#literal.length : -1;
  }

  matchSuffix(text: string): number {
    return text.endsWith(this.#literal) ? text.length - this.#literal.length : -1;
  }

  search(text: string, from: number, budget: Budget): Extent | undefined {
    const start = from > text.length ? -1 : text.indexOf(this.#literal, from);
    budget.charge(1 + (((start < 0 ? text.length : start) - from) >> 6));
    return start < 0 ? undefined : { start, end: start + this.#literal.length };
  }
}

/** Pieces of text with a `*` between each two. Taking the inner ones as early, or as late, as they come is never wrong. */
class StarGlob implements Matcher {
  readonly #head: string;
  readonly #inner: readonly string[];
  readonly #tail: string;

  constructor(pieces: readonly string[]) {
    this.#head = pieces[0]!;
    this.#inner = pieces.slice(1, -1);
    this.#tail = pieces.at(-1)!;
  }

  matches(text: string, budget: Budget): boolean {
    if (!text.startsWith(this.#head) || !text.endsWith(this.#tail)) return false;
    if (this.#inner.length > 0) budget.charge(1 + (text.length >> 6));
    const position = this.#afterInner(text, 0);
    return position >= 0 && position <= text.length - this.#tail.length;
  }

  matchPrefix(text: string, longest: boolean, budget: Budget): number {
    budget.charge(1 + (text.length >> 6));
    return text.startsWith(this.#head) ? this.#endFrom(text, 0, longest) : -1;
  }

  matchSuffix(text: string, longest: boolean, budget: Budget): number {
    budget.charge(1 + (text.length >> 6));
    if (!text.endsWith(this.#tail)) return -1;
    let position = text.length - this.#tail.length;
    for (let index = this.#inner.length - 1; index >= 0; index--) {
      const piece = this.#inner[index]!;
      position = position < piece.length ? -1 : text.lastIndexOf(piece, position - piece.length);
    }
    const latest = position - this.#head.length;
    if (latest < 0) return -1;
    const start = longest ? text.indexOf(this.#head) : text.lastIndexOf(this.#head, latest);
    return start <= latest ? start : -1;
  }

  search(text: string, from: number, budget: Budget): Extent | undefined {
    budget.charge(1 + (text.length >> 6));
    const start = from > text.length ? -1 : text.indexOf(this.#head, from);
    const end = start < 0 ? -1 : this.#endFrom(text, start, true);
    return end < 0 ? undefined : { start, end };
  }

  #afterInner(text: string, start: number): number {
    let position = start + this.#head.length;
    for (const piece of this.#inner) {
      const found = text.indexOf(piece, position);
      if (found < 0) return -1;
      position = found + piece.length;
    }
    return position;
  }

  #endFrom(text: string, start: number, longest: boolean): number {
    const position = this.#afterInner(text, start);
    if (position < 0) return -1;
    const found = longest ? text.lastIndexOf(this.#tail) : text.indexOf(this.#tail, position);
    return found < position ? -1 : found + this.#tail.length;
  }
}

/** Any glob without `!(…)`. */
class RegularGlob implements Matcher {
  readonly #automata: Automata;

  constructor(automata: Automata) {
    this.#automata = automata;
  }

  matches(text: string, budget: Budget): boolean {
    return this.#automata.endFrom(text, 0, true, budget) === text.length;
  }

  matchPrefix(text: string, longest: boolean, budget: Budget): number {
    return this.#automata.endFrom(text, 0, longest, budget);
  }

  matchSuffix(text: string, longest: boolean, budget: Budget): number {
    return this.#automata.startFrom(text, text.length, 0, longest, budget);
  }

  search(text: string, from: number, budget: Budget): Extent | undefined {
    const end = from > text.length ? -1 : this.#automata.searchEnd(text, from, true, budget);
    return end < 0 ? undefined : { start: this.#automata.startFrom(text, end, from, true, budget), end };
  }
}

/** The first position between characters, counting from one end of the text, that passes the test; or -1. */
function findPosition(text: string, ascending: boolean, test: (position: number) => boolean): number {
  let position = ascending ? 0 : text.length;
  while (!test(position)) {
    if (position === (ascending ? text.length : 0)) return -1;
    position += ascending ? widthOf(text.codePointAt(position)!) : -widthOf(pointBefore(text, position));
  }
  return position;
}

class BacktrackingGlob implements Matcher {
  readonly #automata: Automata;

  constructor(automata: Automata) {
    this.#automata = automata;
  }

  matches(text: string, budget: Budget): boolean {
    return this.#automata.backtrack(text, budget, (backtracker) => backtracker.matchAt(0, text.length));
  }

  matchPrefix(text: string, longest: boolean, budget: Budget): number {
    return this.#automata.backtrack(text, budget, (backtracker) =>
      findPosition(text, !longest, (end) => backtracker.matchWithin(0, end, end)),
    );
  }

  matchSuffix(text: string, longest: boolean, budget: Budget): number {
    return this.#automata.backtrack(text, budget, (backtracker) =>
      findPosition(text, longest, (start) => backtracker.matchAt(start, text.length)),
    );
  }

  search(text: string, from: number, budget: Budget): Extent | undefined {
    return this.#automata.backtrack(text, budget, (backtracker) =>
      backtracker.search(from, "longest") ? { start: backtracker.slots[0]!, end: backtracker.slots[1]! } : undefined,
    );
  }
}

/** The text between the stars, if there is nothing else. */
function piecesOf(tree: Node): string[] | undefined {
  const runs: Node[][] = [[]];
  for (const item of tree.kind === "sequence" ? tree.items : [tree]) {
    if (item === anyText) runs.push([]);
    else runs.at(-1)!.push(item);
  }
  const pieces = runs.map((run) => literalText(sequence(run)));
  return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}

function build(pattern: string, options: GlobOptions): Matcher {
  if (pattern.length > maxSourceLength) throw new PatternError("Pattern too big");
  const tree = parseGlob(options.bytewise ? splitBytes(pattern) : pattern, options);
  const pieces = piecesOf(tree);
  if (pieces?.length === 1) return new LiteralGlob(pieces[0]!);
  if (pieces) return new StarGlob(pieces);
  requireModestSize(tree);
  const automata = new Automata(tree, { groupCount: 0, posix: true });
  return automata.regular ? new RegularGlob(automata) : new BacktrackingGlob(automata);
}

const cache = new Cache<Glob>();

/**
 * Compiles a shell pattern, in which a backslash quotes the next character. A leading dot is not special.
 * @throws PatternError only if the pattern is huge or nested too deeply.
 */
export function compileGlob(pattern: string, options: GlobOptions = {}): Glob {
  const flags = packFlags(options.extglob, options.ignoreCase, options.pathname, options.bytewise);
  return (
    cache.get(pattern, flags) ?? cache.add(pattern, flags, Object.assign(build(pattern, options), { source: pattern }))
  );
}
