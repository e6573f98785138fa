import { formatUnifiedHunk, groupHunks } from "@x/diff";
import type { Task } from "@x/kernel";
import { compareContents } from "../diff/comparison.ts";
import { defaultDiffSettings } from "../diff/options.ts";
import { compareTrees, type Pair } from "../diff/pairs.ts";
import type { Repository } from "../repository/repository.ts";
import { type Commit, treeOf } from "./commits.ts";

/** The ids of those `commits` that make the same change as one of `others`, but for white space and line numbers. */
export function* findEquivalent(
  repository: Repository,
  commits: readonly Commit[],
  others: readonly Commit[],
): Task<Set<string>> {
  const byFiles = new Map<string, { id: string; pairs: Pair[]; patch?: string }[]>();
  for (const commit of others.length > 0 ? commits : []) {
    const { pairs, outline } = yield* changesOf(repository, commit);
    if (pairs.length > 0) byFiles.set(outline, [...(byFiles.get(outline) ?? []), { id: commit.id, pairs }]);
  }
  const found = new Set<string>();
  for (const other of byFiles.size > 0 ? others : []) {
    const { pairs, outline } = yield* changesOf(repository, other);
    const rivals = byFiles.get(outline) ?? [];
    const patch = rivals.length > 0 ? yield* patchOf(repository, pairs) : "";
    for (const rival of rivals) {
      rival.patch ??= yield* patchOf(repository, rival.pairs);
      if (rival.patch === patch) found.add(rival.id);
    }
  }
  return found;
}

function* changesOf(repository: Repository, { tree, parents }: Commit): Task<{ pairs: Pair[]; outline: string }> {
  const pairs = yield* compareTrees(repository.objects, yield* treeOf(repository, parents[0]), tree);
  const outline = pairs.map(({ path, old, now }) => (old?.mode === now?.mode ? [path] : [path, old?.mode, now?.mode]));
  return { pairs, outline: JSON.stringify(outline) };
}

function* patchOf(repository: Repository, pairs: readonly Pair[]): Task<string> {
  let patch = "";
  for (const pair of pairs) {
    const { isBinary, before, after, changes } = yield* compareContents(repository, pair, defaultDiffSettings);
    const hunks = groupHunks(changes, before.length, 3).map((hunk) => formatUnifiedHunk(hunk, before, after));
    patch += `${isBinary ? `${pair.old?.id}${pair.now?.id}` : hunks.join("").replace(/^[@\\].*|[ \t\r\n]/gm, "")}\n`;
  }
  return patch;
}
