import type { Match, Regex, Substitution } from "@x/pattern";

/** The `s` command of ed and of tar's `--transform`. Its replacement has `&` and `\1` to `\9`, and no other escapes. */
export function plainSubstitution(
  regex: Regex,
  replacement: string,
  occurrence: number,
  global: boolean,
): Substitution<Match> {
  const references = replacement.split(/[&\\]/).length - 1;
  return {
    occurrence,
    global,
    find: (text, from, budget) => regex.exec(text, from, budget),
    replace(match, _, budget) {
      budget.require("maxStringSize", (match.end - match.start) * references);
      return replacement.replace(/&|\\(.)/gs, (_, escaped: string | undefined) => {
        if (escaped === undefined) return match.group(0)!;
        return /[1-9]/.test(escaped) ? (match.group(Number(escaped)) ?? "") : escaped;
      });
    },
  };
}
