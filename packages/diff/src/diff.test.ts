import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Budget, defaultLimits, encode, runTaskSync } from "@x/kernel";
import { expect, onTestFinished, test } from "vitest";
import { diffLines, EncodedLines, splitLines, unifiedDiff } from "./index.ts";

let seed = 1;
function random(below) {
  seed = (seed * 48271) % 2147483647;
  return seed % below;
}

const lines = (count, kinds) => Array.from({ length: count }, () => (random(5) ? `${random(kinds)}\n` : "\n"));

test("chooses the hunks that GNU diff chooses", () => {
  const directory = mkdtempSync(join(tmpdir(), "diff-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (let round = 0; round < 200; round++) {
    const kinds = [2, 6, 40, 5000][round % 4];
    const before = lines(random(round < 100 ? 20 : 400), kinds);
    const after = [...before];
    for (let edits = random(8); edits > 0; edits--) {
      after.splice(random(after.length + 1), random(round % 30 || 1), ...lines(random(round % 40 || 1), kinds));
    }
    const texts = [before, after].map((side) => side.join("") + (random(6) ? "" : "end"));
    const context = random(4);
    writeFileSync(join(directory, "a"), texts[0]);
    writeFileSync(join(directory, "b"), texts[1]);
    const real = spawnSync("diff", [`-U${context}`, "a", "b"], { cwd: directory, encoding: "utf8" });
    const ours = runTaskSync(unifiedDiff(texts[0], texts[1], new Budget(), context));
    expect(ours, `round ${round}`).toBe(real.stdout.replace(/^.*\n.*\n/, ""));
    const changesBy = (split) => runTaskSync(diffLines(...texts.map(split), new Budget(), { horizon: context }));
    expect(changesBy((text) => new EncodedLines(encode(text)))).toEqual(changesBy(splitLines));
  }
}, 30_000);

test.each(["", "\n", "a", "é\n\n\udcff😀\nend"])("the encoded lines of %j read as its text does", (text) => {
  const [encoded, plain] = [new EncodedLines(encode(text)), splitLines(text)];
  expect(encoded.length).toBe(plain.length);
  for (let index = -6; index < 6; index++) expect(encoded.at(index)).toBe(plain.at(index));
  for (let start = 0; start < 6; start++)
    expect(encoded.slice(start, start + 2)).toEqual(plain.slice(start, start + 2));
});

test("a search that gives up still turns one side into the other", () => {
  const before = lines(9000, 3000);
  const after = lines(9000, 3000);
  const result = [...before];
  for (const change of runTaskSync(diffLines(before, after, new Budget())).reverse()) {
    const added = after.slice(change.afterStart, change.afterEnd);
    result.splice(change.beforeStart, change.beforeEnd - change.beforeStart, ...added);
  }
  expect(result).toEqual(after);
});

test("the search pays into the budget", () => {
  const budget = new Budget({ ...defaultLimits, maxSteps: 50_000 });
  expect(() => runTaskSync(diffLines(lines(5000, 500), lines(5000, 500), budget))).toThrow();
  expect(budget.stopped?.limit).toBe("maxSteps");
});
