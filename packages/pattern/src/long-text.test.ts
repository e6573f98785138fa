import { Budget, isTask, patiently, runTaskSync } from "@x/kernel";
import { expect, test } from "vitest";
import { compileGlob, compileRegex, PatternError, substitute } from "./index.ts";

/** A budget whose slice is always over. */
const hurried = () => new Budget(undefined, { sliceIsOver: () => true });

/** The result, which must have taken several turns. */
function inTurns(compute) {
  const budget = hurried();
  const task = patiently(budget, compute, budget);
  expect(isTask(task)).toBe(true);
  let turns = 0;
  let step = task.next();
  for (; !step.done; step = task.next()) turns++;
  expect(turns).toBeGreaterThan(2);
  return step.value;
}

const text = `${"ab😀 ".repeat(100_000)}xy1z`;

test.each([
  ["extended", "[w-y]+[0-9]z$"],
  ["extended", "(.*)([0-9])z"],
  ["extended", "(ab😀 )+(x)"],
  ["perl", "(?<=y)(\\d)\\1?"],
  ["perl", "(.*?)(y)"],
])("a %s match of %s gives way, and finds what RegExp finds", (dialect, source) => {
  const regex = compileRegex(source, { dialect });
  const spans = inTurns((budget) => {
    const match = regex.exec(text, 0, budget);
    return Array.from({ length: regex.groupCount + 1 }, (_, group) => match.span(group));
  });
  expect(spans).toEqual([...new RegExp(source, "du").exec(text).indices]);
});

test("a glob gives way from either end", () => {
  expect(inTurns((budget) => compileGlob("*[0-9]").matchPrefix(text, false, budget))).toBe(text.length - 1);
  expect(inTurns((budget) => compileGlob("[ab]*").matchSuffix(text, true, budget))).toBe(0);
});

test("two passes of one automaton can take turns", () => {
  const regex = compileRegex("^(aa|b😀 )*$", { dialect: "extended" });
  const passes = ["a".repeat(400_000), "a".repeat(400_001)].map((subject) => {
    const budget = hurried();
    return patiently(budget, () => regex.test(subject, budget));
  });
  for (const pass of [...passes, ...passes]) pass.next();
  expect(passes.map(runTaskSync)).toEqual([true, false]);
});

test("a substitution gives way", () => {
  const regex = compileRegex("b", { dialect: "basic" });
  const substitution = { find: regex.exec.bind(regex), replace: () => "<>", occurrence: 1, global: true };
  const { text: changed, count } = inTurns((budget) => substitute(text, substitution, budget));
  expect([changed === text.replaceAll("b", "<>"), count]).toEqual([true, 100_000]);
});

test("only plain text may be a huge pattern", () => {
  const budget = new Budget();
  const plain = "abc".repeat(200_000);
  expect(compileRegex(`${plain}\\.`, { dialect: "extended" }).exec(`x${plain}.`, 0, budget).start).toBe(1);
  expect(compileGlob(`*${plain}\\?*`).matches(`x${plain}?y`, budget)).toBe(true);
  expect(() => compileRegex(`${plain}.`, { dialect: "extended" })).toThrow(PatternError);
  expect(() => compileGlob(`${plain}?`)).toThrow(PatternError);
});
