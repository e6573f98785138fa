/** Escapes are removed in one go, so a longer pattern may have none. */
export const maxEscapedLength = 2 ** 21;
const maxStars = 1024;

/** Whether the pattern could match anything but its own text. A `[` counts only if a `]` follows it. */
export function hasGlobSyntax(pattern: string, extglob: boolean): boolean {
  if (pattern.length > 64 && !/[*?[(]/.test(pattern)) return false;
  let inBracket = false;
  for (let index = 0; index < pattern.length; index++) {
    const character = pattern[index]!;
    if (character === "\\") index++;
    else if (character === "*" || character === "?" || (inBracket && character === "]")) return true;
    else if (character === "[") inBracket = true;
    else if (extglob && pattern[index + 1] === "(" && "+@!".includes(character)) return true;
  }
  return false;
}

/** A glob that matches just this text, wherever in a pattern it is put, brackets included. */
export function escapeGlob(text: string): string {
  return text.replace(/[\\*?[\]()|+@!^-]/g, "\\$&");
}

/** Removes the backslashes that quote. */
export function unescapeGlob(pattern: string): string {
  return pattern.includes("\\") ? pattern.replace(/\\(.)/gs, "$1") : pattern;
}

/** A regular expression, in the extended, awk or Perl dialect, that matches just this text. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The text that a regular expression matches, if it has no operator. With `escapes`, what `escapeRegex` writes is none. */
export function plainTextOf(source: string, escapes: boolean): string | undefined {
  const special = /[\\^$.*+?()[\]{}|\n]/;
  if (!special.test(source)) return source;
  if (!escapes || source.length > maxEscapedLength) return undefined;
  const escaped = /\\([\\^$.*+?()[\]{}|])/g;
  return special.test(source.replace(escaped, "")) ? undefined : source.replace(escaped, "$1");
}

/** The text between a glob's stars, if it has no other wildcard. */
export function textBetweenStars(pattern: string): string[] | undefined {
  if (pattern.length > maxEscapedLength) {
    const pieces = /[\\?[(]/.test(pattern) ? [] : pattern.split("*", maxStars + 1);
    return pieces.length > 0 && pieces.length <= maxStars ? pieces : undefined;
  }
  const pieces: string[] = [];
  let start = 0;
  for (let index = 0; index < pattern.length; index++) {
    const character = pattern[index]!;
    if (character === "\\") index++;
    else if (character === "?" || character === "[" || character === "(" || pieces.length === maxStars)
      return undefined;
    else if (character === "*") {
      pieces.push(unescapeGlob(pattern.slice(start, index)));
      start = index + 1;
    }
  }
  return [...pieces, unescapeGlob(pattern.slice(start))];
}
