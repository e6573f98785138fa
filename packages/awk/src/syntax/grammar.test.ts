import { Budget, runTaskSync } from "@x/kernel";
import { expect, test } from "vitest";
import { Grammar, parseProgram } from "./grammar.ts";
import { ProgramError } from "./tree.ts";

const seeds = [
  'function f(a, b) { return a[b] ^ -2 } /x[/]/, NR > 2 { print $1, f(x, 1) > "out"; next }',
  'BEGIN { while (("ls" | getline line) > 0) if ((1, 2) in a) delete a[1]; else printf("%d", $++n) | "sort" }',
  'END { for (k in a) switch (k) { case -1: break\n default: do x = y ? "a" z : sub(/b/, "c"); while (!x--) } }',
];

test("the grammar passes chevrotain's checks", () => {
  expect(() => new Grammar({ validate: true })).not.toThrow();
});

test("a mutated program is a program or a syntax error", () => {
  let state = 5;
  const below = (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  const outcomes = { programs: 0, errors: 0 };
  for (const seed of seeds) expect(runTaskSync(parseProgram(seed, new Budget())).rules).toHaveLength(1);
  for (let round = 0; round < 1500; round++) {
    let source = seeds[below(seeds.length)];
    for (let edits = 1 + below(3); edits > 0; edits--) {
      const [at, donor, from] = [below(source.length + 1), seeds[below(seeds.length)], below(90)];
      source = source.slice(0, at) + donor.slice(from, from + below(6)) + source.slice(at + below(6));
    }
    try {
      runTaskSync(parseProgram(source, new Budget()));
      outcomes.programs++;
    } catch (error) {
      expect(error, source).toBeInstanceOf(ProgramError);
      expect(error.at, source).toBeLessThanOrEqual(source.length);
      outcomes.errors++;
    }
  }
  expect(Math.min(outcomes.programs, outcomes.errors)).toBeGreaterThan(50);
});
