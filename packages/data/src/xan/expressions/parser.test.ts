import { Budget } from "@x/kernel";
import { Failure } from "@x/utility";
import { expect, test } from "vitest";
import { parseClauses } from "./parser.ts";

const seed = 'if(a.len() >= 1_0, -b[1:] ++ "x\\n", c not in [1, 2.5]) as "n", d | replace(_, /e+/i, \'f\') || !g';

test("a mutated expression is an expression or a syntax error", () => {
  let state = 5;
  const below = (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
  expect(parseClauses(seed, new Budget())).toHaveLength(2);
  for (let round = 0; round < 2000; round++) {
    const [at, from] = [below(seed.length), below(seed.length)];
    const source = seed.slice(0, at) + seed.slice(from, from + below(6)) + seed.slice(at + below(6));
    try {
      parseClauses(source, new Budget());
    } catch (error) {
      expect(error, source).toBeInstanceOf(Failure);
      expect(error.message).toMatch(/^syntax error at character \d+/);
    }
  }
});
