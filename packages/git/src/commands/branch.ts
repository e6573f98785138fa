import type { Task } from "@x/kernel";
import { flag, text, UsageFailure } from "@x/utility";
import { colorOptions } from "../diff/options.ts";
import { fatal } from "../failure.ts";
import { listBranches, listOptions } from "../history/branch-list.ts";
import { requireFreeBranch, requireNotElsewhere, setUpstream, trackStart, tryUpstream } from "../history/branches.ts";
import { logMove, moveRef } from "../history/commits.ts";
import { hasFilter } from "../history/references.ts";
import { findCommit, resolveRef, upstreamOf } from "../history/revisions.ts";
import { isAncestor } from "../history/walk.ts";
import { rebasedHead } from "../operations/state.ts";
import { noId } from "../repository/objects.ts";
import { shortenRef } from "../repository/refs.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";

export const branch = defineSubcommand({
  name: "branch",
  summary: "list, make, rename or delete branches",
  usage: ["[OPTION]... [--list PATTERN...]", "[-f] NAME [START]", "-m [OLD] NEW", "-d NAME..."],
  options: {
    ...listOptions,
    showCurrent: flag("--show-current", "print the name of the current branch"),
    remove: flag("-d, --delete", "delete branches that are merged"),
    forceRemove: flag("-D", "delete branches, merged or not"),
    move: flag("-m, --move", "rename a branch"),
    forceMove: flag("-M", "rename a branch, even over another"),
    force: flag("-f, --force", "reset a branch that exists"),
    upstream: text("-u, --set-upstream-to=BRANCH", "track this branch"),
    unsetUpstream: flag("--unset-upstream", "track nothing"),
    track: flag("-t, --track", "make the new branch track where it starts"),
    noTrack: flag("--no-track", "make the new branch track nothing"),
    quiet: flag("-q, --quiet", "print no confirmation"),
    ...colorOptions,
  },
  *run(repository, options, operands) {
    const words = operands.all;
    const { refs, process } = repository;
    const current = (yield* refs.head()).branch;
    if (options.remove || options.forceRemove) {
      if (words.length === 0) throw fatal("branch name required");
      let status = 0;
      for (const name of words)
        status |= yield* deleteBranch(repository, name, { ...options, force: options.force || options.forceRemove });
      return status;
    }
    if (options.showCurrent) yield* process.stdout.write(current === undefined ? "" : `${current}\n`);
    else if (options.move || options.forceMove) {
      const [from, to] = words.length === 1 ? [current, words[0]] : words;
      if (from === undefined || to === undefined || words.length > 2) throw fatal("branch name required");
      yield* renameBranch(repository, from, to, options.force || options.forceMove);
    } else if (options.upstream !== undefined || options.unsetUpstream)
      yield* changeUpstream(repository, words[0] ?? current, options);
    else if (words.length === 0 || options.list || hasFilter(options))
      yield* listBranches(repository, options, operands);
    else {
      if (options.all || options.remotes)
        throw fatal(
          "The -a, and -r, options to 'git branch' do not take a branch name.\nDid you mean to use: -a|-r --list <pattern>?",
        );
      if (words.length > 2) throw new UsageFailure("too many arguments");
      const [name = "", start = current ?? "HEAD"] = words;
      yield* requireFreeBranch(repository, name, options.force);
      const id = yield* findCommit(repository, words[1] ?? "HEAD");
      if (!id) throw fatal(`not a valid object name: '${start}'`);
      if (name === current || `refs/heads/${name}` === (yield* rebasedHead(repository)))
        throw fatal(`cannot force update the branch '${name}' checked out at '${repository.root}'`);
      yield* requireNotElsewhere(repository, name);
      yield* moveRef(repository, `refs/heads/${name}`, id, `branch: Created from ${start}`);
      if (!options.noTrack) yield* trackStart(repository, name, start, options);
    }
    return 0;
  },
});

function* deleteBranch(
  repository: Repository,
  name: string,
  { force, remotes, quiet }: { force: boolean; remotes: boolean; quiet: boolean },
): Task<number> {
  const { refs, process, objects } = repository;
  const ref = `refs/${remotes ? "remotes" : "heads"}/${name}`;
  const kind = remotes ? "remote-tracking branch" : "branch";
  const head = yield* refs.head();
  const id = yield* refs.resolve(ref);
  const upstream = remotes ? undefined : yield* upstreamOf(repository, name);
  let problem: string | undefined;
  if (!id) problem = `${kind} '${name}' not found.`;
  else if (ref === `refs/heads/${head.branch}` || ref === (yield* rebasedHead(repository)))
    problem = `Cannot delete branch '${name}' checked out at '${repository.root}'`;
  else if (
    !force &&
    !remotes &&
    !(yield* isAncestor(repository, id, (upstream && (yield* refs.resolve(upstream))) ?? head.id))
  ) {
    problem = `The branch '${name}' is not fully merged.\nIf you are sure you want to delete it, run 'git branch -D ${name}'.`;
  }
  if (problem) {
    yield* process.stderr.write(`error: ${problem}\n`);
    return 1;
  }
  yield* requireNotElsewhere(repository, name);
  yield* refs.remove(ref);
  if (upstream) yield* tryUpstream(repository, name, undefined);
  if (!quiet) yield* process.stdout.write(`Deleted ${kind} ${name} (was ${yield* objects.short(id!)}).\n`);
  return 0;
}

function* renameBranch(repository: Repository, from: string, to: string, force: boolean): Task<void> {
  const { refs } = repository;
  const [source, target] = [`refs/heads/${from}`, `refs/heads/${to}`];
  const current = (yield* refs.head()).branch;
  const id = yield* refs.resolve(source);
  if (!id && from !== current) throw fatal(`No branch named '${from}'.`);
  if (from === to) return;
  if (source === (yield* rebasedHead(repository)))
    throw fatal(`Branch ${source} is being rebased at ${repository.root}`);
  yield* requireFreeBranch(repository, to, force, source);
  if (to === current) throw fatal(`cannot force update the branch '${to}' checked out at '${repository.root}'`);
  for (const name of [from, to]) yield* requireNotElsewhere(repository, name);
  if (id) {
    yield* refs.rename(source, target, id);
    const reason = `Branch: renamed ${source} to ${target}`;
    yield* logMove(repository, target, id, id, reason);
    if (from === current) {
      yield* logMove(repository, "HEAD", id, noId, reason);
      yield* logMove(repository, "HEAD", undefined, id, reason);
    }
  }
  if (from === current) yield* refs.write("HEAD", `ref: ${target}`);
  const upstream = yield* upstreamOf(repository, from);
  if (upstream && (yield* tryUpstream(repository, to, upstream))) yield* setUpstream(repository, from, undefined);
}

function* changeUpstream(
  repository: Repository,
  name: string | undefined,
  { upstream, quiet }: { upstream: string | undefined; quiet: boolean },
): Task<void> {
  if (name === undefined || !(yield* repository.refs.resolve(`refs/heads/${name}`)))
    throw fatal(`branch '${name ?? "HEAD"}' does not exist`);
  const ref = upstream === undefined ? undefined : yield* resolveRef(repository, upstream);
  if (upstream !== undefined && !ref) throw fatal(`the requested upstream branch '${upstream}' does not exist`);
  if (!ref && !(yield* upstreamOf(repository, name))) throw fatal(`Branch '${name}' has no upstream information`);
  yield* setUpstream(repository, name, ref);
  if (ref && !quiet) yield* repository.process.stdout.write(`branch '${name}' set up to track '${shortenRef(ref)}'.\n`);
}
