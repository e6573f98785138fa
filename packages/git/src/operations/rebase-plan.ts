import type { Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import { type Commit, readCommit, subjectOf } from "../history/commits.ts";
import { findEquivalent } from "../history/equivalence.ts";
import { listCommits } from "../history/listing.ts";
import { mergeBases } from "../history/merge-bases.ts";
import { findCommit } from "../history/revisions.ts";
import type { Repository } from "../repository/repository.ts";
import { isEmptyCommit } from "./picking.ts";

/** The commits of a rebase. */
export interface Route {
  /** Where the branch is now. */
  readonly head: string;
  readonly onto: string;
  /** What it has, the branch need not repeat. `undefined` rebases every commit. */
  readonly upstream: string | undefined;
  /** Where the branch left an upstream that has been rewritten since. */
  readonly fork: string | undefined;
}

/** Whether the branch already is a straight line from `onto`. */
export function* isInPlace(repository: Repository, { head, onto, upstream, fork }: Route): Task<boolean> {
  if (fork !== undefined && fork !== onto) return false;
  for (const id of new Set([onto, upstream ?? onto]))
    if ((yield* mergeBases(repository, id, [head])).join() !== onto) return false;
  return (yield* listCommits(repository, { merges: "only", count: 1 }, [`^${onto}`, head])).length === 0;
}

/** The lines of the list of what to do, oldest first. Merges are left out, and so are changes that the upstream has. */
export function* planRebase(
  repository: Repository,
  { head, onto, upstream, fork }: Route,
  reapplies: boolean,
): Task<string[]> {
  const { objects, process } = repository;
  function* between(tip: string, stops: readonly (string | undefined)[]): Task<Commit[]> {
    const revisions = [tip, ...stops.flatMap((id) => (id === undefined ? [] : `^${id}`))];
    const visits = yield* listCommits(
      repository,
      { merges: "none", order: "topological", oldestFirst: true },
      revisions,
    );
    return visits.map(({ commit }) => commit);
  }
  const commits = yield* between(head, [upstream ?? onto, fork]);
  const theirs = reapplies ? [] : yield* between(upstream ?? onto, [head, fork]);
  const repeated = yield* findEquivalent(repository, commits, theirs);
  for (const id of commits.map((commit) => commit.id).filter((commit) => repeated.has(commit)))
    yield* process.stderr.write(`warning: skipped previously applied commit ${yield* objects.short(id)}\n`);
  if (repeated.size > 0) yield* process.stderr.write("hint: use --reapply-cherry-picks to include skipped commits\n");
  const lines: string[] = [];
  for (const commit of commits.filter(({ id }) => !repeated.has(id)))
    lines.push(`pick ${commit.id} ${subjectOf(commit)}${(yield* isEmptyCommit(repository, commit)) ? " # empty" : ""}`);
  return lines;
}

/** One line of the list. Real git's interactive rebase may have written it. */
export type Instruction =
  | { readonly verb: "pick" | "edit"; readonly line: string; readonly commit: Commit }
  | { readonly verb: "break" | "drop" | "noop"; readonly line: string };

export function* readInstructions(repository: Repository, lines: readonly string[]): Task<Instruction[]> {
  const instructions: Instruction[] = [];
  for (const line of lines) {
    const [word, name = ""] = line.split(/\s+/);
    const verb = (["pick", "edit", "break", "drop", "noop"] as const).find(
      (known) => word === known || word === known[0],
    );
    if (!verb) throw fatal(`this rebase has a step that only real git can take: ${line}`);
    if (verb === "pick" || verb === "edit") {
      const id = yield* findCommit(repository, name);
      if (!id) throw fatal(`invalid line in the list of what to do: ${line}`);
      instructions.push({ verb, line, commit: yield* readCommit(repository, id) });
    } else instructions.push({ verb, line });
  }
  return instructions;
}
