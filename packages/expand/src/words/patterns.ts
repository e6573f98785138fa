import { isLong } from "@x/kernel";
import type { Word } from "@x/parser";
import { compileGlob, escapeGlob, escapeRegex, type Glob, literalGlob, PatternError, splitBytes } from "@x/pattern";
import { type ExpandContext, ExpansionError } from "../context.ts";
import { chain, type Expansion } from "../expansion.ts";
import { memoize } from "../memoize.ts";
import { compilePieces, settings } from "./pieces.ts";
import { render } from "./results.ts";
import { joinPieces, protectConstants } from "./strings.ts";

export interface GlobPatternOptions {
  /** Recognises `@(…)` and its kin whatever `shopt` says, as `[[ … ]]` does. */
  readonly extglob?: boolean;
}

/** The bits that say how a pattern is read. */
const extended = 1;
const caseless = 2;
const bytewise = 4;

export function dialectOf(context: ExpandContext, ignoreCase: boolean): number {
  return (context.options.extglob ? extended : 0) | (ignoreCase ? caseless : 0) | (context.bytewise ? bytewise : 0);
}

const compilers: ((pattern: string) => Glob)[] = [];

export function globFor(pattern: string, dialect: number): Glob {
  compilers[dialect] ??= memoize((text) => compileDialect(text, dialect));
  try {
    return compilers[dialect](pattern);
  } catch (error) {
    throw error instanceof PatternError ? new ExpansionError(error.message) : error;
  }
}

/** In the `C` locale `matches` takes any text, but offsets make sense only in text that `splitBytes` has seen. */
function compileDialect(pattern: string, dialect: number): Glob {
  const options = { extglob: (dialect & extended) !== 0, ignoreCase: (dialect & caseless) !== 0 };
  if (!(dialect & bytewise)) return compileGlob(pattern, options);
  const glob = compileGlob(splitBytes(pattern), { ...options, bytewise: true });
  return {
    source: glob.source,
    matches: (text, budget) => glob.matches(splitBytes(text, budget), budget),
    matchPrefix: glob.matchPrefix.bind(glob),
    matchSuffix: glob.matchSuffix.bind(glob),
    search: glob.search.bind(glob),
  };
}

/** A `globFor` for one place in a script, where the pattern seldom changes. */
export function globCache(): typeof globFor {
  let last: { pattern: string; dialect: number; glob: Glob } | undefined;
  return (pattern, dialect) => {
    if (last?.pattern !== pattern || last.dialect !== dialect)
      last = { pattern, dialect, glob: globFor(pattern, dialect) };
    return last.glob;
  };
}

/** A word as the text of a glob, with its quoted parts escaped. */
export function compileGlobSource(word: Word): Expansion<string> {
  return joinPieces(compilePieces(word.parts, settings.word), protectGlob);
}

/** A leading `#` or `%` would anchor the pattern of `${name/pattern}`. */
function protectGlob(text: string): string {
  const escaped = escapeGlob(text);
  return escaped[0] === "#" || escaped[0] === "%" ? `\\${escaped}` : escaped;
}

/** The pattern of `case` or `[[ … == … ]]`. */
export function compileGlobPattern(word: Word, { extglob = false }: GlobPatternOptions = {}): Expansion<Glob> {
  const cached = globCache();
  const globOf = (pattern: string, context: ExpandContext): Glob =>
    cached(pattern, dialectOf(context, context.options.nocasematch) | (extglob ? extended : 0));
  const pieces = compilePieces(word.parts, settings.word);
  if (pieces.some(({ quoting }) => quoting !== "quoted")) return chain(joinPieces(pieces, protectGlob), globOf);
  // Two long values are compared as they are.
  return chain(joinPieces(pieces), (text, context) =>
    isLong(text) && !context.options.nocasematch
      ? literalGlob(text)
      : globOf(render(text, "quoted", protectGlob, context), context),
  );
}

/** The right side of `=~` as an extended regular expression, with its quoted parts escaped. */
export function compileRegexSource(word: Word): Expansion<string> {
  const pieces = compilePieces(word.parts, settings.word);
  if (pieces.some((piece) => piece.constant === undefined)) return chain(joinPieces(pieces, markQuoted), escapeMarked);
  const source = escapeMarked(protectConstants(pieces, markQuoted));
  return () => source;
}

/** A NUL, which no shell string holds, goes before each quoted character that is special outside brackets. */
function markQuoted(text: string): string {
  return escapeRegex(text).replace(/\\(.)/gs, "\0$1");
}

const markedOrBracket = /\0.|\\.|\[\^?\]?(?:\[:\w+:\]|\0.|(?!\[:\w+:\])[^\]\0]){0,256}\]/gs;

/** In a bracket expression a backslash would be one more member, so there the marks are only dropped. */
function escapeMarked(source: string): string {
  if (!source.includes("\0")) return source;
  return source.replace(markedOrBracket, (found) => found.replaceAll("\0", found[0] === "\0" ? "\\" : ""));
}
