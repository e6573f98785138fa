import type { Task } from "@x/kernel";
import { flag, lastOf, UsageFailure } from "@x/utility";
import { fatal } from "../failure.ts";
import { forkPoint, independent, mergeBases } from "../history/merge-bases.ts";
import { findCommit, resolveRef } from "../history/revisions.ts";
import { isAncestor } from "../history/walk.ts";
import type { Repository } from "../repository/repository.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";

const operandCounts = {
  common: [2, Infinity],
  ancestor: [2, 2],
  octopus: [1, Infinity],
  independent: [1, Infinity],
  fork: [1, 2],
} as const;

export const mergeBase = defineSubcommand({
  name: "merge-base",
  summary: "find where histories meet",
  usage: ["[--all] COMMIT COMMIT...", "--is-ancestor COMMIT COMMIT", "--fork-point REFERENCE [COMMIT]"],
  options: {
    all: flag("-a, --all", "print every best common ancestor"),
    mode: lastOf({
      ancestor: flag("--is-ancestor", "end with 0 if the first is behind the second, and with 1 if not"),
      octopus: flag("--octopus", "find an ancestor of all the commits"),
      independent: flag("--independent", "print those that are behind none of the others"),
      fork: flag("--fork-point", "find where the commit left the reference, by the reference's log"),
    }),
  },
  *run(repository, { all, mode }, { all: words }) {
    const [fewest, most] = operandCounts[mode ?? "common"];
    if (words.length < fewest || words.length > most) throw new UsageFailure("wrong number of commits");
    const ids: string[] = [];
    for (const word of mode === "fork" ? [words[1] ?? "HEAD"] : words) {
      const id = yield* findCommit(repository, word);
      if (!id) throw fatal(`Not a valid object name ${word}`);
      ids.push(id);
    }
    const [first = "", ...others] = ids;
    if (mode === "ancestor") return (yield* isAncestor(repository, first, others[0])) ? 0 : 1;
    let found: string[];
    if (mode === "fork") found = yield* findFork(repository, words[0]!, first);
    else if (mode === "independent") found = yield* independent(repository, ids);
    else if (mode === "octopus") found = yield* commonToAll(repository, ids.toReversed());
    else found = yield* mergeBases(repository, first, others);
    yield* repository.process.stdout.write(asLines(all || mode === "independent" ? found : found.slice(0, 1)));
    return found.length > 0 ? 0 : 1;
  },
});

function* findFork(repository: Repository, word: string, commit: string): Task<string[]> {
  const ref = yield* resolveRef(repository, word);
  if (!ref) throw fatal(`No such ref: '${word}'`);
  const id = yield* forkPoint(repository, ref, commit);
  return id ? [id] : [];
}

function* commonToAll(repository: Repository, ids: readonly string[]): Task<string[]> {
  let bases = ids.slice(0, 1);
  for (const id of ids.slice(1)) {
    const next: string[] = [];
    for (const base of bases) next.push(...(yield* mergeBases(repository, id, [base])));
    bases = next;
  }
  return yield* independent(repository, bases);
}
