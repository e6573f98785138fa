import { type Budget, joinPath, type Stat, type Task, turn } from "@x/kernel";
import type { Backing } from "../files/backing.ts";

/** What a mount has that the host's disk does not, parents first. `undefined` is a name that only the disk has. */
export type Survey = ReadonlyMap<string, Stat | undefined>;

/** Over a disk, the cost is that of the changes alone. */
export function* survey(
  { fileSystem, overlay, disk }: Backing,
  isHidden: (path: string) => boolean,
  budget: Budget,
): Task<Map<string, Stat | undefined>> {
  const layer = overlay?.layer();
  const found = new Map<string, Stat | undefined>();
  const pending = [{ directory: "/", onDisk: disk !== undefined }];
  for (const { directory, onDisk } of pending) {
    const touched = onDisk ? layer?.touched(directory) : undefined;
    const names = new Set(touched);
    for (const side of touched ? [] : onDisk ? [fileSystem, disk!] : [fileSystem])
      for (const { name } of yield* side.list(directory)) names.add(name);
    for (const name of names) {
      if (budget.tick(50)) yield turn;
      const path = joinPath(directory, name);
      if (isHidden(path)) continue;
      const stat = yield* fileSystem.stat(path);
      const beneath = onDisk && (!stat || stat.type === "directory") ? yield* disk!.stat(path) : undefined;
      if (stat || beneath) found.set(path, stat);
      if (stat?.type === "directory") pending.push({ directory: path, onDisk: beneath?.type === "directory" });
    }
  }
  return found;
}

/** Text that changes when the entry does. A directory is not changed by what happens in it. */
export function stampOf(stat: Stat | undefined): string {
  if (!stat) return "removed";
  const { type, mode, size, mtime, ctime, inode } = stat;
  return type === "directory" ? type : `${type} ${mode} ${size} ${mtime} ${ctime} ${inode}`;
}
