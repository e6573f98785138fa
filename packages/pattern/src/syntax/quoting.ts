/** Whether the pattern could match anything but its own text. A `[` counts only if a `]` follows it. */
export function hasGlobSyntax(pattern: string, extglob: boolean): boolean {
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
