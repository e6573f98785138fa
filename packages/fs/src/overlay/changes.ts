import { compareText, joinPath } from "@x/kernel";
import type { Inode } from "../memory/inode.ts";
import type { Tree } from "../memory/tree.ts";

/**
 * How one path of an overlay differs from the lower layer. A deleted or renamed directory is one change, and
 * `attributes` is a new mode or time alone.
 */
export type Change =
  | { readonly kind: "created" | "modified" | "attributes" | "deleted"; readonly path: string }
  | { readonly kind: "renamed"; readonly path: string; readonly from: string; readonly modified: boolean };

interface Arrival {
  readonly path: string;
  readonly inode: Inode;
  /** The lower file whose name it took. */
  readonly displaced: string | undefined;
}

/** Looks only at what is in memory, so the cost does not depend on the size of the lower layer. */
export function listChanges(tree: Tree): Change[] {
  const changes: Change[] = [];
  const arrivals: Arrival[] = [];
  /** For each lower file that has left its place, that place as the overlay now spells it. */
  const vacated = new Map<string, string>();
  const placed = new Set<Inode>();
  const pending = [{ path: "/", directory: tree.require("/") }];
  if (editOf(pending[0]!.directory)) changes.push({ kind: "attributes", path: "/" });

  for (const { path: parent, directory } of pending) {
    const lowerPath = (name: string): string => joinPath(directory.origin!.path, name);
    for (const name of directory.hidden ?? []) vacated.set(lowerPath(name), joinPath(parent, name));
    for (const [name, number] of directory.entries!) {
      const inode = tree.inodes.get(number);
      const path = joinPath(parent, name);
      const displaced = directory.hidden?.has(name) ? lowerPath(name) : undefined;
      if (inode.entries) pending.push({ path, directory: inode });
      if (displaced === undefined || inode.origin?.path !== displaced) {
        arrivals.push({ path, inode, displaced });
        continue;
      }
      vacated.delete(displaced);
      placed.add(inode);
      const kind = editOf(inode);
      if (kind) changes.push({ kind, path });
    }
  }
  return [...changes, ...matchMoves(arrivals, vacated, placed)].sort((a, b) => compareText(a.path, b.path));
}

function matchMoves(arrivals: readonly Arrival[], vacated: Map<string, string>, placed: Set<Inode>): Change[] {
  // A file that is still in its place, or has moved once already, has gained a hard link: that is no rename.
  const changes = arrivals.map(({ path, inode, displaced }): Change => {
    const from = inode.origin?.path;
    if (from === undefined || placed.has(inode)) return { kind: displaced ? "modified" : "created", path };
    placed.add(inode);
    vacated.delete(from);
    return { kind: "renamed", path, from, modified: editOf(inode) === "modified" };
  });
  for (const { displaced } of arrivals) if (displaced) vacated.delete(displaced);
  for (const path of vacated.values()) changes.push({ kind: "deleted", path });
  return changes;
}

function editOf({ origin, content, mode, mtime, type }: Inode): "modified" | "attributes" | undefined {
  if (!origin) return undefined;
  if (content) return "modified";
  const touched = type !== "directory" && mtime !== origin.stat.mtime;
  return touched || mode !== origin.stat.mode ? "attributes" : undefined;
}
