import { lstatSync } from "node:fs";
import { outerPath } from "@x/fs/internal";
import type { Task } from "@x/kernel";
import type { DiskFileSystem } from "../../disk/disk-file-system.ts";
import { onHost } from "../../disk/host-errors.ts";
import { toHostPath } from "../../host-calls.ts";
import type { Listing } from "../files/guards.ts";

/** Some disks keep times to two seconds, so a directory that changed more recently could change again unseen. */
const settleMs = 2000;
const maxListings = 100_000;
const caches = new WeakMap<DiskFileSystem, Map<string, Listing>>();

/** `disk.list`, for the walk that precedes every program: one system call for a directory that has not changed. */
export function* listCached(disk: DiskFileSystem, path: string): Task<Listing> {
  const cache = caches.get(disk) ?? new Map<string, Listing>();
  caches.set(disk, cache);
  const { ino, ctimeMs } = onHost(() => lstatSync(toHostPath(outerPath(disk.directory, path))));
  const known = cache.get(path);
  if (known?.inode === ino && known.changed === ctimeMs) return known;
  const isSettled = Date.now() - ctimeMs > settleMs;
  const listing = { inode: ino, changed: ctimeMs, entries: yield* disk.list(path) };
  if (isSettled && (known || cache.size < maxListings)) cache.set(path, listing);
  return listing;
}
