import { Budget } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toJSONSchema } from "zod/mini";
import { defaultRules, Permit } from "./index.ts";
import { makeSchemas } from "./policy/schema.ts";

const command = (text, origin = "program") => ({ kind: "command", argv: text.split(" "), origin });
const file = (path, more) => ({ kind: "file", access: "read", operation: "open", path, ...more });
const request = (url, method = "GET") => ({ kind: "request", method, url });
const rule = (action, kind, fields) => ({ action, match: { kind, ...fields } });
const named = (action, name) => rule(action, "cmd-name", { name });
const reading = (action, glob) => rule(action, "path", { access: "read", glob });
const decide = (policy, effect) => new Permit(policy).judge(effect, { budget: new Budget(), site: undefined }).action;
const judge = (rules, effect, fallback = "allow") => decide({ default: fallback, rules }, effect);

test("the default binds utilities and programs, but not builtins, files or requests", () => {
  const effects = [
    command("ls", "utility"),
    command("git"),
    command("cd", "builtin"),
    file("/a"),
    request("https://a.test/"),
  ];
  expect(effects.map((effect) => judge([], effect, "deny"))).toEqual(["deny", "deny", "allow", "allow", "allow"]);
});

test.each([
  ["a deny beats a narrower allow", [reading("deny", "/**"), reading("allow", "/a/b")], file("/a/b"), "deny"],
  [
    "a narrower allow beats an ask",
    [named("ask", "git"), rule("allow", "argv-vec", { vec: ["git", "status"] })],
    command("git status -s"),
    "allow",
  ],
  [
    "a narrower ask beats an allow",
    [named("allow", "git"), rule("ask", "argv-vec", { vec: ["git", "push"] })],
    command("git push"),
    "ask",
  ],
  ["a tie asks", [reading("ask", "/a/b"), reading("allow", "/a/b")], file("/a/b"), "ask"],
])("%s, in either order", (_name, rules, effect, action) => {
  for (const order of [rules, rules.toReversed()]) expect(judge(order, effect)).toBe(action);
});

test("a later ruleset overrides an earlier one only where it matches", () => {
  const policy = {
    default: "ask",
    rulesets: [defaultRules, [rule("allow", "argv-vec", { vec: ["rm", "-r", "out"] })]],
  };
  expect(["rm -r out", "rm -r src"].map((text) => decide(policy, command(text, "utility")))).toEqual(["allow", "deny"]);
});

test.each([
  ["argv-shape", { shape: ["cp", "*", "b", "**"] }, ["cp a b", "cp a b -f"], ["cp b", "cp a c b"]],
  ["argv-shape", { shape: ["**", "x", "**", "y"] }, ["a x y y", "x y"], ["a y x"]],
  ["argv-glob", { glob: "touch *.lock" }, ["touch a/b.lock"], ["touch a.locks"]],
  [
    "argv-flags",
    { head: ["git", "push"], anyOf: ["-f", "--force"] },
    ["git push o -vf", "git -C d push --forc", "git push -o -- -f"],
    ["git push -- -f", "git log push -f", "git push --follow-tags"],
  ],
  ["argv-flags", { head: ["x"], allOf: ["-a", "-long"] }, ["x -long -ba"], ["x -a", "x -long"]],
])("%s %j", (kind, fields, matching, others) => {
  const actions = [...matching, ...others].map((text) => judge([rule("deny", kind, fields)], command(text)));
  expect(actions).toEqual([...matching.map(() => "deny"), ...others.map(() => "allow")]);
});

test.each([
  ["/a/**", "/a", "deny"],
  ["/a/**", "/a/.b/c\nd", "deny"],
  ["/a/**", "/ab", "allow"],
  ["/a/*", "/a/b/c", "allow"],
  ["**/*.env", "/a/b/.env", "deny"],
  ["**/[*a]b", "/x/ab", "deny"],
  ["/a/**/?.key", "/a/b/c/é.key", "deny"],
  ["/*a*a*a*a*a*a*b", `/${"a".repeat(250)}`, "allow"],
])("%s against %s", (glob, path, action) => {
  expect(judge([reading("deny", glob)], file(path))).toBe(action);
});

test.each([
  [request("https://a.test/admin/x"), "deny"],
  [request("https://A.test.:443//%61dmin"), "deny"],
  [request("https://a.test/administration"), "allow"],
  [request("https://a.test.b.test/admin"), "allow"],
  [request("https://a.test/admin", "HEAD"), "allow"],
])("a URL rule against %j", (effect, action) => {
  expect(judge([rule("deny", "url", { prefix: "https://a.test/admin", methods: ["get"] })], effect)).toBe(action);
});

test("a variable that injects code needs a rule", () => {
  const effect = { kind: "env", name: "PYTHONPATH", program: "python3", injectsCode: true };
  expect([judge([], effect), judge([rule("allow", "env", { name: "PYTHON*" })], effect)]).toEqual(["deny", "allow"]);
});

test.each([
  [rule("deny", "regex"), "permit.rules[0].match.kind"],
  [named("forbid", "rm"), "permit.rules[0].action"],
  [named("deny", "/bin/rm"), "permit.rules[0].match.name"],
  [rule("deny", "argv-vec", { vec: ["git push"] }), "permit.rules[0].match.vec"],
  [rule("deny", "argv-flags", { head: ["rm"], anyOf: ["r"] }), "permit.rules[0].match.anyOf[0]"],
  [rule("deny", "url", { prefix: "a.test" }), "permit.rules[0].match.prefix"],
  [reading("deny", "secrets/**"), "permit.rules[0].match.glob"],
  [reading("deny", "/{a,b}"), "permit.rules[0].match.glob"],
  [reading("deny", "/a/../b"), "permit.rules[0].match.glob"],
])("a rule that could never match is an error: %j", (wrong, field) => {
  expect(() => judge([wrong], file("/"))).toThrow(field);
});

test("the published JSON Schema is the one that policies are checked by", async () => {
  const schema = toJSONSchema(makeSchemas().policy, { unrepresentable: "any", reused: "ref" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../policy.schema.json");
});

test("a restrictive ruleset tightens, and never loosens", () => {
  const status = rule("allow", "argv-vec", { vec: ["git", "status"] });
  const trusted = [named("deny", "curl"), named("deny", "ssh"), named("allow", "git"), named("allow", "npm")];
  const rules = [
    named("ask", "curl"),
    named("allow", "ssh"),
    named("ask", "git"),
    status,
    named("deny", "npm"),
    named("ask", "go"),
  ];
  const policy = { default: "deny", rulesets: [trusted, { rules, restrictive: true }] };
  const verdicts = ["curl", "ssh", "git push", "git status", "npm", "go"].map((text) => decide(policy, command(text)));
  expect(verdicts).toEqual(["deny", "deny", "ask", "allow", "deny", "deny"]);
});

test.each([
  ["* --force*", "git push --force-with-lease", "git push --for ce"],
  ["*a.b* c", "x a.b c", "x aXb c"],
  ["x [ab]long", "x along", "x clong"],
  ["* a\\*b", "x a*b", "x ab"],
  ["*", "x", undefined],
])("the glob %s is not ruled out by its clue", (glob, matching, other) => {
  const rules = [rule("deny", "argv-glob", { glob }), rule("deny", "argv-shape", { shape: ["*", "(", "**"] })];
  expect(judge(rules, command(matching))).toBe("deny");
  expect(judge(rules, command("y ( z"))).toBe("deny");
  if (other) expect(judge(rules, command(other))).toBe("allow");
});

test("names that are said to be judged alike are, and so is a new name under each", () => {
  const names = fc.array(fc.constantFrom("a", "ab", "b.key", ".Git", "c"), { minLength: 1, maxLength: 3 });
  const steps = fc.array(fc.constantFrom("a", "a*", "*.key", ".[gG]it", "*", "**", "?"), {
    minLength: 1,
    maxLength: 4,
  });
  const rules = fc
    .array(steps, { maxLength: 3 })
    .map((globs) => globs.map((glob) => reading("deny", `/${glob.join("/")}`)));
  let alike = 0;
  const holds = (rules, way, listed) => {
    const directory = `/${way.join("/")}`;
    if (!new Permit({ default: "allow", rules }).judgesAlike(directory, listed, { budget: new Budget() })) return true;
    alike++;
    const paths = listed.flatMap((name) => [`${directory}/${name}`, `${directory}/${name}/new`]);
    return new Set(paths.map((path) => judge(rules, file(path)))).size === 1;
  };
  fc.assert(fc.property(rules, names, names, holds), { seed: 1, numRuns: 1500 });
  expect(alike).toBeGreaterThan(300);
});
