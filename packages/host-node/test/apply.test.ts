import { execFile } from "node:child_process";
import { chmodSync, existsSync, linkSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { OverlayFileSystem, TracedFileSystem } from "@x/fs";
import { SystemError } from "@x/kernel";
import { expect, test } from "vitest";
import { identityOf } from "../src/disk/process-identity.ts";
import { DiskFileSystem } from "../src/index.ts";
import { directoryWith, diskAt, shellOn, shellOver, treeOf } from "./trees.ts";

const files = { a: "old a\n", b: "old b\n", "d/c": "old c\n" };
const edit = "echo new >> a; rm -r d b; mkdir b; echo inside > b/f; ln -s a d";
const text = (root, path) => readFileSync(join(root, path), "utf8");

function applyAndDie(root, job, fatalCall) {
  const program = fileURLToPath(new URL("apply-and-die.js", import.meta.url));
  return new Promise((resolve) => {
    execFile(process.execPath, [program, root, job, `${fatalCall}`], (error, stdout) =>
      resolve({ signal: error?.signal, calls: Number(stdout) }),
    );
  });
}

test("killed at any point, apply leaves no file half-written, and the next start leaves all of it or none", async () => {
  const finished = directoryWith(files);
  const before = treeOf(finished);
  const { calls } = await applyAndDie(finished, "apply", 0);
  const after = treeOf(finished);
  expect(calls).toBeGreaterThan(20);
  const outcomes = new Set();
  async function killAt(call) {
    const root = directoryWith(files);
    expect((await applyAndDie(root, "apply", call)).signal).toBe("SIGKILL");
    expect(["old a\n", "new a\n"]).toContain(text(root, "a"));
    // Every third time, the recovery is killed too.
    if (call % 3 === 0) await applyAndDie(root, "recover", 3);
    await shellOver(root).run(":");
    expect([before, after]).toContainEqual(treeOf(root));
    outcomes.add(treeOf(root).join());
  }
  for (let call = 1; call < calls; call += 2) await Promise.all([killAt(call), killAt(call + 1)]);
  expect(outcomes.size).toBe(2);
});

test("a write that fails at any point undoes the others, and the changes can be applied afterwards", async () => {
  for (let fatal = 1; fatal <= 6; fatal++) {
    const root = directoryWith(files);
    const before = treeOf(root);
    let renames = 0;
    const disk = diskAt(root);
    const { fileSystem } = disk.journaling.begin();
    const rename = fileSystem.rename.bind(fileSystem);
    fileSystem.rename = function* (from, to) {
      if (++renames === fatal) throw new SystemError("ENOSPC");
      yield* rename(from, to);
    };
    const shell = shellOn(new OverlayFileSystem(fileSystem));
    Object.defineProperty(fileSystem, "journaling", { value: undefined });
    await shell.run(edit);
    await expect(shell.apply()).rejects.toMatchObject({
      code: "failed",
      message: expect.stringContaining("No space left"),
    });
    expect(treeOf(root)).toEqual(before);
    await shell.apply();
    expect(text(root, "b/f")).toBe("inside\n");
  }
});

test.each([
  ["edited", "echo mine > a", (root) => writeFileSync(join(root, "a"), "theirs"), "/project/a"],
  ["edited, and deleted here", "rm a", (root) => writeFileSync(join(root, "a"), "theirs"), "/project/a"],
  ["deleted", "echo mine >> a", (root) => rmSync(join(root, "a")), "/project/a"],
  ["created", "echo mine > n", (root) => writeFileSync(join(root, "n"), "theirs"), "/project/n"],
  ["given another mode", "echo mine > a", (root) => chmodSync(join(root, "a"), 0o600), "/project/a"],
])("nothing is applied if a file was %s, even after a snapshot", async (_, script, meddle, path) => {
  const root = directoryWith(files);
  const shell = shellOver(root);
  await shell.run(`echo other > b; ${script}`);
  const early = await shell.snapshot();
  meddle(root);
  const before = treeOf(root);
  const shells = [shell, shellOver(root), shellOver(root)];
  await shells[1].restore(early);
  await shells[2].restore(await shell.snapshot());
  for (const one of shells)
    await expect(one.apply()).rejects.toMatchObject({
      name: "ApplyError",
      code: "conflict",
      paths: expect.arrayContaining([path]),
    });
  expect(treeOf(root)).toEqual(before);
  await shell.apply({ paths: ["b"] });
  await expect(shell.apply()).rejects.toMatchObject({ code: "conflict" });
  await shell.apply({ force: true });
  expect((await shell.changes()).files).toEqual([]);
});

test("an edit in place that keeps the size and the time is a conflict", async () => {
  const root = directoryWith({ a: "one", b: "one" });
  const write = (name, text) => {
    writeFileSync(join(root, name), text);
    utimesSync(join(root, name), 1000, 1000);
  };
  for (const name of ["a", "b"]) write(name, "one");
  const shell = shellOver(root);
  await shell.run("sed -i s/one/ours/ a; rm b");
  await setTimeout(20);
  for (const name of ["a", "b"]) write(name, "two");
  await expect(shell.apply()).rejects.toMatchObject({ code: "conflict", paths: ["/project/a", "/project/b"] });
});

test("a file that is added to a directory which was deleted here is never lost", async () => {
  const root = directoryWith(files);
  const [shell, restored] = [shellOver(root), shellOver(root)];
  await shell.run("rm -r d");
  const snapshot = await shell.snapshot();
  writeFileSync(join(root, "d/n"), "theirs");
  await expect(shell.apply()).rejects.toMatchObject({ code: "conflict", paths: ["/project/d/n"] });
  await restored.restore(snapshot);
  await restored.apply();
  expect(treeOf(join(root, "d"))).toEqual(["n 644 theirs"]);
});

test("a restored change does not overwrite a file that has taken its directory's place", async () => {
  const root = directoryWith(files);
  const [shell, restored] = [shellOver(root), shellOver(root)];
  await shell.run("echo mine > d/n");
  const snapshot = await shell.snapshot();
  rmSync(join(root, "d"), { recursive: true });
  writeFileSync(join(root, "d"), "theirs");
  await restored.restore(snapshot);
  expect((await restored.run("cat d/n")).stdout).toBe("mine\n");
  await expect(restored.apply()).rejects.toMatchObject({ code: "conflict", paths: ["/project/d"] });
});

test("what counts is the last read before the write", async () => {
  const root = directoryWith(files);
  const shell = shellOver(root);
  await shell.run("old=$(cat a); cat b");
  for (const name of ["a", "b", "d/c"]) writeFileSync(join(root, name), "theirs, and longer");
  await shell.run('echo "$old" > a; sed -i s/theirs/ours/ b; echo > d/n');
  expect((await shell.changes()).files.map(({ path, conflict }) => [path, conflict])).toEqual([
    ["/project/a", true],
    ["/project/b", undefined],
    ["/project/d/n", undefined],
  ]);
});

test("apply keeps hard links, times that were set, closed directories and open descriptors", async () => {
  const root = directoryWith(files);
  chmodSync(join(root, "d"), 0o555);
  const shell = shellOver(root);
  await shell.run(
    "ln a twin; echo x > n; touch -d @1000 n; chmod u+w d; : > d/n; chmod u-w d; exec 3> log; echo one >&3",
  );
  await shell.apply();
  expect([
    statSync(join(root, "a")).nlink,
    statSync(join(root, "n")).mtimeMs,
    statSync(join(root, "d")).mode & 0o777,
  ]).toEqual([2, 1e6, 0o555]);
  await shell.run("echo two >&3; chmod u+w d");
  expect(text(root, "log")).toBe("one\n");
  await shell.apply();
  expect(text(root, "log")).toBe("one\ntwo\n");
});

test("a journal is left alone while its process lives, and is not trusted if it was copied here", async () => {
  const root = directoryWith({ ...files, [`.nacre-apply/owner-${identityOf(process.ppid)}`]: "" });
  const shell = shellOver(root);
  await shell.run("rm a");
  await expect(shell.apply()).rejects.toMatchObject({ code: "busy" });

  const steps = JSON.stringify({ inode: 1, steps: [{ kind: "remove", path: "/planted", slot: 0 }] });
  const cloned = directoryWith({
    ".nacre-apply/owner-0": "",
    ".nacre-apply/old-0": "x",
    ".nacre-apply/steps.json": steps,
  });
  await expect(shellOver(cloned).run(":")).rejects.toThrow("was not written in this directory");
  expect(existsSync(join(cloned, "planted"))).toBe(false);
});

test("a script cannot write a journal, and a read-only disk is not applied to", async () => {
  const root = directoryWith(files);
  expect((await shellOn(diskAt(root)).run("mkdir d/.nacre-apply")).stderr).toContain("not permitted");
  const shell = shellOver(root);
  await shell.run("mkdir d/.nacre-apply");
  await expect(shell.apply()).rejects.toThrow("the name is reserved");
  const readOnly = shellOn(new OverlayFileSystem(new DiskFileSystem(root)));
  await readOnly.run("rm a");
  await expect(readOnly.apply()).rejects.toThrow("Read-only file system");
});

test("start-up and review make the same calls over 100,000 files as over none", async () => {
  const callsOver = async (root) => {
    const calls = [];
    const shell = shellOn(new OverlayFileSystem(new TracedFileSystem(diskAt(root), (call) => calls.push(call))));
    await shell.fork().run("echo hi > note");
    await shell.run("echo hi > note");
    await shell.changes();
    return calls;
  };
  const calls = await callsOver(directoryWith());
  expect(calls.map(({ operation }) => operation)).not.toContain("list");
  const crowded = directoryWith({ 0: "", 1: "" });
  for (let index = 2; index < 100_000; index++) linkSync(`${crowded}/${index % 2}`, `${crowded}/${index}`);
  expect(await callsOver(crowded)).toEqual(calls);
});
