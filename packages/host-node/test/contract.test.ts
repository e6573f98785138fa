import {
  MemoryFileSystem,
  MountedFileSystem,
  OverlayFileSystem,
  ReadOnlyFileSystem,
  StoreFileSystem,
  TracedFileSystem,
} from "@x/fs";
import { fileSystemContract } from "@x/fs/contract";
import { describe, expect, test } from "vitest";
import { directoryWith, diskAt, shellOn } from "./trees.ts";

function storeOf(objects = new Map()) {
  const under = (path) => [...objects.keys()].filter((key) => key.startsWith(path === "/" ? path : `${path}/`));
  return new StoreFileSystem({
    async stat(path) {
      if (objects.has(path)) return { type: "file", size: objects.get(path).length };
      return under(path).length > 0 ? { type: "directory" } : undefined;
    },
    list: async (path) =>
      under(path).map((key) => {
        const [name, ...rest] = key.slice(path.length).replace(/^\//, "").split("/");
        return { name, type: rest.length > 0 ? "directory" : "file" };
      }),
    read: async (path) => objects.get(path),
    write: async (path, bytes) => objects.set(path, bytes),
    remove: async (path) => objects.delete(path),
  });
}

describe.each(
  Object.entries({
    memory: () => new MemoryFileSystem(),
    "an overlay on memory": () => new OverlayFileSystem(new ReadOnlyFileSystem(new MemoryFileSystem())),
    "an overlay on a disk": () => new OverlayFileSystem(diskAt(directoryWith())),
    traced: () => new TracedFileSystem(new MemoryFileSystem(), () => {}),
    mounts: () => new MountedFileSystem({ "/": diskAt(directoryWith()) }),
    disk: () => diskAt(directoryWith()),
    store: () => storeOf(),
  }),
)("%s", (kind, make) => {
  const cases = fileSystemContract.filter(({ needsLinks }) => !needsLinks || kind !== "store");
  for (const { name, run } of cases) test(name, () => expect(run(make())).resolves.toBeUndefined());
});

test("the contract fails a filesystem that loses renames", async () => {
  class Forgetful extends MemoryFileSystem {
    *rename() {}
  }
  const outcomes = await Promise.allSettled(fileSystemContract.map(({ run }) => run(new Forgetful())));
  expect(outcomes.filter(({ status }) => status === "rejected")).toHaveLength(3);
});

test("changes are applied to a store", async () => {
  const objects = new Map([
    ["/d/a", Buffer.from("one\n")],
    ["/b", Buffer.from("two\n")],
  ]);
  const shell = shellOn(new OverlayFileSystem(storeOf(objects)));
  await shell.run("mv d e; echo more >> b");
  expect(objects.size).toBe(2);
  await shell.apply();
  expect([...objects].map(([key, bytes]) => `${key} ${Buffer.from(bytes)}`).sort()).toEqual([
    "/b two\nmore\n",
    "/e/a one\n",
  ]);
});

test("a store's own error does not reach the script", async () => {
  const read = () => Promise.reject(new Error("key=secret"));
  const stat = (path) => (path === "/a" ? { type: "file", size: 1 } : undefined);
  const { stderr } = await shellOn(new StoreFileSystem({ stat, list: () => [], read })).run("cat a; : > b");
  expect(stderr).toMatch(/^cat: a: Input\/output error \(the store failed\)\n.*Read-only file system\n$/);
});

test("a trace tells of calls and failures, and read-only refuses every write", async () => {
  const calls = [];
  const shell = shellOn(
    new TracedFileSystem(new ReadOnlyFileSystem(new MemoryFileSystem({ "/a": "text" })), (call) => calls.push(call)),
  );
  const { stderr } = await shell.run("cat a; echo > a; rm a; mv a b; mkdir d; chmod 0 a; ln a c");
  expect(stderr.match(/Read-only file system/g)).toHaveLength(6);
  expect(calls).toContainEqual({ operation: "read", path: "/a", bytes: 4 });
  expect(calls).toContainEqual({ operation: "rename", path: "/a", to: "/b", error: "EROFS" });
});
