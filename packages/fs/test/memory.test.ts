import { decode, encode, runTaskSync as run, runTask } from "@x/kernel";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { MemoryFileSystem, makeDirectories, seedFiles } from "../src/index.ts";
import { Content } from "../src/memory/content.ts";
import { failure, names, read, write } from "./access.ts";

test("seeds make parents, modes, times and directories, and own their bytes", () => {
  const bytes = encode("abc");
  const fs = new MemoryFileSystem({ "/a/b": bytes, "c/": "", "/x": { content: "", mode: 0o755, mtime: new Date(5) } });
  bytes.fill(0);
  expect(read(fs, "/a/b")).toBe("abc");
  expect(run(fs.stat("/c")).type).toBe("directory");
  expect(run(fs.stat("/x"))).toMatchObject({ mode: 0o755, mtime: 5 });
  expect(() => new MemoryFileSystem({ "/a": "", "/a/b": "" })).toThrow("cannot seed /a/b: Not a directory");
});

test("seeding and making directories resolve links themselves", () => {
  const fs = new MemoryFileSystem({ "/real/": "" });
  run(fs.create("/link", { type: "symlink", target: "real" }));
  run(makeDirectories(fs, "/link/a"));
  run(seedFiles(fs, { b: "" }, "/link"));
  expect(names(fs, "/real")).toEqual(["a", "b"]);
});

test("a directory that was looked for in vain is found once it is made, or moved into place", () => {
  const fs = new MemoryFileSystem({ "/other/bin/x": "moved" });
  expect(run(fs.stat("/made/x"))).toBeUndefined();
  run(seedFiles(fs, { "/made/x": "made" }));
  expect(read(fs, "/made/x")).toBe("made");
  expect(run(fs.stat("/usr/bin/x"))).toBeUndefined();
  run(fs.rename("/other", "/usr"));
  expect(read(fs, "/usr/bin/x")).toBe("moved");
});

test("a lazy file is loaded once for all forks, and not by listing", async () => {
  const loader = vi.fn(async () => "late");
  const fs = new MemoryFileSystem({ "/f": loader });
  const fork = fs.fork();
  expect(names(fs, "/")).toEqual(["f"]);
  expect(loader).not.toHaveBeenCalled();
  const stats = await Promise.all([runTask(fs.stat("/f")), runTask(fork.stat("/f"))]);
  expect(stats.map(({ size }) => size)).toEqual([4, 4]);
  expect(loader).toHaveBeenCalledTimes(1);
  expect(fs.usage().bytes).toBe(0);
});

test("a loader that fails is EIO, hides its message and is tried again", async () => {
  const loader = vi.fn().mockRejectedValueOnce(new Error("secret")).mockReturnValueOnce(5).mockReturnValue("ok");
  const fs = new MemoryFileSystem({ "/f": loader });
  await expect(runTask(fs.stat("/f"))).rejects.toEqual({ code: "EIO", message: expect.not.stringContaining("secret") });
  expect(failure(fs.stat("/f"))).toBe("EIO");
  expect(read(fs, "/f")).toBe("ok");
});

test("a file lives, and counts, until its last name and handle are gone", () => {
  const fs = new MemoryFileSystem({ "/a": "abc" });
  run(fs.link("/a", "/b"));
  const handle = run(fs.open("/a", "write"));
  run(fs.remove("/a"));
  run(handle.write(3, encode("d")));
  expect(read(fs, "/b")).toBe("abcd");
  run(fs.remove("/b"));
  expect(decode(run(handle.read(0, 9)))).toBe("abcd");
  expect(fs.usage()).toEqual({ bytes: 4, entries: 0 });
  expect(fs.fork().usage().bytes).toBe(0);
  run(handle.close());
  expect(fs.usage().bytes).toBe(0);
  expect(failure(handle.read(0, 1))).toBe("EBADF");
});

test("a handle opened before a fork writes to its own side only", () => {
  const fs = new MemoryFileSystem({ "/a": "1" });
  const handle = run(fs.open("/a", "write"));
  run(handle.write(1, encode("23")));
  run(handle.write(3, encode("4")));
  const fork = fs.fork();
  run(handle.write(4, encode("x")));
  write(fork, "/a", "y", 4);
  expect([read(fs, "/a"), read(fork, "/a")]).toEqual(["1234x", "1234y"]);
});

test("content behaves as an array, and never changes bytes that it was given or has lent", () => {
  const step = fc.tuple(fc.constantFrom("read", "write", "truncate"), fc.nat(20), fc.uint8Array({ minLength: 1 }));
  const property = fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
    const content = new Content();
    let model = [];
    const outstanding = [];
    const resized = (size) => Array.from({ length: size }, (_, index) => model[index] ?? 0);
    for (const [operation, at, bytes] of steps) {
      const seen = operation === "read" ? content.read(at, bytes.length) : bytes;
      outstanding.push([seen, [...seen]]);
      if (operation === "read") expect([...seen]).toEqual(model.slice(at, at + bytes.length));
      else if (operation === "truncate") {
        content.truncate(at);
        model = resized(at);
      } else {
        content.write(at, bytes);
        model = resized(Math.max(model.length, at + bytes.length)).toSpliced(at, bytes.length, ...bytes);
      }
    }
    expect([...content.read(0, 99)]).toEqual(model);
    for (const [view, copy] of outstanding) expect([...view]).toEqual(copy);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("reverting to a fork changes the layout's version", () => {
  const fs = new MemoryFileSystem();
  const fork = fs.fork();
  run(fs.create("/d", { type: "directory", mode: 0o755 }));
  const { layoutVersion } = fs;
  fs.revertTo(fork);
  expect([run(fs.stat("/d")), fs.layoutVersion === layoutVersion]).toEqual([undefined, false]);
});
