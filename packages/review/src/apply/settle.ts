import { layerOf, strictVersionOf } from "@x/fs/internal";
import { isWithin, just, statIfReachable, type Task } from "@x/kernel";
import type { Difference } from "../compare/differences.ts";
import { fingerprintOf } from "../compare/entry.ts";
import { invert, select } from "../compare/select.ts";
import { ApplyError } from "../errors.ts";
import { guestPath, type Stage } from "../stage.ts";
import { replay } from "./place.ts";
import { transact } from "./transaction.ts";

/** A version that no file has. */
export const unmatchable = "changed";

/** What the base must hold for a difference to be applied later. */
export function expectationOf({ before, conflict }: Difference): string {
  return conflict ? unmatchable : fingerprintOf(before);
}

/** Writes the changes at or under `paths`, or all, to the layer beneath, and returns those that it wrote. */
export function* applyStages(
  stages: readonly Stage[],
  paths: readonly string[] | undefined,
  force: boolean,
): Task<Stage[]> {
  const chosen = choose(stages, paths, (difference) => difference);
  // What stays pending may read its content from a file that is about to go.
  const kept: Difference[][] = [];
  for (const [index, stage] of stages.entries()) kept.push(yield* detach(remainder(stage, chosen[index]!)));
  // Rolling back changes a file's `ctime`, so from now on its content is what counts.
  for (const { fileSystem, differences } of chosen) {
    const layer = layerOf(fileSystem)!;
    for (const one of differences)
      if (one.before?.type === "file" && !one.conflict) layer.expect?.(one.path, expectationOf(one));
  }
  const overruled = (stage: Stage): Stage => ({
    ...stage,
    differences: stage.differences.map((one) => ({ ...one, conflict: false })),
  });
  yield* transact(force ? chosen.map(overruled) : chosen);
  for (const [index, stage] of chosen.entries()) yield* keepOnly(stage, kept[index]!, true);
  return chosen;
}

/** Drops the changes at or under `paths`, or all. */
export function* discardStages(stages: readonly Stage[], paths: readonly string[] | undefined): Task<void> {
  for (const [index, chosen] of choose(stages, paths, invert).entries()) {
    if (layerOf(chosen.fileSystem)!.reset)
      yield* keepOnly(chosen, yield* detach(remainder(stages[index]!, chosen)), false);
    else yield* replay(chosen.fileSystem, chosen.differences);
  }
}

function choose(
  stages: readonly Stage[],
  paths: readonly string[] | undefined,
  orient: (difference: Difference) => Difference,
): Stage[] {
  const unmatched = new Set(paths);
  const chosen = stages.map((stage) => {
    const wanted = (path: string): boolean => {
      if (stage.isScratch(path)) return false;
      const matches = paths?.filter((given) => isWithin(guestPath(stage, path), given));
      for (const match of matches ?? []) unmatched.delete(match);
      return matches?.length !== 0;
    };
    const listed = stage.differences.filter(({ path }) => !stage.isScratch(path));
    return { ...stage, differences: select(listed.map(orient), wanted) };
  });
  if (unmatched.size > 0) throw new ApplyError("unknown-path", "there is no change at", [...unmatched]);
  return chosen;
}

function remainder(stage: Stage, chosen: Stage): Difference[] {
  const settled = new Set(chosen.differences.map(({ path }) => path));
  return stage.differences.filter(({ path }) => !settled.has(path));
}

function* detach(differences: readonly Difference[]): Task<Difference[]> {
  const detached: Difference[] = [];
  for (const difference of differences) {
    const { after } = difference;
    const bytes = after && (yield* after.read());
    detached.push({ ...difference, after: after && { ...after, read: () => just(bytes!) } });
  }
  return detached;
}

function* keepOnly(
  { fileSystem, differences: settled }: Stage,
  kept: readonly Difference[],
  written: boolean,
): Task<void> {
  const layer = layerOf(fileSystem)!;
  if (!layer.reset || settled.length === 0) return;
  const reads = new Map(layer.reads);
  for (const { path, after } of settled) {
    if (written && after?.type === "file") reads.set(path, strictVersionOf(yield* statIfReachable(layer.base, path)));
    else reads.delete(path);
  }
  const expected = kept.map((difference) => [difference.path, expectationOf(difference)] as const);
  yield* layer.reset(replay(fileSystem, kept), { expected, reads });
}
