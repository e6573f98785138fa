import { closeSync, constants, fsyncSync } from "node:fs";
import { toSystemError } from "./host-errors.ts";
import type { PinnedRoot } from "./pinned-root.ts";

/** Each `fsync` waits for the device, so past this many it is quicker to flush the whole filesystem once. */
const maxSingly = 256;
/** The file has gone, is a link or may not be opened, or is of a kind that this system does not flush. */
const unflushable = ["ENOENT", "ENOTDIR", "ELOOP", "EACCES", "EPERM", "EISDIR", "EINVAL", "ENOTSUP"];

/** Returns once these files and directories are on the device. */
export function flush(root: PinnedRoot, paths: readonly string[]): void {
  if (paths.length > maxSingly && flushFileSystem(`${root.hostPath("/")}`)) return;
  for (const path of paths) {
    let descriptor: number | undefined;
    try {
      descriptor = root.open(path, constants.O_RDONLY);
      fsyncSync(descriptor);
    } catch (error) {
      if (!unflushable.includes(toSystemError(error).code)) throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

/** Node has no call for Linux's `syncfs`. */
function flushFileSystem(directory: string): boolean {
  if (process.platform !== "linux") return false;
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  return spawnSync("/bin/sync", ["-f", directory], { stdio: "ignore", env: {} }).status === 0;
}
