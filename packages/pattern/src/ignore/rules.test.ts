import { Budget } from "@x/kernel";
import { expect, test } from "vitest";
import { IgnoreRule } from "./rules.ts";

function matches(dialect, line, path) {
  const start = path.lastIndexOf("/") + 1;
  return IgnoreRule.parse(line, { dialect }).matches(path.slice(0, start), path.slice(start), false, new Budget());
}

test.each([
  ["{**/*.ts,**/*.js}", "top.ts", true],
  ["{**/*.ts,**/*.js}", "lib/y/c.js", true],
  ["{src/**,lib/**}", "src/x/b.ts", true],
  ["{src/**,lib/**}", "lib/y/c.js", true],
  ["src/{**,x}", "src/x/b.ts", false],
  ["{src/,lib/}**", "src/x/b.ts", false],
  ["a,**/b.ts", "a,/x/b.ts", false],
])("ripgrep's %s on %s is %s", (line, path, expected) => expect(matches("ripgrep", line, path)).toBe(expected));

test("ripgrep refuses a last backslash", () => {
  expect(() => IgnoreRule.parse("d\\", { dialect: "ripgrep" })).toThrow("dangling");
});

test.each([
  ["a[bc", "a[bc", false],
  ["a[]", "a[]", false],
  ["a[]]", "a]", true],
  ["a\\[bc", "a[bc", true],
  ["[![:nope:]]", "a", false],
  ["[[:alpha:]]", "a", true],
  ["d\\", "d\\", false],
  ["foo\\\\ ", "foo\\", true],
  ["foo\\  ", "foo ", true],
])("git's %j on %j is %s", (line, path, expected) => expect(matches("git", line, path)).toBe(expected));
