import { attempt, decode, Files, just, runTaskSync as run, runTask } from "@x/kernel";
import { expect, test } from "vitest";
import { MemoryFileSystem, OverlayFileSystem, seedFiles, TracedFileSystem } from "../src/index.ts";
import { failure, names } from "./access.ts";

function seeded(fs, files) {
  run(seedFiles(fs, files));
  return fs;
}

test("no mode binds the owner, who follows links", () => {
  const owner = Files.asOwner(new MemoryFileSystem({ "/d/e/f": { content: "old", mode: 0 } }), "/d");
  run(owner.setAttributes("e", { mode: 0 }));
  run(owner.symlink("e", "link"));
  run(owner.writeFile("link/f", "new"));
  run(owner.rename("link/f", "link/g"));
  expect([decode(run(owner.readFile("/d/e/g"))), run(owner.list("e"))]).toEqual(["new", [{ name: "g", type: "file" }]]);
});

test("the owner sees none of the kernel's files, and never waits on a named pipe", () => {
  const fs = new MemoryFileSystem();
  const owner = Files.asOwner(fs);
  expect([run(owner.list("/")), failure(owner.stat("/dev/null"))]).toEqual([[], "ENOENT"]);
  run(owner.makeParents("/dev/fd/1"));
  run(owner.writeFile("/dev/fd/1", ""));
  run(owner.makeFifo("/pipe"));
  expect([names(fs, "/dev/fd"), failure(owner.readFile("/pipe"))]).toEqual([["1"], "EINVAL"]);
});

test.each([
  ["in memory", (files) => new MemoryFileSystem(files)],
  ["that is traced", (files) => new TracedFileSystem(new MemoryFileSystem(files), () => {})],
  ["in an overlay", (files) => seeded(new OverlayFileSystem(new MemoryFileSystem()), files)],
])("a lazy file %s is not loaded to be found, moved, changed in mode or removed", (_, make) => {
  let loads = 0;
  const owner = Files.asOwner(make({ "/a": () => `${++loads}` }));
  expect(run(owner.typeOf("a"))).toBe("file");
  for (const task of [owner.rename("a", "b"), owner.setAttributes("b", { mode: 0o600 }), owner.unlink("b")]) run(task);
  expect(loads).toBe(0);
});

test("mkdir -p tells what it made, and which directory was at fault", async () => {
  const owner = Files.asOwner(new MemoryFileSystem({ "/a/file": "" }));
  const made = [];
  run(owner.makeDirectories("a//b/../c/d/", { mode: 0o700, onMade: (path) => just(made.push(path)) }));
  expect([made, run(owner.stat("a/c")).mode]).toEqual([["a//b", "a//b/../c", "a//b/../c/d/"], 0o700]);
  expect(await runTask(attempt(owner.makeDirectories("a/file/x/y")))).toMatchObject({
    code: "ENOTDIR",
    path: "a/file",
  });
  expect(failure(owner.makeDirectories("a/file"))).toBe("EEXIST");
});
