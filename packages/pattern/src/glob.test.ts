import { Budget, defaultLimits } from "@x/kernel";
import { expect, test } from "vitest";
import { compileGlob, escapeGlob, hasGlobSyntax, unescapeGlob } from "./index.ts";

const extglob = { extglob: true };
const pathname = { pathname: true };

test.each([
  ["*.ts", {}, [".ts", "a/b.ts"], ["a.tsx"]],
  ["a*a", {}, ["aa", "aba"], ["a"]],
  ["?", {}, ["😀", "\n", "\udcff"], ["", "ab"]],
  ["[]a-c-]", {}, ["]", "b", "-"], ["d"]],
  ["[![:digit:]\\]]", {}, ["a"], ["1", "]"]],
  ["[a", {}, ["[a"], ["a"]],
  ["[z-a]", {}, [], ["a", "z"]],
  ["\\*\\", {}, ["*\\"], ["a\\"]],
  ["[a-c]É", { ignoreCase: true }, ["Bé"], ["dé"]],
  ["+(a)", {}, ["+(a)"], ["a"]],
  ["+(a|bc)?(d)", extglob, ["abca", "ad"], ["", "d"]],
  ["@(a(b|c))", extglob, ["a(b|c)"], ["ab"]],
  ["!(*.ts|*.js)", extglob, ["a.c", ""], ["a.ts"]],
  ["a!(b)*", extglob, ["ab"], ["b"]],
  ["!(!(a))", extglob, ["a"], ["aa"]],
  ["src/*[!a]?", pathname, ["src/bb"], ["src/a/b", "src/b/"]],
  ["a/**/b", pathname, ["a/b", "a/x/y/b"], ["a/xb"]],
  ["**/a/**", pathname, ["a/b/c", "/x/a/"], ["a", "xa/b"]],
])("%s with %o", (pattern, options, accepted, rejected) => {
  const glob = compileGlob(pattern, options);
  expect([...accepted, ...rejected].filter((text) => glob.matches(text, new Budget()))).toEqual(accepted);
});

test("finds long pieces that nearly occur everywhere", () => {
  const run = "a".repeat(5000);
  const text = `${run.repeat(9)}b${run.repeat(9)}`;
  expect(compileGlob(`*${run}b${run}`).matchPrefix(text, false, new Budget())).toBe(50_001);
  expect(compileGlob(`${run}b${run}*`).matchSuffix(text, false, new Budget())).toBe(40_000);
  expect(compileGlob(`*${run}c*`).matches(text, new Budget())).toBe(false);
});

test("quoting", () => {
  const text = "!(a|b)*[^c-d]?\\";
  expect(compileGlob(escapeGlob(text), extglob).matches(text, new Budget())).toBe(true);
  expect(unescapeGlob(escapeGlob(text))).toBe(text);
  const patterns = [escapeGlob(text), "[", "[a]", "a?", "@(a)"];
  expect(patterns.filter((pattern) => hasGlobSyntax(pattern, false))).toEqual(["[a]", "a?"]);
  expect(hasGlobSyntax("@(a)", true)).toBe(true);
});

test.each(["+(+(a)|*(aa))b", "*a*a*a*a*a*b", "*a?*a?*a?*b"])("%s takes linear time", (pattern) => {
  const budget = new Budget({ ...defaultLimits, maxSteps: 20_000 });
  expect(compileGlob(pattern, extglob).search("a".repeat(50_000), 0, budget)).toBeUndefined();
});
