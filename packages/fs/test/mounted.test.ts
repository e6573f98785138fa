import { runTaskSync as run } from "@x/kernel";
import { expect, test, vi } from "vitest";
import { MemoryFileSystem, MountedFileSystem, OverlayFileSystem, seedFiles } from "../src/index.ts";
import { failure, names, read, write } from "./access.ts";

function mounted(rootFiles = {}) {
  const root = new MemoryFileSystem(rootFiles);
  const project = new OverlayFileSystem(new MemoryFileSystem({ "/a": "in the project" }));
  return { root, project, fs: new MountedFileSystem({ "/": root, "/home/user/project/": project }) };
}

test("the parents of a mount point appear, and are made only when written to", () => {
  const { fs, root } = mounted();
  expect([names(fs, "/"), names(fs, "/home"), names(fs, "/home/user")]).toEqual([["home"], ["user"], ["project"]]);
  expect(read(fs, "/home/user/project/a")).toBe("in the project");
  expect(names(root, "/")).toEqual([]);
  write(fs, "/home/user/project2", "beside it");
  expect(names(fs, "/home/user")).toEqual(["project", "project2"]);
  expect(read(root, "/home/user/project2")).toBe("beside it");
});

test("a mount hides what was there", () => {
  expect(names(mounted({ "/home/user/project/old": "" }).fs, "/home/user/project")).toEqual(["a"]);
  const { fs } = mounted({ "/home": "a file" });
  expect(run(fs.list("/"))).toEqual([{ name: "home", type: "directory" }]);
  expect(run(fs.stat("/home/user")).type).toBe("directory");
});

test("nothing moves or links across mounts, and mount points stay", () => {
  const { fs } = mounted();
  expect(failure(fs.rename("/home/user/project/a", "/a"))).toBe("EXDEV");
  expect(failure(fs.link("/home/user/project/a", "/a"))).toBe("EXDEV");
  expect(failure(fs.remove("/home/user/project"))).toBe("EBUSY");
  expect(failure(fs.rename("/home", "/away"))).toBe("EBUSY");
});

test("usage adds up, and seeds stay lazy", () => {
  const { fs } = mounted({ "/x": "12" });
  const loader = vi.fn(() => "late");
  run(seedFiles(fs, { "/home/user/project/lazy": loader, "/home/user/project/b": "345" }));
  expect(fs.usage().bytes).toBe(5);
  expect(loader).not.toHaveBeenCalled();
  expect(read(fs, "/home/user/project/lazy")).toBe("late");
});

test("a bad table is refused", () => {
  const fs = new MemoryFileSystem();
  expect(() => new MountedFileSystem({ data: fs })).toThrow("not an absolute path");
  expect(() => new MountedFileSystem({ "/a": fs, "/a/": fs })).toThrow("mounted twice");
});
