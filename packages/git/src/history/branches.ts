import type { Task } from "@x/kernel";
import { counted } from "@x/utility";
import { fatal, GitFailure } from "../failure.ts";
import { isValidRef, shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { ifPresent, readOptional } from "../repository/storage.ts";
import { findCommit, resolveRef, upstreamOf } from "./revisions.ts";
import { diverge } from "./walk.ts";

export interface Tracking {
  readonly upstream: string;
  readonly isGone: boolean;
  readonly ahead: number;
  readonly behind: number;
}

export function* trackingOf(repository: Repository, branch: string | undefined): Task<Tracking | undefined> {
  const ref = yield* upstreamOf(repository, branch);
  if (!ref) return undefined;
  const ours = yield* repository.refs.resolve(`refs/heads/${branch}`);
  const theirs = yield* repository.refs.resolve(ref);
  const upstream = shortenRef(ref);
  if (!ours || !theirs || ours === theirs) return { upstream, isGone: !theirs, ahead: 0, behind: 0 };
  const { onlyLeft, onlyRight } = yield* diverge(repository, [ours], [theirs]);
  return { upstream, isGone: false, ahead: onlyLeft.size, behind: onlyRight.size };
}

/** As in `ahead 1, behind 2`. */
export function summarizeTracking({ isGone, ahead, behind }: Tracking): string {
  return [isGone && "gone", ahead && `ahead ${ahead}`, behind && `behind ${behind}`].filter(Boolean).join(", ");
}

export function describeTracking({ upstream, isGone, ahead, behind }: Tracking): string[] {
  if (isGone)
    return [
      `Your branch is based on '${upstream}', but the upstream is gone.`,
      '  (use "git branch --unset-upstream" to fixup)',
    ];
  if (ahead && behind) {
    return [
      `Your branch and '${upstream}' have diverged,`,
      `and have ${ahead} and ${behind} different commits each, respectively.`,
      '  (use "git pull" to merge the remote branch into yours)',
    ];
  }
  if (ahead)
    return [
      `Your branch is ahead of '${upstream}' by ${counted(ahead, "commit")}.`,
      '  (use "git push" to publish your local commits)',
    ];
  if (!behind) return [`Your branch is up to date with '${upstream}'.`];
  return [
    `Your branch is behind '${upstream}' by ${counted(behind, "commit")}, and can be fast-forwarded.`,
    '  (use "git pull" to update your local branch)',
  ];
}

/** As in `HEAD detached at v1`. */
export function* describeDetached(repository: Repository, id: string): Task<string | undefined> {
  const last = (yield* repository.refs.readLog("HEAD")).find(({ message }) => message.startsWith("checkout: moving"));
  if (!last) return undefined;
  const ref = yield* repository.refs.expand(last.message.split(" ").at(-1)!);
  const name =
    ref && ref !== "HEAD" && (yield* findCommit(repository, ref)) === last.id
      ? ref.replace(/^refs\/(tags|remotes)\//, "")
      : yield* repository.objects.short(last.id);
  return `HEAD detached ${last.id === id ? "at" : "from"} ${name}`;
}

/** Throws unless a branch of this name can be made. */
export function* requireFreeBranch({ refs }: Repository, name: string, force: boolean, leaving?: string): Task<void> {
  if (!isValidRef(name) || name === "HEAD") throw fatal(`'${name}' is not a valid branch name`);
  const ref = `refs/heads/${name}`;
  if (!force && (yield* refs.resolve(ref))) throw fatal(`a branch named '${name}' already exists`);
  yield* refs.requireRoomFor(ref, leaving);
}

/** Where the other work trees of this repository are, by the branches that they are on. */
export function* findCheckouts({
  process,
  config,
  gitDirectory,
  commonDirectory,
}: Repository): Task<Map<string, string>> {
  const { files } = process;
  const linked = `${commonDirectory}/worktrees`;
  const checkouts = new Map<string, string>();
  function* note(directory: string, dotGit: string): Task<void> {
    for (const file of ["HEAD", "rebase-merge/head-name"]) {
      const branch = (yield* readOptional(files, `${directory}/${file}`))?.match(/^(?:ref: )?refs\/heads\/(.+)/)?.[1];
      if (branch) checkouts.set(branch, dotGit.trim().replace(/\/\.git$/, ""));
    }
  }
  if (gitDirectory !== commonDirectory) {
    const bare =
      (yield* config.get("core.bare", `${commonDirectory}/config.worktree`)) ??
      (yield* config.get("core.bare", `${commonDirectory}/config`));
    if (bare !== "true") yield* note(commonDirectory, commonDirectory);
  }
  // This work tree's directory may be mounted apart from the others, so it is known by where it points.
  const own = yield* readOptional(files, `${gitDirectory}/gitdir`);
  for (const { name } of (yield* ifPresent(linked, files.list(linked))) ?? []) {
    const dotGit = yield* readOptional(files, `${linked}/${name}/gitdir`);
    if (dotGit !== undefined && dotGit !== own) yield* note(`${linked}/${name}`, dotGit);
  }
  return checkouts;
}

/** Throws if another work tree of this repository is on the branch. */
export function* requireNotElsewhere(repository: Repository, branch: string): Task<void> {
  const place = (yield* findCheckouts(repository)).get(branch);
  if (place !== undefined) throw fatal(`'${branch}' is already checked out at '${place}'`);
}

/** Makes a branch track a reference, or with `undefined` nothing. */
export function* setUpstream(
  { config, commonDirectory }: Repository,
  branch: string,
  ref: string | undefined,
): Task<void> {
  const [, remote = ".", name] = /^refs\/remotes\/([^/]+)\/(.+)/.exec(ref ?? "") ?? [];
  yield* config.set(`${commonDirectory}/config`, `branch.${branch}.remote`, ref && remote);
  yield* config.set(`${commonDirectory}/config`, `branch.${branch}.merge`, name ? `refs/heads/${name}` : ref);
}

/** As `setUpstream`, as a side effect of other work: where the configuration may not be written, it only warns. */
export function* tryUpstream(repository: Repository, branch: string, ref: string | undefined): Task<boolean> {
  try {
    yield* setUpstream(repository, branch, ref);
    return true;
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    yield* repository.process.stderr.write(
      `warning: the upstream of '${branch}' was not recorded: ${error.message.replace("fatal: ", "")}\n`,
    );
    return false;
  }
}

/** A branch that starts at a remote's branch tracks it. */
export function* trackStart(
  repository: Repository,
  branch: string,
  start: string,
  { track, quiet }: { track: boolean; quiet: boolean },
): Task<void> {
  const { name } = yield* repository.refs.follow((yield* resolveRef(repository, start)) ?? "");
  if (!name.startsWith("refs/remotes/") && !(track && name.startsWith("refs/heads/"))) return;
  if (!(yield* tryUpstream(repository, branch, name)) || quiet) return;
  yield* repository.process.stdout.write(`branch '${branch}' set up to track '${shortenRef(name)}'.\n`);
}
