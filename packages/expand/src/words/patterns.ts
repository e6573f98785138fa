import type { Word } from "@x/parser";
import { compileGlob, escapeGlob, escapeRegex, type Glob } from "@x/pattern";
import { chain, type Expansion } from "../expansion.ts";
import { memoize } from "../memoize.ts";
import { compilePieces, settings } from "./pieces.ts";
import { joinPieces } from "./strings.ts";

export interface GlobPatternOptions {
  /** Recognises `@(…)` and its kin whatever `shopt` says, as `[[ … ]]` does. */
  readonly extglob?: boolean;
}

const compilers: ((pattern: string) => Glob)[] = [];

export function globFor(pattern: string, extglob: boolean, ignoreCase: boolean): Glob {
  const variant = Number(extglob) + 2 * Number(ignoreCase);
  compilers[variant] ??= memoize((text) => compileGlob(text, { extglob, ignoreCase }));
  return compilers[variant](pattern);
}

/** A `globFor` for one place in a script, where the pattern seldom changes. */
export function globCache(): typeof globFor {
  let last: { pattern: string; extglob: boolean; ignoreCase: boolean; glob: Glob } | undefined;
  return (pattern, extglob, ignoreCase) => {
    if (last?.pattern !== pattern || last.extglob !== extglob || last.ignoreCase !== ignoreCase) {
      last = { pattern, extglob, ignoreCase, glob: globFor(pattern, extglob, ignoreCase) };
    }
    return last.glob;
  };
}

/** A word as the text of a glob, with its quoted parts escaped. */
export function compileGlobSource(word: Word): Expansion<string> {
  return joinPieces(compilePieces(word.parts, settings.word), escapeGlob);
}

/** The pattern of `case` or `[[ … == … ]]`. */
export function compileGlobPattern(word: Word, { extglob = false }: GlobPatternOptions = {}): Expansion<Glob> {
  const cached = globCache();
  return chain(compileGlobSource(word), (pattern, { options }) =>
    cached(pattern, extglob || options.extglob, options.nocasematch),
  );
}

/** The right side of `=~` as an extended regular expression, with its quoted parts escaped. */
export function compileRegexSource(word: Word): Expansion<string> {
  return joinPieces(compilePieces(word.parts, settings.word), escapeRegex);
}
