import { call, type Task } from "@x/kernel";
import { list } from "@x/utility";
import { parseThreshold } from "../diff/options.ts";
import { fatal } from "../failure.ts";
import { filesOf } from "../history/commits.ts";
import { mergeBases } from "../history/merge-bases.ts";
import type { Repository } from "../repository/repository.ts";
import type { Snapshot } from "../repository/trees.ts";
import type { MergeSettings } from "./paths.ts";
import { mergeSnapshots } from "./trees.ts";

export const tuningOption = list("-X, --strategy-option=OPTION", "ours, theirs or find-renames=N");

export type Tuning = Omit<MergeSettings, "labels">;

/** Reads what `-X` was given. */
export function parseTuning(words: readonly string[] = []): Tuning {
  let tuning: Tuning = { depth: 0 };
  for (const word of words) {
    const [isThreshold, written = "50%"] = /^(?:find-renames|rename-threshold)(?:=(.*))?$/.exec(word) ?? [];
    if (word === "ours" || word === "theirs") tuning = { ...tuning, favours: word };
    else if (isThreshold) tuning = { ...tuning, threshold: parseThreshold(written) };
    else throw fatal(`unknown or unsupported strategy option: -X${word}`);
  }
  return tuning;
}

export interface Base {
  readonly files: Snapshot;
  readonly label: string;
}

/** Makes one base of several by merging them, oldest first. Their conflicts stay in it, markers and all. */
export function* joinBases(repository: Repository, bases: readonly string[], { depth, threshold }: Tuning): Task<Base> {
  const [first, ...others] = bases.toReversed();
  let files = yield* filesOf(repository, first);
  if (first === undefined) return { files, label: "empty tree" };
  if (others.length === 0) return { files, label: yield* repository.objects.short(first) };
  const tuning = { depth: depth + 1, threshold };
  const joined = [first];
  for (const next of others) {
    const base = yield* call(joinBases(repository, yield* mergeBases(repository, next, joined), tuning));
    const labels = [base.label, "Temporary merge branch 1", "Temporary merge branch 2"] as const;
    ({ files } = yield* mergeSnapshots(repository, [base.files, files, yield* filesOf(repository, next)], {
      ...tuning,
      labels,
    }));
    joined.push(next);
  }
  return { files, label: "merged common ancestors" };
}
