import { ancestorsOf, attempt, nameOf, SystemError, type Task } from "@x/kernel";
import { flag, UsageFailure } from "@x/utility";
import { fatal } from "../failure.ts";
import { modes } from "../repository/trees.ts";
import { defineSubcommand } from "../subcommand.ts";
import { fromTop, requireSafePath } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

export const mv = defineSubcommand({
  name: "mv",
  summary: "move or rename tracked files",
  usage: "[OPTION]... SOURCE... DESTINATION",
  options: {
    force: flag("-f, --force", "overwrite the destination"),
    skips: flag("-k", "skip moves that would fail"),
    dryRun: flag("-n, --dry-run", "only show what would be moved"),
    verbose: flag("-v, --verbose", "show what is moved"),
  },
  *run(repository, options, { all }) {
    if (all.length < 2) throw new UsageFailure("a source and a destination are needed");
    const { files, stdout } = repository.process;
    const worktree = yield* openWorktree(repository);
    const { index } = worktree;
    const sources = all.map((word) => fromTop(repository, word));
    const destination = sources.pop()!;
    const isInto = destination === "" || (yield* worktree.stat(destination))?.type === "directory";
    if (!isInto && sources.length > 1) throw fatal(`destination '${destination}' is not a directory`);
    /** Sources by their destinations. */
    const moves = new Map<string, string>();
    for (const from of sources) {
      const keepsSlash = all.at(-1)!.endsWith("/") && (yield* worktree.stat(from))?.type !== "directory";
      const to = isInto ? `${destination}/${nameOf(from)}`.replace(/^\//, "") : destination + (keepsSlash ? "/" : "");
      if (options.dryRun) yield* stdout.write(`Checking rename of '${from}' to '${to}'\n`);
      const obstacle = moves.has(to)
        ? "multiple sources for the same target"
        : yield* findObstacle(worktree, from, to, options.force);
      if (!obstacle) moves.set(to, from);
      else if (!options.skips) throw fatal(`${obstacle}, source=${from}, destination=${to}`);
    }
    if (!options.dryRun) yield* index.requireWritable();
    for (const [to, from] of moves) {
      requireSafePath(to);
      for (const path of options.verbose || options.dryRun ? new Set([from, ...trackedAt(worktree, from)]) : []) {
        yield* stdout.write(`Renaming ${path} to ${to}${path.slice(from.length)}\n`);
      }
      if (options.dryRun) continue;
      const parent = ancestorsOf(to).at(-1);
      const hasParent = parent === undefined || (yield* worktree.stat(parent))?.type === "directory";
      const error = hasParent
        ? yield* attempt(files.rename(worktree.locate(from), worktree.locate(to)))
        : new SystemError("ENOENT");
      if (error instanceof SystemError) {
        yield* index.save();
        throw fatal(`renaming '${from}' failed: ${error.message}`);
      }
      for (const path of trackedAt(worktree, from)) {
        index.set(to + path.slice(from.length), { ...index.entries.get(path)!, stamp: undefined });
        index.set(path, undefined);
      }
    }
    yield* index.save();
    return 0;
  },
});

function trackedAt({ index }: Worktree, place: string): string[] {
  return index.paths().filter((path) => `${path}/`.startsWith(`${place}/`));
}

function* findObstacle(worktree: Worktree, from: string, to: string, force: boolean): Task<string | undefined> {
  const { index, visibility } = worktree;
  if ([from, to].some(visibility.isOutside)) return `cannot move ${visibility.describeOutside()}`;
  const [source, target] = [yield* worktree.stat(from), yield* worktree.stat(to)];
  const tracked = trackedAt(worktree, from);
  const isDirectory = source?.type === "directory";
  if (!source) return "bad source";
  if (`${to}/`.startsWith(`${from}/`)) return "can not move directory into itself";
  if (isDirectory && target) return "cannot move directory over file";
  if (tracked.length === 0) return isDirectory ? "source directory is empty" : "not under version control";
  if (tracked.some((path) => index.conflicts.has(path))) return "conflicted";
  if (tracked.some((path) => index.entries.get(path)!.mode === modes.submodule))
    return "moving a submodule is not supported";
  const blocked = tracked.flatMap((path) => [path, to + path.slice(from.length)]).find(visibility.isBlocked);
  if (blocked) return `'${blocked}' is blocked from being read`;
  if (target && !force) return "destination exists";
  if (target?.type === "directory") return "Cannot overwrite";
  return to.endsWith("/") ? "destination directory does not exist" : undefined;
}
