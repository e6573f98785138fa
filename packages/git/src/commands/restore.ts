import type { Task } from "@x/kernel";
import { flag, lastOf, text } from "@x/utility";
import { fatal, refusal } from "../failure.ts";
import { filesAt, resolveRevision } from "../history/revisions.ts";
import { mergeFile } from "../merge/content.ts";
import type { Repository } from "../repository/repository.ts";
import type { Conflict } from "../repository/staging.ts";
import { type Entry, isSame, sortPaths } from "../repository/trees.ts";
import { blockedFailure } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { type Destinations, restorePaths } from "../worktree/checkout.ts";
import { Pathspec, requireKnown } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const sideOption = lastOf({
  ours: flag("--ours", "take our side of a conflict"),
  theirs: flag("--theirs", "take their side"),
  merged: flag("-m, --merge", "put the markers back in a file that is still in conflict"),
});

export const restore = defineSubcommand({
  name: "restore",
  summary: "restore files from the index or a commit",
  usage: "[OPTION]... PATH...",
  options: {
    source: text("-s, --source=COMMIT", "where to take the files from"),
    staged: flag("-S, --staged", "restore the index"),
    worktree: flag("-W, --worktree", "restore the work tree, which is the default"),
    side: sideOption,
    quiet: flag("-q, --quiet", "the default"),
  },
  *run(repository, { staged, worktree, side, source = staged ? "HEAD" : undefined }, { all }) {
    if (all.length === 0) throw fatal("you must specify path(s) to restore");
    if (source !== undefined && !(yield* resolveRevision(repository, source)))
      throw fatal(`could not resolve ${source}`);
    yield* restoreFiles(repository, all, { source, side, removes: true, index: staged, files: worktree || !staged });
    return 0;
  },
});

interface Restoration extends Destinations {
  /** The index, if not given. */
  readonly source: string | undefined;
  readonly side: "ours" | "theirs" | "merged" | undefined;
  /** Whether a conflict is passed over, where it would otherwise be refused. */
  readonly force?: boolean;
  /** Whether tracked files that the source lacks go. */
  readonly removes: boolean;
}

/** Gives the number of files that it wrote. */
export function* restoreFiles(repository: Repository, words: readonly string[], how: Restoration): Task<number> {
  const worktree = yield* openWorktree(repository);
  const { index, visibility } = worktree;
  const pathspec = new Pathspec(repository, words);
  const destinations = { ...how, byName: true };
  const source = new Map(how.source === undefined ? index.snapshot() : yield* filesAt(repository, how.source));
  const known =
    how.source === undefined ? index.paths() : sortPaths([...source.keys(), ...(how.removes ? index.paths() : [])]);
  requireKnown(pathspec, known);
  const paths = known.filter(pathspec.matches);
  const differs = (path: string): boolean => !isSame(index.entries.get(path), source.get(path));
  if (how.files && how.source !== undefined) {
    visibility.requireInside(known.filter(pathspec.covers).filter(differs));
    const named = pathspec.patterns.find(({ path }) => differs(path) && visibility.isBlocked(path));
    if (named) throw blockedFailure(named.word, "it cannot be restored; ask the user to");
  }
  const unmerged = how.source !== undefined && paths.find((path) => index.conflicts.has(path) && !source.has(path));
  if (unmerged) throw refusal(`path '${unmerged}' is unmerged`);
  if (how.source !== undefined) return yield* restorePaths(worktree, paths, source, destinations);
  for (const path of paths.filter((path) => index.conflicts.has(path))) {
    if (!how.side && !how.force) throw refusal(`path '${path}' is unmerged`);
    if (!how.side) {
      yield* repository.process.stderr.write(`warning: path '${path}' is unmerged\n`);
      continue;
    }
    const conflict = index.conflicts.get(path)!;
    const entry =
      how.side === "merged" ? yield* markAgain(repository, path, conflict) : conflict[how.side === "ours" ? 1 : 2];
    if (!entry)
      throw refusal(`path '${path}' does not have ${how.side === "merged" ? "every" : how.side.slice(0, -1)} version`);
    source.set(path, entry);
  }
  return yield* restorePaths(
    worktree,
    paths.filter((path) => source.has(path)),
    source,
    destinations,
  );
}

function* markAgain(repository: Repository, path: string, [base, ours, theirs]: Conflict): Task<Entry | undefined> {
  if (!ours || !theirs) return undefined;
  const settings = { labels: ["base", "ours", "theirs"], depth: 0 } as const;
  return (yield* mergeFile(repository, { settings, tell() {} }, path, {
    base,
    ours,
    theirs,
    origins: [path, path, path],
  })).entry;
}
