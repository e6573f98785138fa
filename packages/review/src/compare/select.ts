import { repositoryOf } from "@x/fs/internal";
import { parentOf } from "@x/kernel";
import type { Difference } from "./differences.ts";
import { findRenames } from "./renames.ts";

/**
 * The differences that are `wanted`, with those that they cannot go without: the other half of a rename, the rest of a
 * `.git`, the directories that a new file needs, and what lies in a directory that goes.
 */
export function select(differences: readonly Difference[], wanted: (path: string) => boolean): Difference[] {
  const chosen = new Set(differences.filter(({ path }) => wanted(path)));
  if (chosen.size === differences.length) return [...chosen];
  const byPath = new Map(differences.map((difference) => [difference.path, difference]));
  const partners = new Map([...findRenames(differences)].flatMap((pair) => [pair, [pair[1], pair[0]] as const]));
  const children = new Map<string, Difference[]>();
  for (const difference of differences) {
    for (const key of new Set([parentOf(difference.path), repositoryOf(difference.path)]))
      if (key !== undefined && !children.get(key)?.push(difference)) children.set(key, [difference]);
  }
  for (const difference of chosen) {
    const { path, before, after } = difference;
    const partner = partners.get(difference);
    if (partner) chosen.add(partner);
    const parent = byPath.get(parentOf(path));
    if (after && parent && parent.before?.type !== "directory") chosen.add(parent);
    const goes = before?.type === "directory" && after?.type !== "directory";
    const tree = repositoryOf(path) ?? (goes ? path : undefined);
    if (tree === undefined) continue;
    for (const other of children.get(tree) ?? []) chosen.add(other);
    children.delete(tree);
  }
  return differences.filter((difference) => chosen.has(difference));
}

export function invert(difference: Difference): Difference {
  return { ...difference, before: difference.after, after: difference.before };
}
