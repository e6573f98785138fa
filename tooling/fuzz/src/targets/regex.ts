import { Budget, decode, encode, Stop } from "@x/kernel";
import { compileGlob, compileRegex, type Glob, PatternError, type RegexOptions, splitBytes } from "@x/pattern";
import { bytesOf, inputOf, type Target, words } from "../target.ts";
import { argumentsIn } from "./cases.ts";
import { limits } from "./sandbox.ts";

const dialects = ["basic", "extended", "perl", "awk", "glob"] as const;
const tools = [undefined, "grep", "sed"] as const;
const texts = ["", "aab abc", "Foo_1 é😀\n-x/b.c\udcff", "ab".repeat(40)];

/** An input is a byte for the dialect, a byte of options, and the pattern. */
export function regex(): Target {
  const patterns = argumentsIn("builtins/src/search", "expand").flat();
  return {
    seeds: [...new Set(patterns.filter((pattern) => /[*+?[(\\]/.test(pattern)))].flatMap((pattern, index) =>
      dialects.map((_, dialect) => String.fromCharCode(dialect + 5 * (index % 3), index & 63) + inputOf(pattern)),
    ),
    dictionary:
      words(`a b ab . * + ? *? ++ | ^ $ ( ) (a) (a|ab) () \\( \\) \\| \\{ \\} { } {2} {0} {1,} {,3} {2,200} [ ] [^ [a-z] -
      [[:alpha:]] [[=a=]] [[.a.]] \\1 \\2 \\b \\B \\< \\> \\w \\S \\d \\A \\z \\Z \\G \\K \\R \\X \\h \\N \\Q \\E \\x \\x{ \\o{ \\c \\0 \\p{L} \\P{ \\g{-1}
      \\g<1> \\k<n> (?: (?= (?! (?<= (?<! (?> (?| (?# (?<n> (?P=n) (?&n) (?R) (?1) (?(1) (?(DEFINE) (?i) (?x) (?s: (?m) (*SKIP)
      (*FAIL) @( !( *( +( ?( ** /`),
    run(input) {
      const [choice = 0, bits = 0] = bytesOf(input);
      const dialect = dialects[choice % dialects.length]!;
      const [ignoreCase, multiline, bytewise, wholeWord] = [1, 2, 12, 48].map((mask) => (bits & mask) === mask);
      const source = decode(bytesOf(input.slice(2)));
      const subjects = [...texts, source.slice(0, 100)].map((text) => (bytewise ? splitBytes(text) : text));
      const budget = new Budget(limits);
      try {
        if (dialect === "glob") {
          matchGlob(
            compileGlob(source, { extglob: !wholeWord, pathname: multiline, ignoreCase, bytewise }),
            subjects,
            budget,
          );
        } else {
          const options = { dialect, tool: tools[choice % tools.length], ignoreCase, multiline, bytewise, wholeWord };
          matchRegex(source, options, subjects, budget);
        }
      } catch (error) {
        if (!(error instanceof PatternError || error instanceof Stop)) throw error;
      }
    },
  };
}

/** The methods use different engines, so they also check each other. */
function matchRegex(source: string, options: RegexOptions, subjects: readonly string[], budget: Budget): void {
  const compiled = compileRegex(source, options);
  for (const text of subjects) {
    const match = compiled.exec(text, 0, budget);
    if (compiled.test(text, budget) !== (match !== undefined)) throw new Error("test and exec disagree");
    if (!match) continue;
    match.group(compiled.groupCount);
    if (!compiled.mayMatchIn(encode(text), budget)) throw new Error("mayMatchIn misses a match");
    if (!text.includes("\n") && compiled.skipLines(text, 0, "\n", budget) > 0)
      throw new Error("skipLines skips a match");
  }
}

function matchGlob(glob: Glob, subjects: readonly string[], budget: Budget): void {
  for (const text of subjects) {
    const whole = glob.matches(text, budget);
    if (whole !== (glob.matchPrefix(text, true, budget) === text.length)) throw new Error("matchPrefix disagrees");
    if (whole !== (glob.matchSuffix(text, true, budget) === 0)) throw new Error("matchSuffix disagrees");
    glob.search(text, 0, budget);
  }
}
