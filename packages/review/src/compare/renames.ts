import { repositoryOf } from "@x/fs/internal";
import type { Difference } from "./differences.ts";

/** For each file that has come, the one that went to become it: the same inode, or else the same content. */
export function findRenames(differences: readonly Difference[]): Map<Difference, Difference> {
  const renames = new Map<Difference, Difference>();
  const gone = new Set(differences.filter(({ before, after }) => !after && before!.type !== "directory"));
  const come = differences.filter(({ before, after }) => !before && after!.type !== "directory");
  for (const keyOf of [byInode, byContent]) {
    const sources = new Map<string | undefined, Difference[]>();
    for (const source of [...gone].reverse()) {
      const key = keyOf(source);
      if (key !== undefined && !sources.get(key)?.push(source)) sources.set(key, [source]);
    }
    for (const target of come) {
      const source = renames.has(target) ? undefined : sources.get(keyOf(target))?.pop();
      if (!source) continue;
      renames.set(target, source);
      gone.delete(source);
    }
  }
  return renames;
}

function byInode({ path, before, after, inode }: Difference): string | undefined {
  if (inode === undefined) return undefined;
  return `${repositoryOf(path)} ${(before ?? after)!.type} ${inode}`;
}

function byContent({ path, before, after }: Difference): string | undefined {
  const { type, hash, size } = (before ?? after)!;
  return size === 0 ? undefined : `${repositoryOf(path)} ${type} ${hash}`;
}
