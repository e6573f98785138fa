import {
  chmodSync,
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  type Stats,
} from "node:fs";
import type { ContentLoader } from "@x/fs";
import type { FileHandle, Stat, Task } from "@x/kernel";
import { DiskHandle } from "../../disk/disk-handle.ts";
import { onHost } from "../../disk/host-errors.ts";
import { toHostPath } from "../../host-calls.ts";
import { removeWith, type Scratch } from "../files/scratch.ts";

const places = new WeakMap<ContentLoader, string>();

/** Keeps a file that a program wrote on the disk, unchanged, for as long as a filesystem or a fork of one refers to it. */
export function spool(
  scratch: Scratch,
  source: string,
  stats: Stats,
  how: "move" | "copy",
): (() => Uint8Array) & ContentLoader {
  const place = scratch.newName();
  if ((stats.mode & 0o400) === 0) chmodSync(toHostPath(source), 0o600);
  if (how === "move") renameSync(toHostPath(source), place);
  else copyFileSync(toHostPath(source), place, constants.COPYFILE_FICLONE);
  const { size } = stats;
  // An overlay answers `stat` from its own inode.
  const owner = { describe: (): Stat => ({ size }) as Stat, onClose: (): void => {} };
  function* open(): Task<FileHandle> {
    return new DiskHandle(
      onHost(() => openSync(place, "r")),
      size,
      owner,
    );
  }
  const loader = Object.assign((): Uint8Array => new Uint8Array(readFileSync(place)), { size, open });
  places.set(loader, place);
  removeWith.register(loader, place);
  return loader;
}

/** Gives a spooled file another name, if it still has the right mode and time. */
export function linkSpooled(loader: ContentLoader | undefined, { mode, mtime }: Stat, name: string): boolean {
  const place = loader && places.get(loader);
  const stats = place === undefined ? undefined : lstatSync(place);
  if (!stats || (stats.mode & 0o7777) !== mode || stats.mtimeMs !== mtime) return false;
  linkSync(place!, toHostPath(name));
  return true;
}
