import { lstatSync, readFileSync, readlinkSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatIndex, type IndexRow, idOf, parseIndex, stampOf } from "@x/git/internal";
import { ifPossible } from "@x/host-node/internal";
import type { HostRepository } from "../layout/repository.ts";

/**
 * Gives the files that are as the index has them their stamps on this disk, as `git status` would. Without those, real
 * git takes them for edited and refuses to give up a merge. The built-in git cannot know them: a shell has its own
 * owners and inodes, and a staged file is not on the disk yet.
 */
export function restamp({ top, gitDirectory }: HostRepository, mayRead: (hostPath: string) => boolean): void {
  const file = join(gitDirectory, "index");
  if (realpathSync(file) !== file || !lstatSync(file).isFile()) return;
  const [{ mtimeMs }, before] = [lstatSync(file), readFileSync(file)];
  const rows = parseIndex(before, mtimeMs);
  const stamped = rows.map((row) => ifPossible(() => withStamp(row, top, mayRead)) ?? row);
  if (stamped.every((row, place) => row === rows[place])) return;
  const lock = `${file}.lock`;
  writeFileSync(lock, formatIndex(stamped), { flag: "wx" });
  if (ifPossible(() => readFileSync(file).equals(before))) renameSync(lock, file);
  else rmSync(lock);
}

function withStamp(row: IndexRow, top: string, mayRead: (hostPath: string) => boolean): IndexRow {
  const path = join(top, row.path);
  if (row.stage !== 0 || !path.startsWith(`${top}/`)) return row;
  const stats = lstatSync(path);
  const { ctimeMs: ctime, mtimeMs: mtime, ino: inode, uid: owner, gid, size } = stats;
  const stamp = stampOf({ ctime, mtime, inode, owner, size }, gid);
  if (row.stamp && isSameFile(row.stamp, stamp)) return row;
  // Whether a stamp appears would tell a script whether it had guessed the content.
  if (!(stats.isFile() || stats.isSymbolicLink()) || realpathSync(dirname(path)) !== dirname(path) || !mayRead(path))
    return row;
  const content = stats.isFile() ? readFileSync(path) : readlinkSync(path, "buffer");
  return idOf("blob", content) === row.id ? { ...row, stamp } : row;
}

/** Compares the whole seconds, the inode, the owners and the size. */
function isSameFile(one: Uint8Array, other: Uint8Array): boolean {
  return [0, 8, 20, 28, 32, 36].every(
    (at) => Buffer.compare(one.subarray(at, at + 4), other.subarray(at, at + 4)) === 0,
  );
}
