import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findHarm } from "./harmless.ts";

const top = realpathSync(mkdtempSync(join(tmpdir(), "nacre-hook-")));
afterAll(() => rmSync(top, { recursive: true }));
const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url), "utf8");
const bash = (script, cwd) =>
  execFileSync("bash", ["-ec", script], { cwd, env: { PATH: process.env.PATH, HOME: top } });
bash(sample("project.sh"), top);
const project = join(top, "project");

/** One script to a line, with `⏎` for a line break. */
const scriptsIn = (name) =>
  sample(name)
    .split("\n")
    .filter((line) => line && !line.startsWith("# "))
    .map((line) => line.replaceAll("⏎", "\n"));
const harmOf = (script, setting) => findHarm(script, { project, cwd: project, ...setting });

test("what only reads the project is approved", async () => {
  const refusals = [];
  for (const script of scriptsIn("harmless.txt")) refusals.push([script, await harmOf(script)]);
  expect(refusals.filter(([, harm]) => harm)).toEqual([]);
});

test("nothing else is", async () => {
  const approved = [];
  for (const script of scriptsIn("doubtful.txt")) if (!(await harmOf(script))) approved.push(script);
  expect(approved).toEqual([]);
});

test("a policy narrows what is approved and never widens it", async () => {
  const rules = [
    { action: "ask", match: { kind: "cmd-name", name: "tac" } },
    { action: "deny", match: { kind: "path", access: "read", glob: "**/b.ts" } },
    ...["npm", "rm"].map((name) => ({ action: "allow", match: { kind: "cmd-name", name } })),
  ];
  const policy = { default: "allow", rules };
  for (const script of [
    "tac a.txt",
    "rg x src",
    "git show",
    "git diff -- src",
    "git diff -S --stat",
    "git grep -- a.txt",
    "git log -p --grep -- a.txt",
    "npm test",
    "rm a.txt",
  ])
    expect(await harmOf(script, { policy }), script).toBeDefined();
  expect(await harmOf("git show --stat; git diff -- a.txt", { policy })).toBeUndefined();
  expect(await harmOf("cat a.txt .env", { policy, unblock: [".env"] })).toBeUndefined();
  expect(await harmOf("echo", { cwd: top })).toMatch(/outside/);
  expect(await harmOf("cd ..", { cwd: `${project}/odd/up/project/src` })).toMatch(/link/);
});

test("git is not approved where it would show a secret that only history holds", async () => {
  const other = mkdtempSync(join(top, "other-"));
  const commit = "git add -A; git commit -qm";
  bash(
    `git init -q; mkdir d; echo x > d/.env; ${commit} 1; git mv d/.env d/a; ${commit} 2; echo y > b; ${commit} 3`,
    other,
  );
  const setting = { project: other, cwd: join(other, "d") };
  const showing = ["show HEAD~", "show HEAD~2 -- .", "log -p", "log -p -2 --oneline", "diff HEAD~2", "grep x HEAD~2"];
  for (const words of [...showing, "cat-file -p 587be6b4", "show 587be6b4", "log -p --grep -p 1"])
    expect(await harmOf(`git ${words}`, setting), words).toBeDefined();
  expect(await harmOf("git show; git log -p -n 1; git diff HEAD~; git grep x; git grep x a", setting)).toBeUndefined();
});

test.each([
  "git config core.fsmonitor ./a.txt",
  "git config diff.external ./a.txt",
  "git config filter.x.clean ./a.txt",
  "git config include.path ../a.txt",
  "git config core.worktree ../..",
  "touch .git/hooks/post-index-change",
  "git init -q inner; cd inner; git commit -qm x --allow-empty; git config core.fsmonitor x; cd ..; git add inner 2>&1",
])("git is not approved after: %s", async (change) => {
  const other = mkdtempSync(join(top, "other-"));
  const setting = { project: other, cwd: other };
  bash("git init -q", other);
  expect(await harmOf("git status", setting)).toBeUndefined();
  bash(change, other);
  expect(await harmOf("git status", setting)).toMatch(/names a program/);
});
