import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { createShell, type ShellOptions } from "@x/shell";
import { describe, expect, test } from "vitest";
import { git } from "../src/index.ts";
import { bash, env, lacksGit, useDirectories } from "./real-git.ts";

const makeDirectory = useDirectories();
const shellOn = (fs, options: ShellOptions = {}) =>
  createShell({ fs: new MountedFileSystem({ "/project": fs }), cwd: "/project", env, commands: [git], ...options });
const overlayOn = (directory: string, options?: ShellOptions) =>
  shellOn(new OverlayFileSystem(new DiskFileSystem(directory, { writable: true })), options);
const runInNode = (program: string) =>
  execFileSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: new URL("..", import.meta.url),
    encoding: "utf8",
  });
const looking =
  "git status; git diff; git diff HEAD~2; git log -p; git show; git grep a; git ls-files -m; git branch -vv";
const committed = "git init -q; echo one > a; git add a; git commit -qm First";

describe.skipIf(lacksGit)("on a real repository", () => {
  test("looking changes nothing, and needs no write", async () => {
    const directory = makeDirectory();
    bash(directory, "echo x >> README; touch numbers");
    const shell = overlayOn(directory);
    const result = await shell.run(looking);
    expect(await shell.changes()).toMatchObject({ files: [], git: [] });
    const expected = { stdout: bash(directory, looking).stdout, stderr: "" };
    expect(result).toMatchObject(expected);
    const readOnly = shellOn(new DiskFileSystem(directory));
    expect(await readOnly.run(looking)).toMatchObject(expected);
    expect(await readOnly.run("git add README")).toMatchObject({
      exitCode: 128,
      stderr: expect.stringContaining("Read-only file system"),
    });
  });

  test("hooks do not run", async () => {
    const directory = makeDirectory();
    bash(
      directory,
      "for h in pre-commit post-commit post-checkout; do printf '#!/bin/sh\\ntouch ran\\n' > .git/hooks/$h; chmod +x .git/hooks/$h; done",
    );
    const result = await overlayOn(directory).run(
      "git commit -q --allow-empty -m x && git checkout -q side && test ! -e ran",
    );
    expect([result.exitCode, existsSync(`${directory}/ran`)]).toEqual([0, false]);
  });

  test("the permit and the trace see its files", async () => {
    const directory = makeDirectory();
    const deny = (access, glob) =>
      ({
        permit: { default: "allow", rules: [{ action: "deny", match: { kind: "path", access, glob } }] },
        trace: true,
      }) as const;
    const reading = await overlayOn(directory, deny("read", "**/README")).run("git grep hello");
    expect(reading).toMatchObject({ stdout: "", stderr: expect.stringContaining("not searched: README") });
    expect(reading.trace).toContainEqual(expect.objectContaining({ kind: "file", path: "/project/.git/index" }));
    const shell = overlayOn(directory, deny("write", "**/.git/objects/**"));
    expect((await shell.run("echo x > new; git add new")).denials).not.toEqual([]);
    expect((await shell.changes()).git).toEqual([]);
  });

  test("shallow clones, alternates, linked work trees and other formats of pack and index are read", async () => {
    const directory = makeDirectory();
    const prepare = `git clone -q --depth 2 file://$PWD shallow; git clone -q -s . shared; echo ../../../.git/objects > shared/.git/objects/info/alternates
      git worktree add -q linked side; echo 'gitdir: ../.git/worktrees/linked' > linked/.git
      git -c repack.useDeltaBaseOffset=false repack -adfq; git update-index --index-version 4`;
    const script = "for place in . shallow shared linked; do git -C $place status -sb; git -C $place log --stat; done";
    const { stdout, stderr } = bash(directory, `${prepare}\n${script}`);
    expect(stderr).toBe("");
    expect(await overlayOn(directory).run(script)).toMatchObject({ stdout, stderr });
  });

  test.each([
    ["a pack", "truncate -s 100 .git/objects/pack/*.pack"],
    ["a pack's index", "truncate -s 1100 .git/objects/pack/*.idx"],
    ["the index", "echo junk >> .git/index"],
    ["the settings", "echo '[broken' >> .git/config"],
  ])("damage to %s is an error", async (_, damage) => {
    const result = await overlayOn(makeDirectory()).run(`chmod -R u+w .git; ${damage}; git status`);
    expect(result).toMatchObject({
      exitCode: 128,
      stderr: expect.stringMatching(/^fatal: .*(corrupt|bad config line)/),
    });
  });

  test("a stale lock stops a write", async () => {
    const directory = makeDirectory();
    const index = readFileSync(`${directory}/.git/index`);
    const result = await shellOn(new DiskFileSystem(directory, { writable: true })).run(
      "touch .git/index.lock new; git add new; git checkout side; git rm -q README; git mv numbers n; git status -s",
    );
    expect(result.stderr.match(/index.lock': File exists/g)).toHaveLength(4);
    expect(result.stdout).toBe("?? new\n");
    expect(readFileSync(`${directory}/.git/index`)).toEqual(index);
  });
});

test("an object that inflates past the memory limit stops the run", async () => {
  const files = { bomb: deflateSync(new Uint8Array(8 << 20)) };
  const shell = createShell({ commands: [git], files, limits: { maxMemoryBytes: 4 << 20 } });
  const result = await shell.run(
    `git init -q; mkdir .git/objects/00; mv bomb .git/objects/00/${"1".repeat(38)}; git show 00${"1".repeat(38)}`,
  );
  expect(result).toMatchObject({ exitCode: 125, limit: "maxMemoryBytes" });
});

test("once loaded, it writes objects and completes short ids under runSync", async () => {
  const shell = createShell({ commands: [git] });
  await shell.preload(["git"]);
  expect(shell.runSync(`${committed}; git show -s --format=%s $(git log --format=%h)`)).toMatchObject({
    stdout: "First\n",
    stderr: "",
  });
});

test("a short id that fits two objects is an error that names both", async () => {
  const script = "git init -q; echo 195 > a; echo 389 > b; git add .; git show 6bb2f9; git show 6bb2f";
  expect(await createShell({ commands: [git] }).run(script)).toMatchObject({
    exitCode: 128,
    stdout: "195\n",
    stderr: expect.stringMatching(/^error: short object ID 6bb2f is ambiguous\n.* 6bb2f4\w{34}, 6bb2f9\w{34}\.\n$/),
  });
});

test("a failed write of an object is told on the script's stderr, and nothing to the host", () => {
  const program = `const { createShell } = await import("@x/shell"), { git } = await import("@x/git");
    const result = await createShell({ commands: [git] }).run("git init -q; chmod a-w .git/objects; echo one > a; git add a");
    console.log(result.exitCode, result.stderr)`;
  expect(runInNode(program)).toMatch(/^128 fatal: unable to write '\S+': Permission denied\n\n$/);
});

test("an edit within the same instant is seen, and the shell's user is the author", async () => {
  const { stdout } = await createShell({ commands: [git] }).run(
    `${committed}; echo two > a; git status -s; git log --format='%an <%ae>'`,
  );
  expect(stdout).toBe(" M a\nuser <user@nacre>\n");
});

test("settings saved with a byte order mark and carriage returns are read, and a value stays a value", async () => {
  const shell = createShell({
    commands: [git],
    files: { ".gitconfig": '\ufeff[User] ; who\r\n  Name = "A  B" C # note\r\n' },
  });
  const { stdout } = await shell.run("git config --global user.email $'x\\n[core]\\npager=y'; git config -l");
  expect(stdout).toBe("user.name=A  B C\nuser.email=x\n[core]\npager=y\n");
  expect((await shell.run("git config core.pager")).exitCode).toBe(1);
});

test.each([
  ["git push", 128, "'push' is not supported"],
  ["git add -p", 129, "unsupported option"],
  ["git log --merge", 129, "unsupported option"],
  ["git diff --color=always", 128, "not supported"],
  ["git log --format=%G?", 128, "not supported"],
  ["git stash branch x", 128, "not supported"],
  ["GIT_DIR=x git status", 128, "not supported"],
  ["git commit --allow-empty", 1, "runs no editor"],
])("%s says what is missing", async (script, exitCode, message) => {
  const result = await createShell({ commands: [git] }).run(`${committed}; ${script}`);
  expect(result).toMatchObject({ exitCode, stdout: "", stderr: expect.stringContaining(message) });
});

test("of two that stage at once, each is recorded or says that it failed", async () => {
  const script = `${committed}; echo b > b; echo c > c; for f in b c; do git add $f && echo $f & done | sort; echo; git ls-files b c`;
  const [succeeded, staged] = (await createShell({ commands: [git] }).run(script)).stdout.split(/^\n/m);
  expect(staged).toMatch(/^[bc]\n/);
  expect(staged).toBe(succeeded);
});

test("it needs no global Buffer, as in a browser", () => {
  const program = `const { createShell } = await import("@x/shell"), { git } = await import("@x/git");
    new Response(""); delete globalThis.CompressionStream; delete globalThis.Buffer;
    console.log((await createShell({ commands: [git] }).run("${committed}; git show -s --format=%s $(git log --format=%h)")).stdout)`;
  expect(runInNode(program)).toBe("First\n\n");
});
