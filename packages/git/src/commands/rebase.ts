import type { Task } from "@x/kernel";
import { choice, flag, lastOf, type OptionValues, text, UsageFailure, unsupported } from "@x/utility";
import { fatal, GitFailure, refusal } from "../failure.ts";
import { requireNotElsewhere } from "../history/branches.ts";
import { filesOf, pointHead } from "../history/commits.ts";
import { forkPoint, mergeBases } from "../history/merge-bases.ts";
import { findCommit, parseRange, resolveRef, upstreamOf } from "../history/revisions.ts";
import { parseTuning, tuningOption } from "../merge/commits.ts";
import { autostashOption, createAutostash, wantsAutostash } from "../operations/autostash.ts";
import { committerOptions, requireUnsigned } from "../operations/committing.ts";
import { isInPlace, planRebase } from "../operations/rebase-plan.ts";
import { type Departure, Rebase } from "../operations/rebasing.ts";
import { StateFiles } from "../operations/state.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";
import { checkOutResult, hasUnstaged, listUnmerged, stagedPaths } from "../worktree/merge.ts";
import { openWorktree } from "../worktree/worktree.ts";

const options = {
  step: lastOf({
    resume: flag("--continue", "commit what has been resolved, and go on"),
    skip: flag("--skip", "leave this commit out, and go on"),
    abort: flag("--abort", "go back to before the rebase"),
    quit: flag("--quit", "stop here, and leave HEAD and the files as they are"),
  }),
  onto: text("--onto=COMMIT", "put the commits there, in place of on the upstream"),
  keepsBase: flag("--keep-base", "put them where the branch left the upstream"),
  root: flag("--root", "with --onto, take every commit of the branch"),
  forkPoint: lastOf({
    yes: flag("--fork-point", "leave out what the upstream once had; the default if none is named"),
    no: flag("--no-fork-point", "do not"),
  }),
  force: flag("-f, --force-rebase, --no-ff", "make every commit anew"),
  reapplies: flag("--reapply-cherry-picks", "do not leave out changes that the upstream has"),
  redundant: choice("--empty=WHAT", "drop or keep a commit that becomes empty", ["drop", "keep"], { default: "drop" }),
  tuning: tuningOption,
  autostash: autostashOption,
  signsOff: flag("--signoff", "add a Signed-off-by line"),
  quiet: flag("-q, --quiet", "print less"),
  needless: flag("-m, --merge, --no-verify, --no-stat, --no-autosquash", "the default"),
  interactive: unsupported("-i, --interactive", "use git reset --soft, git cherry-pick and git commit --amend"),
  noSign: committerOptions.noSign,
};

type Settings = OptionValues<typeof options>;

export const rebase = defineSubcommand({
  name: "rebase",
  summary: "make a branch's commits again, on another base",
  usage: ["[OPTION]... [--onto COMMIT] [UPSTREAM [BRANCH]]", "--continue | --skip | --abort | --quit"],
  options,
  *run(repository, settings, { all }) {
    const state = new StateFiles(repository);
    const operation = new Rebase(repository);
    if (yield* state.has("rebase-apply"))
      throw fatal("only real git can go on with git am, or with git rebase --apply");
    const isUnderWay = yield* state.has("rebase-merge");
    if (all.length > (settings.step ? 0 : settings.root ? 1 : 2)) throw new UsageFailure("too many arguments");
    if (settings.step && !isUnderWay) throw fatal("No rebase in progress?");
    if (settings.step) return yield* operation[settings.step](settings.noSign);
    if (isUnderWay) throw fatal("a rebase is already in progress; try git rebase (--continue | --abort | --skip)");
    parseTuning(settings.tuning);
    const [upstream, branch] = settings.root ? [undefined, ...all] : all;
    const departure = yield* findDeparture(repository, settings, upstream === "-" ? "@{-1}" : upstream, branch);
    if (yield* wantsAutostash(repository, "rebase", settings.autostash))
      yield* createAutostash(repository, "rebase-merge/autostash");
    try {
      return yield* begin(repository, departure, { ...settings, force: settings.force || settings.signsOff }, branch);
    } catch (error) {
      if (error instanceof GitFailure && !(yield* state.has("rebase-merge/head-name"))) yield* operation.end(true);
      throw error;
    }
  },
});

function* findDeparture(
  repository: Repository,
  settings: Settings,
  named: string | undefined,
  branch: string | undefined,
): Task<Departure> {
  const { refs } = repository;
  if (settings.root && settings.onto === undefined) throw fatal("--root is supported only with --onto");
  if (settings.keepsBase && settings.onto !== undefined)
    throw fatal("options '--keep-base' and '--onto' cannot be used together");
  const current = yield* refs.head();
  const upstreamName = settings.root ? undefined : (named ?? (yield* upstreamOf(repository, current.branch)));
  if (upstreamName === undefined && !settings.root)
    throw new GitFailure(
      "There is no tracking information for the current branch.\nPlease specify which branch you want to rebase against.",
      1,
    );
  const upstream = upstreamName === undefined ? undefined : yield* findCommit(repository, upstreamName);
  if (upstreamName !== undefined && !upstream) throw fatal(`invalid upstream '${upstreamName}'`);

  const ref = `refs/heads/${branch ?? current.branch}`;
  const onBranch = (branch ?? current.branch) === undefined ? undefined : yield* refs.resolve(ref);
  const head = onBranch ?? (yield* findCommit(repository, branch ?? "HEAD"));
  if (!head)
    throw fatal(branch === undefined ? "Could not resolve HEAD to a commit" : `no such branch/commit '${branch}'`);
  if (onBranch && branch !== undefined) yield* requireNotElsewhere(repository, branch);

  const ontoName = settings.keepsBase
    ? `${upstreamName}...${branch ?? current.branch ?? "HEAD"}`
    : (settings.onto ?? upstreamName!);
  const onto = yield* findOnto(repository, ontoName);
  const seeksFork = settings.forkPoint ? settings.forkPoint === "yes" : named === undefined && !settings.keepsBase;
  const upstreamRef = seeksFork && upstreamName ? yield* resolveRef(repository, upstreamName) : undefined;
  const fork = upstreamRef && (yield* forkPoint(repository, upstreamRef, head));
  const headName = onBranch ? ref : "detached HEAD";
  return { head, headName, onto, ontoName, upstream: settings.keepsBase ? onto : upstream, fork };
}

/** `A...B` stands for where the two meet. */
function* findOnto(repository: Repository, name: string): Task<string> {
  const range = parseRange(name);
  const [one, other] = range?.symmetric
    ? [yield* findCommit(repository, range.from), yield* findCommit(repository, range.to)]
    : [yield* findCommit(repository, name)];
  if (!one || (range && !other)) throw fatal(`Does not point to a valid commit '${name}'`);
  const bases = other ? yield* mergeBases(repository, one, [other]) : [one];
  if (bases.length !== 1) throw fatal(`'${name}': need exactly one merge base`);
  return bases[0]!;
}

function* begin(
  repository: Repository,
  departure: Departure,
  settings: Settings,
  branch: string | undefined,
): Task<number> {
  const { refs, process } = repository;
  const { head, headName } = departure;
  const operation = new Rebase(repository);
  const worktree = yield* openWorktree(repository);
  const isEdited = yield* hasUnstaged(worktree);
  const isStaged = (yield* stagedPaths(worktree)).length > 0;
  if (isEdited || isStaged) {
    yield* process.stdout.write(listUnmerged(worktree));
    const more = isStaged ? "\nerror: additionally, your index contains uncommitted changes." : "";
    const problem = isEdited ? `You have unstaged changes.${more}` : "Your index contains uncommitted changes.";
    throw refusal(`cannot rebase: ${problem}\nerror: Please commit or stash them.`);
  }
  const isDone = yield* isInPlace(repository, departure);
  if (isDone && !settings.force && branch !== undefined) {
    yield* checkOutResult(worktree, worktree.index.snapshot(), { files: yield* filesOf(repository, head) }, "checkout");
    yield* pointHead(
      repository,
      headName.startsWith("refs/") ? headName : undefined,
      head,
      `rebase: checkout ${branch}`,
    );
  }
  const name = branch ?? (yield* refs.head()).branch ?? "HEAD";
  if (isDone && !settings.quiet)
    yield* process.stdout.write(
      `${name === "HEAD" ? name : `Current branch ${name}`} is up to date${settings.force ? ", rebase forced" : ""}.\n`,
    );
  if (isDone && !settings.force) return yield* operation.end(true);
  yield* requireUnsigned(repository, settings.noSign);
  return yield* operation.start(departure, yield* planRebase(repository, departure, settings.reapplies), settings);
}
