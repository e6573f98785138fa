import { type Dirent, readdirSync, renameSync } from "node:fs";
import { journalPath } from "@x/fs";
import { decode, joinPath } from "@x/kernel";
import { PinnedRoot } from "../../disk/pinned-root.ts";
import { type Backing, innerPath } from "./backing.ts";
import { isBarren } from "./guards.ts";
import type { Rights } from "./rights.ts";

/** The names that were in each directory when a program started, by the shell's path. */
export type Listings = ReadonlyMap<string, ReadonlySet<string>>;

/**
 * No mount can keep a name from coming to exist in a directory that a program may write. So what it has made against
 * a rule, such as `.git/commondir`, is renamed when it ends. It is not removed, since a person may have made it.
 * This does not wait or pay into the budget, since it must also follow a program that was killed.
 */
export function setAsideIntruders(
  { point, disk }: Backing,
  rights: Rights,
  listings: Listings,
  suffix: string,
): string[] {
  const moved: string[] = [];
  const root = disk && listings.size > 0 ? unlessGone(() => new PinnedRoot(disk.directory)) : undefined;
  if (!root) return moved;
  const pending = [...listings.keys()];
  for (const directory of pending) {
    const list = (): Dirent<Buffer>[] =>
      root.inDirectory(innerPath(point, directory), (place) =>
        readdirSync(Buffer.from(place), { withFileTypes: true, encoding: "buffer" }),
      );
    for (const entry of unlessGone(list) ?? []) {
      const name = decode(entry.name);
      const path = joinPath(directory, name);
      const isNew = !listings.get(directory)?.has(name);
      if (isNew && (`/${name.toLowerCase()}` === journalPath || rights.forbidsMaking(path, entry.isSymbolicLink()))) {
        unlessGone(() => {
          root.atName(innerPath(point, path), (place) =>
            renameSync(place, Buffer.concat([Buffer.from(place), Buffer.from(suffix)])),
          );
          moved.push(path);
        });
      } else if (isNew && entry.isDirectory() && !isBarren(path)) pending.push(path);
    }
  }
  return moved;
}

function unlessGone<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
