import { parentOf } from "@x/kernel";
import { type Layer, versionOf } from "../layer.ts";
import type { Tree } from "../memory/tree.ts";

/** Reads off an overlay's inodes where it may differ from the lower layer, and what it takes that layer to hold. */
export function describeOverlay(
  tree: Tree,
  taken: ReadonlyMap<string, string>,
): Pick<Layer, "touched" | "expected" | "inodeOf"> {
  let standing: Set<string> | undefined;

  /** Whether a lower file that was never touched went along with a directory that has moved. */
  function hasMoved(path: string): boolean {
    let directory = parentOf(path);
    while (directory !== "/" && !taken.has(directory)) directory = parentOf(directory);
    if (directory === "/" || tree.find(directory)?.origin?.path === directory) return false;
    standing ??= new Set(
      [...tree.walk()].flatMap(([, { entries, origin }]) => (entries && origin ? [origin.path] : [])),
    );
    return standing.has(directory);
  }

  return {
    touched(path) {
      if (!tree.require("/").origin) return [];
      const directory = tree.find(path);
      if (directory?.origin?.path !== path) return undefined;
      return new Set([...directory.entries!.keys(), ...(directory.hidden ?? [])]);
    },
    expected: (path) => taken.get(path) ?? (hasMoved(path) ? undefined : versionOf(undefined)),
    inodeOf: ({ inode }) => inode * 2,
  };
}
