import { splitLines } from "@x/diff";
import { decode, type Task } from "@x/kernel";
import { flag, list, text, UsageFailure } from "@x/utility";
import { formatAnnotated, formatOptions, formatPorcelain } from "../blame/format.ts";
import { chooseLines } from "../blame/ranges.ts";
import { traceLines, type Version } from "../blame/trace.ts";
import { lineKeys } from "../diff/comparison.ts";
import { compareSnapshots, type Pair, quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { type Commit, filesOf, parseMoment, readCommit } from "../history/commits.ts";
import { readMailmap } from "../history/mailmap.ts";
import { findCommit, parseRange } from "../history/revisions.ts";
import { parseRoughMoment } from "../history/rough-dates.ts";
import { diverge } from "../history/walk.ts";
import { emptyTreeId, noId } from "../repository/objects.ts";
import type { Repository } from "../repository/repository.ts";
import { entryAt, modes } from "../repository/trees.ts";
import { blockedFailure, visibilityOf } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { fromTop, requireReachable } from "../worktree/paths.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const blame = defineSubcommand({
  name: "blame",
  summary: "show the commit that last changed each line",
  usage: "[OPTION]... [REVISION] [--] FILE",
  options: {
    ranges: list("-L RANGE", "only lines N,M or N,+COUNT; either end may be /REGEX/; or :FUNCTION"),
    ignoresSpace: flag("-w", "ignore white space"),
    firstParent: flag("--first-parent", "follow only the first parent of a merge"),
    since: text("--since=DATE", "look no further back"),
    ...formatOptions,
  },
  *run(repository, options, { all, paths }) {
    const { objects, process, config } = repository;
    // The revision may also follow the file.
    const isFileFirst = !paths && all.length === 2 && (yield* findCommit(repository, all[1]!)) !== undefined;
    const [file, ...revisions] = isFileFirst ? all : all.toReversed();
    if (file === undefined || (paths && paths.length !== 1)) throw new UsageFailure("name one file");
    const path = fromTop(repository, file);
    requireReachable(repository, file, path);
    if (visibilityOf(repository).isBlocked(path)) throw blockedFailure(path, "its lines cannot be shown", 128);
    if (yield* config.get("blame.ignoreRevsFile"))
      yield* process.stderr.write("warning: blame.ignoreRevsFile is not supported, so no commit is passed over\n");

    const { tip, stops } = yield* readLimits(repository, revisions);
    const start = yield* tip ? committedVersion(repository, tip, path) : localVersion(repository, path);
    const tips = tip ? [tip.commit.id] : start.commit.parents;
    const within = stops.length > 0 ? (yield* diverge(repository, tips, stops)).onlyLeft : undefined;
    const since = options.since === undefined ? -Infinity : parseRoughMoment(repository, options.since).seconds;
    const lines = splitLines(decode(yield* objects.read(start.entry.id)));
    const attributions = yield* traceLines(
      repository,
      start,
      chooseLines(options.ranges, path, lines, process.budget),
      {
        key: options.ignoresSpace ? lineKeys.all : undefined,
        firstParent: options.firstParent,
        isBeyondLimit: ({ id, committer }) => id !== noId && (within?.has(id) === false || committer.seconds < since),
      },
    );
    let abbreviation = options.abbreviation ?? 0;
    for (const id of new Set(attributions.map(({ origin }) => origin.commit.id)))
      abbreviation = Math.max(abbreviation, (yield* objects.short(id, options.abbreviation)).length);
    const rows = (options.porcelain ? formatPorcelain : formatAnnotated)(attributions, {
      ...options,
      abbreviation,
      path,
      lines,
      mailmap: yield* readMailmap(repository),
      quote: yield* quotingOf(repository),
      now: process.now(),
    });
    for (const row of rows) yield* process.stdout.write(row);
    return 0;
  },
});

interface Tip {
  /** As it was written. */
  readonly name: string;
  readonly commit: Commit;
}

/** The commit to start from, unless that is the work tree, and those at which to stop. */
function* readLimits(
  repository: Repository,
  words: readonly string[],
): Task<{ tip: Tip | undefined; stops: string[] }> {
  const [tips, stops]: [Tip[], string[]] = [[], []];
  for (const word of words) {
    const range = parseRange(word);
    for (const end of range && !range.symmetric ? [`^${range.from}`, range.to] : [word]) {
      const id = yield* findCommit(repository, end.replace(/^\^/, ""));
      if (!id) throw fatal(`bad revision '${word}'`);
      if (end.startsWith("^")) stops.push(id);
      else tips.push({ name: end, commit: yield* readCommit(repository, id) });
    }
  }
  if (tips.length > 1) throw fatal("More than one commit to dig from");
  return { tip: tips[0], stops };
}

function* committedVersion(repository: Repository, { commit, name }: Tip, path: string): Task<Version> {
  const entry = yield* entryAt(repository.objects, commit.tree, path);
  if (!entry || entry.mode === modes.tree || entry.mode === modes.submodule)
    throw fatal(`no such path ${path} in ${name}`);
  return { commit, path, entry };
}

/** The file in the work tree, as if in a commit on top of `HEAD`. */
function* localVersion(repository: Repository, path: string): Task<Version> {
  const { refs, objects } = repository;
  const { id } = yield* refs.head();
  if (!id) throw fatal("no such ref: HEAD");
  const worktree = yield* openWorktree(repository);
  if (!worktree.index.has(path) && !(yield* entryAt(objects, (yield* readCommit(repository, id)).tree, path)))
    throw fatal(`no such path '${path}' in HEAD`);
  const entry = yield* worktree.entry(path);
  if (!entry || entry.mode === modes.submodule) throw fatal(`Cannot lstat '${path}': No such file or directory`);
  const nobody = { name: "Not Committed Yet", email: "not.committed.yet", ...parseMoment(repository, "now") };
  const parents = [id, yield* refs.resolve("MERGE_HEAD")].filter((parent) => parent !== undefined);
  const message = `Version of ${path} from ${path}\n`;
  const commit = { id: noId, tree: emptyTreeId, parents, author: nobody, committer: nobody, message };
  function* changesSince(parent: Commit): Task<Pair[]> {
    const staged = new Map(worktree.index.snapshot()).set(path, entry!);
    return compareSnapshots(yield* filesOf(repository, parent.id), staged, worktree.visibility.isInside);
  }
  return { commit, path, entry, changesSince };
}
