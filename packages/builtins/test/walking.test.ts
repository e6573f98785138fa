import { MemoryFileSystem, MountedFileSystem } from "@x/fs";
import { createShell } from "@x/shell";
import { expect, test } from "vitest";

test("-xdev shows a mount point, but does not enter it", () => {
  const fs = new MountedFileSystem({ "/top/other": new MemoryFileSystem({ "/inner": "" }) });
  const { stdout } = createShell({ fs }).runSync("touch /top/own; find /top -xdev; find /top -name inner");
  expect(stdout).toBe("/top\n/top/other\n/top/own\n/top/other/inner\n");
});

test("a search that needs only names and types examines no file", () => {
  const files = { "/top/lazy.ts": () => expect.unreachable() };
  const result = createShell({ files }).runSync("find /top -type f -name '*.ts'; ls /top");
  expect(result).toMatchObject({ stdout: "/top/lazy.ts\nlazy.ts\n", stderr: "" });
});

test("a walk pays into the budget", () => {
  const files = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`/top/${index}`, ""]));
  expect(createShell({ files, limits: { maxSteps: 10_000 } }).runSync("find /top -false").exitCode).toBe(125);
});
