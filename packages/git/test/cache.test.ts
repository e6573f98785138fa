import { readFileSync } from "node:fs";
import { MountedFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell, type ShellOptions } from "@x/shell";
import { describe, expect, test } from "vitest";
import { Memory } from "../src/cache/memory.ts";
import { Pool } from "../src/cache/pool.ts";
import { git } from "../src/index.ts";
import { plainlyDiffer } from "../src/internal.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const mount = (directory: string) =>
  new MountedFileSystem({ "/project": new DiskFileSystem(directory, { writable: true }) });
const shellOn = (directory: string, options: ShellOptions = {}) =>
  createShell({ fs: mount(directory), cwd: "/project", env, commands: [git], ...options });
const looking = `git status -s; git diff HEAD; git diff --cached --stat; git log --oneline --decorate --stat
  git log --oneline -- src; git log --oneline -S 5; git grep -c e HEAD`;
const commitLoosely = "echo loose >> src/main.c; git commit -qam Loose";

describe.skipIf(lacksGit)("what a shell keeps", () => {
  test.each([
    ["at the default limit", {}],
    ["when little of it fits", { maxMemoryBytes: 60_000 }],
  ])("is never stale, %s", async (_, limits) => {
    const directory = makeDirectory();
    const shell = shellOn(directory, { limits });
    const changes = [
      "sleep 0.06",
      "cp -p numbers ../numbers; sed s/9/8/ ../numbers > numbers; touch -r ../numbers numbers",
      "touch numbers; git add numbers",
      commitLoosely,
      "git commit -q --amend -m Amended; git tag later",
      "git repack -q",
      "git rm -rq src; echo file > src; git add src",
      "git reset -q --hard HEAD~2; git reflog expire --expire=now --all; git gc -q --prune=now",
      "mv .git ../old; git init -q; git add src; git commit -qm Anew; rm -rf ../old",
    ];
    for (const change of changes) {
      bash(directory, change);
      const { stdout } = await shellOn(directory).run(looking);
      expect(await shell.run(looking), change).toMatchObject({ stdout, stderr: "" });
    }
  });

  test("does not bring back an object that was removed", async () => {
    const directory = makeDirectory();
    const shell = shellOn(directory);
    const tree = bash(directory, `${commitLoosely}; git rev-parse HEAD:src`).stdout.trim();
    expect((await shell.run("git grep -l loose HEAD")).stdout).toBe("HEAD:src/main.c\n");
    bash(directory, `rm .git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`);
    expect(await shell.run("git grep -l loose HEAD")).toMatchObject({ stderr: `fatal: bad object ${tree}\n` });
  });

  test.each([
    ["a pack", "**/*.pack", "git log -1 v1"],
    ["a pack's index", "**/*.idx", "git log -1 v1"],
    ["a loose commit", "**/objects/??/*", "git log -1"],
    ["a loose blob", "**/objects/??/*", "git show :src/main.c"],
    ["the index", "**/.git/index", "git ls-files"],
  ])("is of no use once %s may not be read", async (_, glob, script) => {
    const directory = makeDirectory();
    bash(directory, commitLoosely);
    let answer: "allow-once" | "deny-once" = "allow-once";
    const rules = [{ action: "ask", match: { kind: "path", access: "read", glob } }] as const;
    const shell = shellOn(directory, { permit: { default: "allow", rules, prompter: () => answer } });
    expect(await shell.run(script)).toMatchObject({ exitCode: 0, stdout: bash(directory, script).stdout });
    answer = "deny-once";
    expect(await shell.run(script)).toMatchObject({ exitCode: 128, stdout: "" });
  });

  test("is its own, and gives way to what a script holds", async () => {
    const measure = {
      name: "kept",
      *run(process) {
        if (process.argv[1]) process.hold(process.budget.limits.maxMemoryBytes - Number(process.argv[1]));
        process.budget.charge(10_000);
        yield* process.stdout.write(`${process.cache(Memory).shrink(Infinity)}`);
        return 0;
      },
    };
    const fs = mount(makeDirectory());
    const [one, other] = [0, 1].map(() => createShell({ fs, cwd: "/project", commands: [git, measure] }));
    const kept = async (shell, free = "") => Number((await shell.run(`kept ${free}`)).stdout);
    await one.run(looking);
    expect(await kept(other)).toBe(0);
    expect(await kept(one)).toBeGreaterThan(20_000);
    expect(await kept(one, "10000")).toBeLessThanOrEqual(10_000);
  });

  test("the trees that the index records stay true as it changes", async () => {
    const directory = makeDirectory();
    const shell = shellOn(directory);
    const changes = [
      "mkdir -p src/a/b; echo 1 > src/a/b/c; git add .",
      "git rm -rq --cached docs",
      "rm -r src/a; echo file > src/a; git add src/a",
      "rm src/longer; mkdir src/longer; echo 2 > src/longer/x; git add src/longer/x",
      "git mv src/main.c docs",
    ];
    for (const change of changes) {
      bash(directory, "git write-tree");
      expect(await shell.run(change)).toMatchObject({ exitCode: 0 });
      const anew = "git ls-files -s | (export GIT_INDEX_FILE=.git/new; git update-index --index-info; git write-tree)";
      const { stdout } = bash(directory, `grep -c TREE .git/index; ${anew}; rm .git/new; git write-tree`);
      expect(stdout).toMatch(/^1\n(\w{40}\n)\1$/);
    }
  });

  test.each([
    ["touch -d yesterday numbers; git update-index -q --refresh", false],
    ["git update-index --index-version 4", false],
    ["echo more >> src/main.c; git add .", true],
    ["git update-index --chmod=-x src/main.c", true],
    ["git update-index --skip-worktree numbers", true],
    ["git mv src/main.c src/main.d", true],
    ["git rm -q numbers", true],
  ])("after %s, that the index plainly differs is %s", (change, differs) => {
    const directory = makeDirectory();
    const before = readFileSync(`${directory}/.git/index`);
    bash(directory, change);
    const after = readFileSync(`${directory}/.git/index`);
    expect([after.equals(before), plainlyDiffer(before, after)]).toEqual([false, differs]);
  });

  test("a pack's offsets may stand in the table of long ones", async () => {
    const directory = makeDirectory();
    const rewrite = "cd .git/objects/pack; rm *.idx; git index-pack --index-version=2,600 *.pack";
    expect(bash(directory, rewrite).status).toBe(0);
    expect((await shellOn(directory).run("git log -p")).stdout).toBe(bash(directory, "git log -p").stdout);
  });
});

test("a pool stays within its capacity, and keeps what is in use", () => {
  const pool = new Pool();
  pool.capacity = 10_000;
  const table = pool.table<number, string>("words");
  for (let key = 0; key < 100; key++) {
    table.set(key, `word ${key}`, 900);
    expect(table.get(0)).toBe("word 0");
    expect(pool.size).toBeLessThanOrEqual(10_000);
  }
  table.set(100, "huge", 9000);
  expect([1, 99, 100].map((key) => pool.table("words").get(key))).toEqual([undefined, "word 99", undefined]);
});
