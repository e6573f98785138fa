import { expect, test } from "vitest";
import { Comparison } from "./comparison.ts";
import { markdownTable } from "./report.ts";

const timing = (name, ms, stdout = "x") => ({ name, ms, stdout });

test("the mean is geometric, and the extremes are named", () => {
  const speeds = Comparison.of([timing("a", 1), timing("b", 4)], [timing("a", 8), timing("b", 2)]);
  expect(speeds.describe("lowest")).toBe("mean 2×; lowest 0.5× (b)");
  expect(speeds.describe("highest")).toBe("mean 2×; highest 8× (a)");
});

test("a workload earns no ratio with another answer, or with none", () => {
  const speeds = Comparison.of(
    [timing("right", 1), timing("wrong", 1), timing("silent", 1, "")],
    [timing("right", 3), timing("wrong", 90, "y"), timing("silent", 90, "")],
  );
  expect(speeds.describe("lowest")).toBe("mean 3×; lowest 3× (right); output differs in wrong, silent");
});

test("a pipeline stays in its cell", () => {
  expect(markdownTable([["Command"], ["a | b"]])).toBe("| Command |\n| ------- |\n| a \\| b  |\n");
});
