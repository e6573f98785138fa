import { Budget } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileRegex } from "./index.ts";

const textOf = (lengths) => fc.string({ unit: fc.constantFrom(..."abc é_🙂"), ...lengths });
/** They never match, and make a list long. */
const padding = Array.from({ length: 300 }, (_, index) => `#${index}#`);

test("a long list of texts finds what a short one does", () => {
  const modes = fc
    .tuple(fc.constantFrom({}, { wholeWord: true }, { wholeLine: true }), fc.constantFrom("fixed", "perl"))
    .map(([mode, dialect]) => ({ ...mode, dialect }));
  const texts = fc.array(textOf({ minLength: 1, maxLength: 5 }), { minLength: 2 });
  const agree = fc.property(texts, fc.array(textOf({ maxLength: 12 })), modes, (sources, lines, mode) => {
    const answers = [sources, [...sources, ...padding]].map((list) => {
      const regex = compileRegex(list, mode);
      return [...lines, sources[0]].map((line) => [
        regex.test(line, new Budget()),
        regex.exec(line, 0, new Budget())?.span(0),
      ]);
    });
    expect(answers[1]).toEqual(answers[0]);
  });
  fc.assert(agree, { seed: 23, numRuns: 150 });
});

test("a long list finds a text far into a long line", () => {
  const text = `${"x".repeat(2 ** 19 - 2)}#17#x`;
  expect(compileRegex(padding, { dialect: "basic" }).exec(text, 0, new Budget())?.span(0)).toEqual([
    2 ** 19 - 2,
    2 ** 19 + 2,
  ]);
});

test("groups keep their numbers on both sides of \\K", () => {
  const match = compileRegex("(a+)-\\K(b)(c)?", { dialect: "perl" }).exec("x aa-b", 0, new Budget());
  expect([0, 1, 2, 3].map((group) => match.group(group))).toEqual(["b", "aa", "b", undefined]);
  expect([0, 1, 2].map((group) => match.span(group))).toEqual([
    [5, 6],
    [2, 4],
    [5, 6],
  ]);
});
