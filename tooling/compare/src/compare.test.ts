import { expect, test } from "vitest";
import { findGaps, manualOf } from "./compare.ts";
import { generate } from "./generate.ts";
import { compareSession } from "./git/session.ts";
import { subjects } from "./subjects.ts";

test("a seed fixes the command lines, and avoided options stay out", async () => {
  const tail = subjects.find(({ name }) => name === "tail");
  const manual = await manualOf("tail");
  const lines = generate(tail, manual, 7, 200);
  expect(generate(tail, manual, 7, 200)).toEqual(lines);
  expect(generate(tail, manual, 8, 200)).not.toEqual(lines);
  expect(lines.join("\n")).toMatch(/--lines=/);
  expect(lines.join("\n")).not.toMatch(/ -f |--follow/);
});

test("gaps are the real tool's options that are unknown or refused", async () => {
  const help = "  -c   like -z\n  -j, --skip-bytes=N  skip\n  -Q N, --quaint=N  new\n      --traditional  old\n";
  expect(findGaps(await manualOf("od"), help)).toEqual({ unknown: ["-Q", "--quaint"], refused: ["--traditional"] });
});

test("a session that the two gits take in turns ends as real git's own does", async () => {
  expect(await compareSession(5, 20)).toBeUndefined();
});
