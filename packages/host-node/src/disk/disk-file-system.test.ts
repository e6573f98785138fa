import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { attempt, decode, runTaskSync as run } from "@x/kernel";
import { afterEach, beforeEach, expect, test } from "vitest";
import { DiskFileSystem } from "./disk-file-system.ts";

let base: string;
let root: string;
let disk: DiskFileSystem;

beforeEach(() => {
  base = realpathSync(mkdtempSync(`${tmpdir()}/nacre-disk-`));
  root = `${base}/root`;
  mkdirSync(`${root}/sub`, { recursive: true });
  mkdirSync(`${base}/outside`);
  writeFileSync(`${root}/sub/file`, "inside", { mode: 0o640 });
  writeFileSync(`${base}/outside/file`, "outside");
  disk = new DiskFileSystem(root);
});

afterEach(() => rmSync(base, { recursive: true }));

const failure = (task) => run(attempt(task));

test("reads files, even as they grow", () => {
  expect(run(disk.stat("/sub/file"))).toMatchObject({ type: "file", size: 6, mode: 0o640 });
  expect(run(disk.stat("/sub/file/under"))).toBeUndefined();
  expect(run(disk.list("/"))).toEqual([{ name: "sub", type: "directory" }]);
  const handle = run(disk.open("/sub/file", "read"));
  expect(decode(run(handle.read(2, 100)))).toBe("side");
  appendFileSync(`${root}/sub/file`, "!");
  expect(decode(run(handle.read(6, 100)))).toBe("!");
  expect(run(handle.read(7, 100))).toHaveLength(0);
  run(handle.close());
  expect(failure(handle.read(0, 1)).code).toBe("EBADF");
});

test("the host follows no link and no `..`", () => {
  symlinkSync("../outside", `${root}/out`);
  symlinkSync("../outside/file", `${root}/last`);
  expect(run(disk.stat("/out")).type).toBe("symlink");
  expect(run(disk.stat("/out/file"))).toBeUndefined();
  expect(failure(disk.open("/out/file", "read")).code).toBe("ENOENT");
  expect(failure(disk.open("/last", "read")).code).toBe("ELOOP");
  expect(failure(disk.list("/out")).code).toBe("ENOTDIR");
  expect(failure(disk.stat("/../outside")).code).toBe("EINVAL");
});

test("a directory swapped for a link after it was looked at gives nothing from outside", () => {
  run(disk.stat("/sub/file"));
  renameSync(`${root}/sub`, `${root}/moved`);
  symlinkSync("../outside", `${root}/sub`);
  expect(failure(disk.open("/sub/file", "read")).code).toBe("ENOENT");
});

test("an absolute link into the root becomes relative", () => {
  symlinkSync(`${root}/sub/file`, `${root}/sub/link`);
  symlinkSync("/etc/passwd", `${root}/other`);
  expect([run(disk.readLink("/sub/link")), run(disk.readLink("/other"))]).toEqual(["file", "/etc/passwd"]);
});

test("special files and writes are refused, in words that show nothing of the host", () => {
  execFileSync("mkfifo", [`${root}/pipe`]);
  expect(run(disk.stat("/pipe")).type).toBe("device");
  expect(failure(disk.open("/pipe", "read")).code).toBe("ENXIO");
  expect(failure(disk.open("/sub/file", "write")).code).toBe("EROFS");
  expect(failure(disk.remove("/sub/file")).code).toBe("EROFS");
  expect(failure(disk.open("/missing", "read"))).toEqual({ code: "ENOENT", message: "No such file or directory" });
});

test.runIf(process.platform === "linux")("names that are not UTF-8 survive", () => {
  writeFileSync(Buffer.from(`${root}/caf\xe9`, "latin1"), "x");
  expect(run(disk.list("/"))).toContainEqual({ name: "caf\udce9", type: "file" });
  const handle = run(disk.open("/caf\udce9", "read"));
  expect(decode(run(handle.read(0, 9)))).toBe("x");
  run(handle.close());
});

test("a root that is no directory is refused by name", () => {
  expect(() => new DiskFileSystem(`${root}/none`)).toThrow(/none as the root: No such file or directory/);
  expect(() => new DiskFileSystem(`${root}/sub/file`)).toThrow("Not a directory");
});
