import { awaited, decode, encode, isWithin, parentOf, runTaskSync as run, runTask } from "@x/kernel";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MemoryFileSystem, OverlayFileSystem } from "../src/index.ts";
import { dump, failure, read, write } from "./access.ts";

const seeds = { "/a/a/a": "one", "/a/a/b": "two", "/a/b": "three", "/b/a/": "", "/c": "four" };
const overlay = () => new OverlayFileSystem(new MemoryFileSystem(seeds));

/** Applies one operation if the kernel would have let it through. */
function perform(fs, [operation, path, other]) {
  const typeOf = (name) => run(fs.stat(name))?.type;
  const isFree = (name) => typeOf(parentOf(name)) === "directory" && !typeOf(name);
  const type = typeOf(path);
  if (operation === "write") return type === "file" || isFree(path) ? write(fs, path, other, 2) : "skipped";
  if (operation === "mkdir") return isFree(path) && failure(fs.create(path, { type: "directory", mode: 0o700 }));
  if (operation === "symlink") return isFree(path) && failure(fs.create(path, { type: "symlink", target: other }));
  if (!type) return "skipped";
  if (operation === "remove") return failure(fs.remove(path));
  if (operation === "chmod") return failure(fs.setAttributes(path, { mode: other.length }));
  if (operation === "link") return type === "file" && isFree(other) && failure(fs.link(path, other));
  return !isWithin(other, path) && (isFree(other) || typeOf(other) === type) && failure(fs.rename(path, other));
}

test("an overlay and a fork act as memory does, and leave what is beneath them alone", () => {
  const path = fc
    .array(fc.constantFrom("/a", "/b", "/c"), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join(""));
  const operation = fc.constantFrom("write", "mkdir", "symlink", "remove", "chmod", "link", "rename", "rename");
  const steps = fc.array(fc.tuple(operation, path, path), { maxLength: 40, size: "max" });
  const property = fc.property(steps, steps, (before, after) => {
    const lower = new MemoryFileSystem(seeds);
    const model = new MemoryFileSystem(seeds);
    const originals = [new OverlayFileSystem(lower), new OverlayFileSystem(overlay()), lower.fork()];
    const agree = (subjects, step) => {
      const expected = perform(model, step);
      for (const fs of subjects) expect(perform(fs, step)).toBe(expected);
    };
    for (const step of before) agree(originals, step);
    const midway = dump(model);
    const forks = originals.map((fs) => fs.fork());
    for (const step of after) agree(forks, step);
    for (const fs of forks) expect(dump(fs)).toEqual(dump(model));
    for (const fs of originals) expect(dump(fs)).toEqual(midway);
    expect(dump(lower)).toEqual(dump(new MemoryFileSystem(seeds)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("it asks nothing of the lower layer until it is used", () => {
  const untouchable = new Proxy({}, { get: () => expect.unreachable() });
  expect(new OverlayFileSystem(untouchable).fork().layer().touched("/")).toEqual([]);
});

test("a file keeps its identity and its readers when it is first written", () => {
  const lower = new MemoryFileSystem(seeds);
  const fs = new OverlayFileSystem(lower);
  const { device, inode } = run(fs.stat("/c"));
  const reader = run(fs.open("/c", "read"));
  run(fs.rename("/c", "/d"));
  expect(fs.usage().bytes).toBe(0);
  write(fs, "/d", "!", 4);
  expect(decode(run(reader.read(0, 9)))).toBe("four!");
  expect(run(reader.stat())).toMatchObject({ device, inode, size: 5 });
  expect(device).not.toBe(run(lower.stat("/c")).device);
});

test("writers that wait for the lower layer together lose nothing", async () => {
  class Slow extends MemoryFileSystem {
    *stat(path) {
      yield* awaited(Promise.resolve());
      return yield* super.stat(path);
    }
  }
  const lower = new Slow();
  run(lower.create("/f", { type: "file", mode: 0o644 }));
  const fs = new OverlayFileSystem(lower);
  function* append(text) {
    const handle = yield* fs.open("/f", "write");
    yield* handle.write((yield* handle.stat()).size, encode(text));
  }
  await Promise.all([runTask(append("a")), runTask(append("b"))]);
  expect([...read(fs, "/f")].sort()).toEqual(["a", "b"]);
});
