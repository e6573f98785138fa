import { compareText, encode, joinPath, nameOf, type Process, readAll, type Task } from "@x/kernel";
import { flag, lastOf } from "@x/utility";
import { formatCombined } from "../diff/combined.ts";
import { findStaged, findUncommitted, findUnstaged } from "../diff/local.ts";
import { diffOptions, patchByDefault, showsPatch } from "../diff/options.ts";
import { compareTrees, type Pair, pairOf } from "../diff/pairs.ts";
import { DiffReport } from "../diff/report.ts";
import { fatal, GitFailure, refusal } from "../failure.ts";
import { treeOf } from "../history/commits.ts";
import { mergeBases } from "../history/merge-bases.ts";
import {
  parseRange,
  peel,
  requireObject,
  requireVisibleBlob,
  resolveRevision,
  splitRevisions,
} from "../history/revisions.ts";
import { locateRepository } from "../repository/location.ts";
import { openRepository, openWithoutRepository, type Repository } from "../repository/repository.ts";
import { type Entry, isSame, modes, type PathFilter, sortPaths } from "../repository/trees.ts";
import { noteBlocked, visibilityOf } from "../repository/visibility.ts";
import { defineStandalone } from "../subcommand.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const nothing = "/dev/null";

export const diff = defineStandalone({
  name: "diff",
  summary: "show changes between commits, the index and the work tree",
  usage: ["[OPTION]... [--cached] [COMMIT [COMMIT]] [[--] PATH...]", "[OPTION]... --no-index PATH PATH"],
  options: {
    cached: flag("--cached, --staged", "compare the index with a commit"),
    stage: lastOf({
      base: flag("-1, --base", "compare a file that is in conflict with its base"),
      ours: flag("-2, --ours", "compare it with our side"),
      theirs: flag("-3, --theirs", "compare it with their side"),
    }),
    noIndex: flag("--no-index", "compare two paths, tracked or not"),
    relative: flag("--relative", "show only the current directory, with names from there"),
    exitCode: flag("--exit-code", "end with 1 if there are differences"),
    quiet: flag("--quiet", "as --exit-code, and print nothing"),
    ...diffOptions,
  },
  *run(invocation, options, operands) {
    const { process } = invocation;
    const settings = patchByDefault(options);
    const isPlain = options.noIndex || (operands.all.length === 2 && !(yield* locateRepository(invocation)));
    let report: DiffReport;
    let found: Pair[];
    if (isPlain) {
      const repository = openWithoutRepository(invocation);
      report = new DiffReport(repository, settings, undefined, () => false);
      found = yield* comparePaths(repository, operands.all);
    } else {
      const repository = yield* openRepository(invocation);
      const { revisions, paths } = yield* splitRevisions(repository, operands);
      const pathspec = new Pathspec(repository, paths);
      const base = options.relative ? repository.prefix : "";
      const { isBlocked } = visibilityOf(repository);
      report = new DiffReport(repository, settings, attributeLookup(repository), (path) => isBlocked(base + path));
      if (revisions.length > 1 || revisions.some(parseRange))
        found = yield* compareRevisions(repository, revisions, pathspec);
      else {
        const worktree = yield* openWorktree(repository);
        found = yield* compareLocal(worktree, revisions[0], options, pathspec);
        if (!options.cached && !options.stage && revisions.length === 0 && showsPatch(settings) && !options.quiet) {
          found = yield* printConflicts(worktree, found, options.context);
        }
      }
      if (options.relative) found = within(repository.prefix, found);
    }
    const pairs = yield* report.refine(found);
    if (!options.quiet) yield* report.print(pairs, process.stdout);
    const tells = options.exitCode || options.quiet || isPlain;
    const differs = tells && (options.spaces ? yield* report.tally(pairs) : pairs).length > 0;
    return Number(differs) + (report.hasFaults ? 2 : 0);
  },
});

function within(prefix: string, pairs: readonly Pair[]): Pair[] {
  return pairs
    .filter(({ path }) => path.startsWith(prefix))
    .map((pair) => ({ ...pair, from: pair.from.slice(prefix.length), path: pair.path.slice(prefix.length) }));
}

function* compareRevisions(repository: Repository, revisions: readonly string[], filter: PathFilter): Task<Pair[]> {
  const range = parseRange(revisions[0]!);
  if (revisions.length !== (range ? 1 : 2)) throw fatal("comparing more than two revisions is not supported");
  let [from, to] = range ? [range.from, range.to] : (revisions as [string, string]);
  if (to.startsWith("^")) [from, to] = [to.slice(1), from];
  if (range?.symmetric) {
    const ends = [
      yield* requireObject(repository, from, "commit"),
      yield* requireObject(repository, to, "commit"),
    ] as const;
    const [base] = yield* mergeBases(repository, ends[0], [ends[1]]);
    if (!base) throw fatal(`${revisions[0]}: no merge base`);
    from = base;
  }
  const blobs: Entry[] = [];
  for (const word of [from, to]) {
    const id = yield* peel(repository, yield* resolveRevision(repository, word), "blob");
    if (!id) continue;
    yield* requireVisibleBlob(repository, word, id);
    blobs.push({ mode: modes.file, id });
  }
  if (blobs.length === 2) {
    const [old, path] = [from, to].map((word) => word.replace(/^[^:]*:/, "")) as [string, string];
    return isSame(blobs[0], blobs[1]) ? [] : [{ ...pairOf(path, blobs[0], blobs[1]), from: old }];
  }
  return yield* compareTrees(
    repository.objects,
    yield* requireObject(repository, from, "tree"),
    yield* requireObject(repository, to, "tree"),
    filter,
  );
}

function* compareLocal(
  worktree: Worktree,
  revision: string | undefined,
  { cached, stage = "ours" }: { cached: boolean; stage: "base" | "ours" | "theirs" | undefined },
  filter: PathFilter,
): Task<Pair[]> {
  const { repository, index } = worktree;
  const tree = revision === undefined ? undefined : yield* requireObject(repository, revision, "tree");
  if (tree && !cached) return yield* findUncommitted(worktree, tree, filter);
  const pairs = yield* cached
    ? findStaged(worktree, tree ?? (yield* treeOf(repository, yield* repository.refs.resolve("HEAD"))), filter)
    : findUnstaged(worktree, filter);
  for (const [path, [base, ours, theirs]] of index.conflicts) {
    if (!filter.matches(path)) continue;
    pairs.push({ status: "U", from: path, path });
    const side = { base, ours, theirs }[stage];
    const file = side && !cached ? yield* worktree.entry(path) : side;
    if (!isSame(side, file)) pairs.push(pairOf(path, side, file));
  }
  return pairs.sort((one, other) => compareText(one.path, other.path));
}

/** Prints the conflicts that have two sides, and gives the pairs that remain. */
function* printConflicts(worktree: Worktree, pairs: readonly Pair[], context: number | undefined): Task<Pair[]> {
  const { repository, index } = worktree;
  const printed = new Set<string>();
  for (const { path } of pairs.filter(({ status }) => status === "U")) {
    const parents = index.conflicts.get(path)!.slice(1);
    if (!parents.every(Boolean)) continue;
    printed.add(path);
    yield* repository.process.stdout.write(
      yield* formatCombined(repository, { path, parents, result: yield* worktree.entry(path) }, true, context),
    );
  }
  return pairs.filter(({ path }) => !printed.has(path));
}

function* isDirectory({ files }: Process, path: string | undefined): Task<boolean> {
  return path !== undefined && (yield* files.probe(path, false))?.type === "directory";
}

function* comparePaths(repository: Repository, operands: readonly string[]): Task<Pair[]> {
  if (operands.length !== 2) throw new GitFailure("usage: git diff --no-index [<options>] <path> <path>", 129);
  const { process } = repository;
  let [left, right] = operands.map((path) => (path === nothing ? undefined : path));
  const kinds = [yield* isDirectory(process, left), yield* isDirectory(process, right)];
  if (left && right && kinds[0] && !kinds[1]) left = joinPath(left, nameOf(right));
  else if (left && right && kinds[1] && !kinds[0]) right = joinPath(right, nameOf(left));
  const [olds, news] = [yield* readFiles(repository, left), yield* readFiles(repository, right)];
  return sortPaths([...olds.keys(), ...news.keys()]).flatMap((name) => {
    const [old, now] = [olds.get(name), news.get(name)];
    return isSame(old, now) ? [] : [{ ...pairOf(now?.path ?? nothing, old, now), from: old?.path ?? nothing }];
  });
}

/** The files at or under a path, by the rest of their names. Blocked ones under it are passed over. */
function* readFiles(repository: Repository, root: string | undefined): Task<Map<string, Entry & { path: string }>> {
  const { process, objects } = repository;
  const { files } = process;
  const visibility = visibilityOf({ ...repository, root: "/" });
  const blocked: string[] = [];
  const found = new Map<string, Entry & { path: string }>();
  const pending = root === undefined ? [] : [root];
  for (const path of pending) {
    const stat = path === "-" ? yield* process.stdin.stat() : yield* files.probe(path, path.startsWith("/dev/"));
    if (!stat) throw refusal(`Could not access '${path}'`);
    if (stat.type === "directory") {
      const real = yield* files.realPath(path);
      for (const { name, type } of yield* files.list(path)) {
        const place = joinPath(real, name).slice(1);
        const isBlocked = type === "directory" ? visibility.isBlockedDirectory(place) : visibility.isBlocked(place);
        (isBlocked ? blocked : pending).push(joinPath(path, name));
      }
      continue;
    }
    const isLink = stat.type === "symlink";
    const content = isLink
      ? encode(yield* files.readLink(path))
      : yield* path === "-" ? readAll(process, process.stdin) : files.readFile(path);
    const mode = isLink ? modes.link : stat.mode & 0o100 ? modes.executable : modes.file;
    found.set(path.slice(root!.length).replace(/^\//, ""), { path, mode, id: objects.draft(content) });
  }
  yield* noteBlocked(repository, blocked, "not compared");
  return found;
}
