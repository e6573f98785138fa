import { type Budget, hasRawBytes } from "@x/kernel";
import { Cache, packFlags } from "./cache.ts";
import { splitBytes } from "./characters/bytes.ts";
import { pointBefore, widthOf } from "./characters/character-set.ts";
import { Automata } from "./engines/automata.ts";
import { findFirst, findLast } from "./engines/literal.ts";
import { requireModestSize } from "./engines/program.ts";
import type { Extent } from "./match.ts";
import { maxPatternLength, PatternError } from "./syntax/error.ts";
import { anyText, type GlobOptions, parseGlob } from "./syntax/glob.ts";
import { hasGlobSyntax, maxEscapedLength, textBetweenStars, unescapeGlob } from "./syntax/quoting.ts";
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
    const start = findFirst(text, this.#literal, from, budget);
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
    const position = this.#afterInner(text, 0, budget);
    return position >= 0 && position <= text.length - this.#tail.length;
  }

  matchPrefix(text: string, longest: boolean, budget: Budget): number {
    return text.startsWith(this.#head) ? this.#endFrom(text, 0, longest, budget) : -1;
  }

  matchSuffix(text: string, longest: boolean, budget: Budget): number {
    if (!text.endsWith(this.#tail)) return -1;
    let position = text.length - this.#tail.length;
    for (let index = this.#inner.length - 1; index >= 0; index--) {
      position = findLast(text, this.#inner[index]!, position, budget);
    }
    if (!longest) return findLast(text, this.#head, position, budget);
    const start = findFirst(text, this.#head, 0, budget);
    return start + this.#head.length <= position ? start : -1;
  }

  search(text: string, from: number, budget: Budget): Extent | undefined {
    const start = findFirst(text, this.#head, from, budget);
    const end = start < 0 ? -1 : this.#endFrom(text, start, true, budget);
    return end < 0 ? undefined : { start, end };
  }

  #afterInner(text: string, start: number, budget: Budget): number {
    let position = start + this.#head.length;
    for (const piece of this.#inner) {
      const found = findFirst(text, piece, position, budget);
      if (found < 0) return -1;
      position = found + piece.length;
    }
    return position;
  }

  #endFrom(text: string, start: number, longest: boolean, budget: Budget): number {
    const position = this.#afterInner(text, start, budget);
    if (position < 0) return -1;
    const tail = this.#tail;
    const found = longest ? findLast(text, tail, text.length, budget) : findFirst(text, tail, position, budget);
    return found < position ? -1 : found + tail.length;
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

function ofPieces(pieces: readonly string[]): Matcher {
  return pieces.length === 1 ? new LiteralGlob(pieces[0]!) : new StarGlob(pieces);
}

/** The glob for just this text, with no escapes to write or read. Its `source` is the text as it is. */
export function literalGlob(text: string): Glob {
  return Object.assign(new LiteralGlob(text), { source: text });
}

function build(pattern: string, options: GlobOptions): Matcher {
  if (!options.ignoreCase && !options.bytewise && !hasRawBytes(pattern)) {
    const isPlain = pattern.length <= maxEscapedLength && !hasGlobSyntax(pattern, options.extglob === true);
    if (isPlain) return new LiteralGlob(unescapeGlob(pattern));
    const pieces = pattern.length > 4096 && !options.pathname ? textBetweenStars(pattern) : undefined;
    if (pieces) return ofPieces(pieces);
  }
  if (pattern.length > maxPatternLength) throw new PatternError("Pattern too big");
  const tree = parseGlob(options.bytewise ? splitBytes(pattern) : pattern, options);
  const pieces = piecesOf(tree);
  if (pieces) return ofPieces(pieces);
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
