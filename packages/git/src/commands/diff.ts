import { compareText, type Task } from "@x/kernel";
import { flag, lastOf, type OptionValues } from "@x/utility";
import { formatCombined } from "../diff/combined.ts";
import { findStaged, findUncommitted, findUnstaged } from "../diff/local.ts";
import { diffOptions, patchByDefault, showsPatch } from "../diff/options.ts";
import { compareTrees, type Pair, pairOf } from "../diff/pairs.ts";
import { comparePaths } from "../diff/plain-files.ts";
import { DiffReport } from "../diff/report.ts";
import { fatal } from "../failure.ts";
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
import { locateRepository, pathFromTop } from "../repository/location.ts";
import { openRepository, openWithoutRepository, type Repository } from "../repository/repository.ts";
import { type Entry, isSame, modes, type PathFilter } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import { defineStandalone, type Invocation, type Operands } from "../subcommand.ts";
import { attributeLookup } from "../worktree/attributes.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const options = {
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
};

type Settings = OptionValues<typeof options>;

interface Findings {
  readonly found: readonly Pair[];
  readonly report: DiffReport;
}

export const diff = defineStandalone({
  name: "diff",
  summary: "show changes between commits, the index and the work tree",
  usage: ["[OPTION]... [--cached] [COMMIT [COMMIT]] [[--] PATH...]", "[OPTION]... --no-index PATH PATH"],
  options,
  *run(invocation, given, operands) {
    const settings = patchByDefault(given);
    const isPlain = settings.noIndex || (yield* namesPlainFiles(invocation, operands));
    const { found, report } = yield* isPlain
      ? comparePlain(openWithoutRepository(invocation), settings, operands)
      : compareTracked(yield* openRepository(invocation), settings, operands);
    const pairs = yield* report.refine(found);
    if (!settings.quiet) yield* report.print(pairs, invocation.process.stdout);
    const tells = settings.exitCode || settings.quiet || isPlain;
    const differs = tells && (settings.spaces ? yield* report.tally(pairs) : pairs).length > 0;
    return Number(differs) + (report.hasFaults ? 2 : 0);
  },
});

/** Two paths imply `--no-index` if either is outside the repository, or there is none. */
function* namesPlainFiles(invocation: Invocation, { all, words, paths }: Operands): Task<boolean> {
  if (all.length !== 2) return false;
  const location = yield* locateRepository(invocation);
  if (!location) return true;
  if (paths && words.length > 0) return false;
  return all.some((word) => pathFromTop(location, word, invocation.process.cwd) === undefined);
}

function* comparePlain(repository: Repository, settings: Settings, { all }: Operands): Task<Findings> {
  const report = new DiffReport(repository, settings, undefined, () => false);
  return { found: yield* comparePaths(repository, all), report };
}

function* compareTracked(repository: Repository, settings: Settings, operands: Operands): Task<Findings> {
  const { revisions, paths } = yield* splitRevisions(repository, operands);
  const pathspec = new Pathspec(repository, paths);
  let overview: Overview | undefined;
  let found: Pair[];
  if (revisions.length > 1 || revisions.some(parseRange))
    found = yield* compareRevisions(repository, revisions, pathspec);
  else {
    const worktree = yield* openWorktree(repository);
    overview = new Overview(worktree);
    found = yield* compareLocal(worktree, overview, revisions[0], settings, pathspec);
    if (!settings.cached && !settings.stage && revisions.length === 0 && showsPatch(settings) && !settings.quiet)
      found = yield* printConflicts(worktree, found, settings.context);
  }
  const base = settings.relative ? repository.prefix : "";
  const [{ isBlocked }, attributesOf] = [visibilityOf(repository), attributeLookup(repository, overview)];
  const report = new DiffReport(
    repository,
    settings,
    (path) => attributesOf(base + path),
    (path) => isBlocked(base + path),
  );
  return { found: base === "" ? found : within(base, found), report };
}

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
  overview: Overview,
  revision: string | undefined,
  { cached, stage = "ours" }: Settings,
  filter: PathFilter,
): Task<Pair[]> {
  const { repository, index } = worktree;
  const tree = revision === undefined ? undefined : yield* requireObject(repository, revision, "tree");
  if (tree && !cached) return yield* findUncommitted(worktree, tree, filter, overview);
  const pairs = yield* cached
    ? findStaged(worktree, tree ?? (yield* treeOf(repository, yield* repository.refs.resolve("HEAD"))), filter)
    : findUnstaged(worktree, filter, overview);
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
