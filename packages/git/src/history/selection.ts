import type { Task } from "@x/kernel";
import { compileRegex, type Regex } from "@x/pattern";
import { flag, integer, lastOf, list, type OptionValues, text } from "@x/utility";
import { compareTrees, type Pair } from "../diff/pairs.ts";
import { type Pickaxe, pickaxeOf } from "../diff/pickaxe.ts";
import { findOrigin, findRenames } from "../diff/renames.ts";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { type PathFilter, pathsAt } from "../repository/trees.ts";
import { visibilityOf } from "../repository/visibility.ts";
import type { Pathspec } from "../worktree/paths.ts";
import { type Commit, filesOf, formatPerson, readCommit, treeOf } from "./commits.ts";
import { type Extent, extentOptions, findExtent } from "./extent.ts";
import type { Shown } from "./pretty.ts";
import { parseRoughMoment } from "./rough-dates.ts";
import { startOptions } from "./starts.ts";
import { CommitQueue } from "./walk.ts";

export const selectionOptions = {
  count: integer("-n, --max-count=N, -NUM", "show at most N commits"),
  skip: integer("--skip=N", "leave out the first N", { default: 0 }),
  ...startOptions,
  ...extentOptions,
  merges: lastOf({ only: flag("--merges", "show only merges"), none: flag("--no-merges", "show no merges") }),
  fewestParents: integer("--min-parents=N", "show commits with at least N parents", { default: 0 }),
  mostParents: integer("--max-parents=N", "show commits with at most N parents", { default: Infinity }),
  firstParent: flag("--first-parent", "follow only the first parent of a merge"),
  since: text("--since=DATE, --after=DATE", "show newer commits"),
  until: text("--until=DATE, --before=DATE", "show older commits"),
  authors: list("--author=PATTERN", "show commits by this author"),
  committers: list("--committer=PATTERN", "show commits by this committer"),
  messages: list("--grep=PATTERN", "show commits whose message matches"),
  ignoreCase: flag("-i, --regexp-ignore-case", "ignore case in patterns"),
  dialect: lastOf(
    {
      basic: flag("--basic-regexp", "the default"),
      extended: flag("-E, --extended-regexp", "patterns are extended"),
      fixed: flag("-F, --fixed-strings", "patterns are text"),
    },
    { default: "basic" },
  ),
  counted: text("-S TEXT", "show commits that change how often TEXT occurs"),
  changed: text("-G PATTERN", "show commits that add or remove a matching line"),
  pickaxeAll: flag("--pickaxe-all", "with -S or -G, show all of a commit's files"),
  follow: flag("--follow", "follow one file through renames"),
};

type Settings = OptionValues<typeof selectionOptions>;

/** A commit on the walk. */
export interface Visit {
  readonly commit: Shown;
  /** Those that the walk goes on to. */
  readonly parents: readonly string[];
  /** `pruned` leaves the paths alone, and `rejected` fails another test. */
  readonly verdict: "shown" | "pruned" | "rejected";
  /** Against its first parent, if choosing it took that. */
  readonly pairs?: readonly Pair[] | undefined;
}

/** Walks history newest first, and judges each commit by `git log`'s options. */
export class Selection {
  readonly #repository: Repository;
  readonly #settings: Settings;
  readonly #pathspec: Pathspec;
  readonly #queue: CommitQueue;
  readonly #tests: [Regex, (commit: Commit) => string][] = [];
  readonly #since: number;
  readonly #until: number;
  readonly #pickaxe: Pickaxe | undefined;
  #extent!: Extent;
  #followed: string | undefined;
  /** Whether the followed file has had a blocked name. */
  #followsBlocked = false;

  constructor(repository: Repository, settings: Settings, pathspec: Pathspec) {
    const { since, until, dialect, ignoreCase, follow } = settings;
    if (follow && pathspec.patterns.length !== 1) throw fatal("--follow requires exactly one pathspec");
    this.#repository = repository;
    this.#settings = settings;
    this.#pathspec = pathspec;
    this.#queue = new CommitQueue(repository);
    this.#followed = follow ? pathspec.patterns[0]!.path : undefined;
    this.#since = since === undefined ? -Infinity : parseRoughMoment(repository, since).seconds;
    this.#until = until === undefined ? Infinity : parseRoughMoment(repository, until).seconds;
    this.#pickaxe = pickaxeOf(repository, settings);
    const test = (patterns: readonly string[], fieldOf: (commit: Commit) => string): void => {
      if (patterns.length > 0) this.#tests.push([compileRegex(patterns, { dialect, ignoreCase }), fieldOf]);
    };
    test(settings.authors, ({ author }) => formatPerson(author));
    test(settings.committers, ({ committer }) => formatPerson(committer));
    test(settings.messages, ({ message }) => message);
  }

  /** With `undefined`, it starts from `HEAD`. */
  *start(revisions: readonly string[] | undefined): Task<void> {
    const repository = this.#repository;
    this.#extent = yield* findExtent(repository, revisions ?? [yield* this.#requireHead()], this.#settings);
    yield* this.#queue.add(this.#extent.tips);
  }

  *#requireHead(): Task<string> {
    const { id, branch } = yield* this.#repository.refs.head();
    if (!id) throw fatal(`your current branch '${branch}' does not have any commits yet`);
    return (yield* readCommit(this.#repository, id)).id;
  }

  *next(): Task<Visit | undefined> {
    for (let commit = this.#queue.take(); commit; commit = this.#queue.take()) {
      if (this.#extent.range?.has(commit.id) === false || commit.committer.seconds < this.#since) continue;
      const visit = yield* this.#judge(commit);
      yield* this.#queue.add(visit.parents);
      if (!this.#settings.marksSides) return visit;
      return { ...visit, commit: { ...commit, mark: this.#extent.lefts.has(commit.id) ? "<" : ">" } };
    }
    return undefined;
  }

  *#judge(commit: Commit): Task<Visit> {
    const { firstParent, merges, fewestParents, mostParents, pickaxeAll } = this.#settings;
    const parents = firstParent ? commit.parents.slice(0, 1) : commit.parents;
    const leadsTo =
      this.#pathspec.isEverything || this.#followed !== undefined ? undefined : yield* this.#prune(commit, parents);
    if (leadsTo) return { commit, parents: leadsTo, verdict: "pruned" };
    const looksInside = this.#followed !== undefined || this.#pickaxe !== undefined;
    let pairs: Pair[] | undefined;
    if (looksInside) {
      const found = parents.length > 1 ? [] : yield* this.#changesOf(commit);
      pairs = [];
      for (const pair of found) if (!this.#pickaxe || (yield* this.#pickaxe(pair))) pairs.push(pair);
      if (pickaxeAll && pairs.length > 0) pairs = found;
    }
    const { budget } = this.#repository.process;
    const passes =
      pairs?.length !== 0 &&
      !this.#extent.isPassed(commit.id) &&
      commit.committer.seconds <= this.#until &&
      merges !== (commit.parents.length > 1 ? "none" : "only") &&
      commit.parents.length >= fewestParents &&
      commit.parents.length <= mostParents &&
      this.#tests.every(([regex, fieldOf]) =>
        fieldOf(commit)
          .split("\n")
          .some((line) => regex.test(line, budget)),
      );
    return { commit, parents, verdict: passes ? "shown" : "rejected", pairs };
  }

  /** If the commit leaves the paths alone, where the walk goes on. A merge that took them from one parent leads only there. */
  *#prune(commit: Commit, parents: readonly string[]): Task<readonly string[] | undefined> {
    const relevant = parents.filter(
      (parent) => this.#extent.range?.has(parent) !== false || this.#extent.stops.includes(parent),
    );
    for (const parent of relevant)
      if ((yield* this.#compare(commit, parent, this.#pathspec)).length === 0) return [parent];
    if (relevant.length > 0) return undefined;
    for (const parent of parents.length > 0 ? parents : [undefined])
      if ((yield* this.#compare(commit, parent, this.#pathspec)).length > 0) return undefined;
    return parents;
  }

  *#compare(commit: Commit, parent: string | undefined, filter: PathFilter): Task<Pair[]> {
    return yield* compareTrees(this.#repository.objects, yield* treeOf(this.#repository, parent), commit.tree, filter);
  }

  *#changesOf(commit: Commit): Task<Pair[]> {
    const followed = this.#followed;
    const changes = (filter: PathFilter): Task<Pair[]> => this.#compare(commit, commit.parents[0], filter);
    if (followed === undefined) return yield* findRenames(this.#repository, yield* changes(this.#pathspec));
    const { isBlocked, isHidden, inside } = visibilityOf(this.#repository);
    this.#followsBlocked ||= isBlocked(followed);
    const own = (yield* changes(pathsAt(followed)))
      .filter(({ path }) => inside.matches(path))
      .map((pair) => ({ ...pair, isWithheld: this.#followsBlocked }));
    if (own[0]?.status !== "A" || own[0].path !== followed) return own;
    const gone = (yield* changes(inside)).filter(({ status }) => status === "D");
    const earlier = [...(yield* filesOf(this.#repository, commit.parents[0]))].filter(([path]) => !isHidden(path));
    const pair = yield* findOrigin(this.#repository, own[0], gone, new Map(earlier));
    this.#followed = pair.from;
    return [pair];
  }
}
