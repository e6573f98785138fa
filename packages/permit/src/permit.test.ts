import { Budget } from "@x/kernel";
import { expect, test } from "vitest";
import { createGate } from "./index.ts";

const command = (name, origin = "utility") => ({ kind: "command", argv: [name], origin });
const file = (path, more) => ({ kind: "file", access: "read", operation: "open", path, ...more });
const named = (action, name) => ({ action, match: { kind: "cmd-name", name } });
const reading = (action, glob) => ({ action, match: { kind: "path", access: "read", glob } });
const judge = (rules, effect, fallback = "allow") =>
  createGate({ default: fallback, rules }).check(effect, { budget: new Budget(), site: { line: 3 } });

test("a denial names the command, the rule, the reason and the line", () => {
  expect(judge([{ ...named("deny", "rm"), reason: "keep it" }], command("rm"))).toEqual({
    effect: command("rm"),
    message: 'rm: refused by the rule "deny cmd-name rm": keep it',
    reason: "keep it",
    line: 3,
  });
});

test("the default binds utilities and programs, but not builtins or files", () => {
  const effects = [command("ls"), command("git", "program"), command("cd", "builtin"), file("/a")];
  expect(effects.map((effect) => judge([], effect, "deny") !== undefined)).toEqual([true, true, false, false]);
  expect(judge([named("allow", "ls")], command("ls"), "ask")).toBeUndefined();
});

test.each([
  ["a deny beats a narrower allow", [reading("deny", "/**"), reading("allow", "/a/b")], true],
  ["a narrower allow beats an ask", [reading("ask", "/a/**"), reading("allow", "/a/b")], false],
  ["a tie asks", [reading("ask", "/a/b"), reading("allow", "/a/b")], true],
])("%s, in either order", (_name, rules, refused) => {
  for (const order of [rules, rules.toReversed()]) expect(judge(order, file("/a/b")) !== undefined).toBe(refused);
});

test.each([
  ["/a/**", "/a", true],
  ["/a/**", "/a/.b/c\nd", true],
  ["/a/**", "/ab", false],
  ["/a/*", "/a/b/c", false],
  ["**/*.env", "/a/b/.env", true],
  ["/a/**/?.key", "/a/b/c/é.key", true],
  ["/*a*a*a*a*a*a*b", `/${"a".repeat(250)}`, false],
])("%s against %s", (glob, path, refused) => {
  expect(judge([reading("deny", glob)], file(path)) !== undefined).toBe(refused);
});

test("a rule binds one kind of access, and reaches up to a directory that is moved", () => {
  const rules = [reading("deny", "/a/b/**")];
  expect(judge(rules, file("/a/b/c", { access: "write" }))).toBeUndefined();
  expect(judge(rules, file("/a"))).toBeUndefined();
  expect(judge(rules, file("/a", { subtree: true }))).toBeDefined();
  expect(judge(rules, file("/a/c", { subtree: true }))).toBeUndefined();
});

test.each([
  [{ action: "deny", match: { kind: "regex" } }, "permit.rules[0].match.kind"],
  [named("forbid", "rm"), "permit.rules[0].action"],
  [named("deny", "/bin/rm"), "permit.rules[0].match.name"],
  [reading("deny", "secrets/**"), "permit.rules[0].match.glob"],
  [reading("deny", "/{a,b}"), "permit.rules[0].match.glob"],
  [reading("deny", "/a/../b"), "permit.rules[0].match.glob"],
])("a rule that could never match is an error: %j", (rule, field) => {
  expect(() => judge([rule], file("/"))).toThrow(field);
});
