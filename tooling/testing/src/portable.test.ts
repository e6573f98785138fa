import { expect, test } from "vitest";
import { runCases, summarize } from "./portable.ts";

const text = "### right\necho a\n--- stdout\na\n--- status 0\n\n### wrong\nfalse\n--- status 0\n";

test("a wrong answer is reported with its place", async () => {
  const report = await runCases([{ path: "a.cases", text }]);
  expect(report.failures).toEqual([expect.stringContaining("FAIL a.cases:7 wrong")]);
  expect(summarize(report)).toEqual({ passed: false, line: "1 of 2 cases pass" });
});

test("a selection passes only if it holds a case", async () => {
  const passes = async (only) => summarize(await runCases([{ path: "a.cases", text }], { only })).passed;
  expect([await passes("right"), await passes("absent")]).toEqual([true, false]);
});
