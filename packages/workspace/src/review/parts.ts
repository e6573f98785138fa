import { repositoryOf } from "@x/fs/internal";
import { parentOf } from "@x/kernel";
import { directoriesAbove } from "../paths.ts";
import { type Findings, parentsOf } from "./findings.ts";

/**
 * The paths by which a person can take the changes one at a time. A deleted directory is one part, and so is a
 * directory of nothing but ignored files. Repositories come last.
 */
export function partsOf({ changes: { files, git }, ignored }: Findings): string[] {
  const deleted = new Set(files.filter(({ kind }) => kind === "deleted").map(({ path }) => path));
  const parents = parentsOf(files);
  const sources = files.filter((change) => !ignored.has(change));
  const aboveSources = new Set([...sources, ...git].flatMap(({ path }) => [...directoriesAbove(path)]));
  const parts = [...sources, ...files.filter((change) => ignored.has(change))].flatMap((change) => {
    const { path, kind } = change;
    const fold = ignored.get(change);
    if (fold !== undefined && !aboveSources.has(fold)) return fold;
    // A new directory comes with its first file.
    if (kind === "created" && parents.has(path)) return [];
    return kind === "deleted" && deleted.has(parentOf(path)) ? [] : path;
  });
  return [...new Set([...parts, ...git.map(({ path }) => repositoryOf(path) ?? path)])];
}
