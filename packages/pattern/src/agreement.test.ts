import { Budget, encode } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Automata } from "./engines/automata.ts";
import { Program } from "./engines/program.ts";
import { compileGlob, compileRegex } from "./index.ts";
import { parseGlob } from "./syntax/glob.ts";
import { parseRegex } from "./syntax/regex.ts";

const settings = { seed: 8, numRuns: 1500 };
const budget = new Budget();
const joined = (part, maxLength, glue = "") => fc.array(part, { maxLength }).map((parts) => parts.join(glue));
const texts = fc.array(joined(fc.constantFrom(..."aaabbc \né😀"), 7), { minLength: 5, maxLength: 5 });

function regexes(quantifiers, anchors, openings, depth = 2) {
  const simple = fc.constantFrom("a", "b", "c", "ab", ".", "[ab]", "[^a]", "\\w", "é", " ");
  const inner = depth > 0 && regexes(quantifiers, anchors, openings, depth - 1);
  const group = inner && fc.tuple(fc.constantFrom(...openings), inner).map(([open, body]) => `${open}${body})`);
  const piece = fc.tuple(group ? fc.oneof(simple, simple, group) : simple, fc.constantFrom("", "", "", ...quantifiers));
  const repeated = piece.map((parts) => parts.join(""));
  const branch = joined(fc.oneof({ arbitrary: repeated, weight: 8 }, fc.constantFrom(...anchors)), 3);
  return fc.oneof(branch, joined(branch, 3, "|"));
}

const quantifiers = ["*", "+", "?", "{2}", "{1,2}"];

test.each([
  ["extended", "longest", regexes(quantifiers, ["^", "$", "\\b", "\\B", "\\<", "\\>"], ["("])],
  [
    "perl",
    "first",
    regexes(
      [...quantifiers, "*?", "+?", "??"],
      ["^", "$", "\\b", "(?=a)", "(?<!b)", "(.)\\1"],
      ["(", "(", "(?:", "(?>"],
    ),
  ],
])("in the %s dialect every engine agrees with plain backtracking", (dialect, goal, sources) => {
  const property = fc.property(sources, texts, fc.boolean(), (source, samples, multiline) => {
    const regex = compileRegex(source, { dialect, multiline });
    const { tree, groupCount } = parseRegex([source], { dialect, multiline });
    const automata = new Automata(tree, { groupCount, posix: goal === "longest" });
    for (const text of samples) {
      const from = text.startsWith("a") ? 1 : 0;
      const slots = automata.backtrack(text, budget, (engine) =>
        engine.search(from, goal) ? engine.slots : undefined,
      );
      const indexes = Array.from({ length: groupCount + 1 }, (_, index) => index);
      const expected = slots && indexes.map((n) => (slots[2 * n] < 0 ? undefined : slots.slice(2 * n, 2 * n + 2)));
      const match = regex.exec(text, from, budget);
      expect(match && indexes.map((index) => match.span(index))).toEqual(expected);
      if (from === 0) expect(regex.test(text, budget)).toBe(slots !== undefined);
      if (slots) expect(regex.skipLines(`${text}\0`, 0, "\0", budget)).toBe(0);
      if (slots) expect(regex.mayMatchIn(encode(text), budget)).toBe(true);
      if (!automata.regular) continue;
      const end = automata.searchEnd(text, from, true, budget);
      expect(end < 0 ? undefined : automata.startFrom(text, end, from, true, budget)).toBe(slots?.[0]);
      const endIsExact = goal === "longest" || !new Program(tree, { groupCount, posix: false }).dependsOnHistory;
      if (slots && endIsExact) expect(end).toBe(slots[1]);
    }
  });
  fc.assert(property, settings);
});

test("a run of ASCII is found in bytes exactly where it is found in text", () => {
  const runs = fc.array(fc.constantFrom("a", "b", "[ab]", "[abc]", "[abc]"), { minLength: 5, maxLength: 7 });
  const samples = joined(fc.constantFrom(..."aaabbbABcé"), 24);
  const property = fc.property(runs, samples, fc.boolean(), (run, text, ignoreCase) => {
    const regex = compileRegex(run.join(""), { dialect: "extended", ignoreCase });
    expect(regex.mayMatchIn(encode(text), budget)).toBe(regex.test(text, budget));
  });
  fc.assert(property, settings);
});

test("every way of matching a glob agrees with trying each slice of the text", () => {
  const parts = ["a", "b", "ab", "*", "*", "*", "?", "[ab]", "*(a|bc)", "+(?b)", "!(a*)", "?(c)"];
  const property = fc.property(joined(fc.constantFrom(...parts), 5), texts, (pattern, samples) => {
    const glob = compileGlob(pattern, { extglob: true });
    const automata = new Automata(parseGlob(pattern, { extglob: true }), { groupCount: 0, posix: true });
    const matches = (text) => automata.backtrack(text, budget, (engine) => engine.matchAt(0, text.length));
    for (const text of samples) {
      const cuts = [...Array.from(text.matchAll(/./gsu), ({ index }) => index), text.length];
      const endsFrom = (start) => cuts.filter((end) => end >= start && matches(text.slice(start, end)));
      const ends = endsFrom(0);
      const starts = cuts.filter((start) => matches(text.slice(start)));
      const start = cuts.find((cut) => endsFrom(cut).length > 0);
      expect([
        glob.matches(text, budget),
        [glob.matchPrefix(text, false, budget), glob.matchPrefix(text, true, budget)],
        [glob.matchSuffix(text, true, budget), glob.matchSuffix(text, false, budget)],
        glob.search(text, 0, budget),
      ]).toEqual([
        matches(text),
        [ends[0] ?? -1, ends.at(-1) ?? -1],
        [starts[0] ?? -1, starts.at(-1) ?? -1],
        start === undefined ? undefined : { start, end: endsFrom(start).at(-1) },
      ]);
    }
  });
  fc.assert(property, { ...settings, numRuns: 600 });
});
