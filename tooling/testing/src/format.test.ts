import { decode } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCases, printCases, scriptOf } from "./format.ts";

test("reads a preamble, a recorded case, an own case and an unrecorded one", () => {
  const file = parseCases(
    "x=1\n\n### a\necho $x\n--- stdout\n1\n--- status 0\n\n### b [nacre]\nno\n--- status 2\n### c\n--- a/file\n\n",
  );
  expect(file.cases).toEqual([
    { name: "a", line: 3, own: false, script: "echo $x\n", answer: { stdout: "1\n", stderr: "", status: 0 } },
    { name: "b", line: 9, own: true, script: "no\n", answer: { stdout: "", stderr: "", status: 2 } },
    { name: "c", line: 12, own: false, script: "--- a/file\n", answer: undefined },
  ]);
  expect(scriptOf(file, file.cases[0])).toBe("x=1\necho $x\n");
});

test("names the line of a malformed answer", () => {
  expect(() => parseCases("### a\n:\n--- stdout\nx\n")).toThrow(/line 3: .*status/);
  expect(() => parseCases("### a\n:\n--- status 0\necho\n")).toThrow(/line 4/);
});

test("any output survives printing and parsing", () => {
  const piece = fc.oneof(
    fc.uint8Array().map(decode),
    fc.constantFrom("\n", "### a", "--- stdout", "--- status 1", "\\", "\\x41", "é", " "),
  );
  const output = fc.array(piece).map((pieces) => pieces.join("\n"));
  const property = fc.property(output, output, (stdout, stderr) => {
    const testCase = { name: "a", line: 1, own: false, script: ":\n", answer: { stdout, stderr, status: 3 } };
    const text = printCases({ preamble: "", cases: [testCase] });
    expect(parseCases(Buffer.from(text).toString()).cases).toEqual([testCase]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
