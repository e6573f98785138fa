import { journalPath, layerOf } from "@x/fs/internal";
import { attempt, parentOf, SystemError, type Task } from "@x/kernel";
import type { Difference } from "../compare/differences.ts";
import { fingerprintAt, fingerprintOf } from "../compare/entry.ts";
import { findRenames } from "../compare/renames.ts";
import { ApplyError, conflictAt, lockedAt } from "../errors.ts";
import { guestPath, type Stage } from "../stage.ts";
import { Journal, recoverApply } from "./journal.ts";
import { Placer } from "./place.ts";
import { newFile, perform, planSteps, type Step } from "./steps.ts";

interface Writing {
  readonly stage: Stage;
  readonly journal: Journal;
  steps: readonly Step[];
}

/** Writes every difference of these stages to the layer beneath, or none. */
export function* transact(stages: readonly Stage[]): Task<void> {
  const conflicts = stages.flatMap((stage) =>
    stage.differences.filter(({ conflict }) => conflict).map(({ path }) => guestPath(stage, path)),
  );
  if (conflicts.length > 0) throw conflictAt(conflicts);
  const writings: Writing[] = [];
  try {
    for (const stage of stages.filter(({ differences }) => differences.length > 0)) {
      const { base } = layerOf(stage.fileSystem)!;
      const journal = new Journal(base);
      yield* recoverApply(base);
      yield* at(stage, "/", journal.open());
      writings.push({ stage, journal, steps: [] });
      yield* gather(stage, journal);
    }
    for (const writing of writings) yield* lock(writing);
    for (const writing of writings) yield* verify(writing);
    for (const writing of writings) {
      const { stage, journal } = writing;
      writing.steps = yield* planSteps(journal.fileSystem, stage.differences);
      yield* at(stage, "/", journal.record(writing.steps));
      for (const step of writing.steps) yield* at(stage, step.path, perform(journal.fileSystem, step));
    }
    for (const { stage, journal, steps } of writings) yield* at(stage, "/", journal.commit(steps));
  } finally {
    for (const { journal } of writings) yield* close(journal);
  }
}

function* gather(stage: Stage, journal: Journal): Task<void> {
  const placer = new Placer(journal.fileSystem, stage.differences);
  const renames = findRenames(stage.differences);
  function* prepare(difference: Difference, slot: number): Task<void> {
    const { path, before, after } = difference;
    if (`${path}/`.toLowerCase().includes(`${journalPath}/`)) throw new SystemError("EPERM", "the name is reserved");
    if (!after || after.type === "directory") return;
    yield* placer.place(newFile(slot), after);
    journal.inherit(newFile(slot), before ? path : (renames.get(difference)?.path ?? parentOf(path)));
  }
  for (const [slot, difference] of stage.differences.entries())
    yield* at(stage, difference.path, prepare(difference, slot));
}

function* lock({ stage, journal }: Writing): Task<void> {
  const taken = yield* at(stage, "/", journal.lock(stage.locks ?? []));
  if (taken !== undefined) throw lockedAt(guestPath(stage, taken));
}

/** Time has passed since the comparison, so each file is looked at once more. */
function* verify({ stage, journal }: Writing): Task<void> {
  const changed: string[] = [];
  for (const { path, before } of stage.differences) {
    if ((yield* at(stage, path, fingerprintAt(journal.fileSystem, path))) !== fingerprintOf(before))
      changed.push(guestPath(stage, path));
  }
  if (changed.length > 0) throw conflictAt(changed);
}

function* close(journal: Journal): Task<void> {
  const failure = yield* attempt(journal.close());
  if (!(failure instanceof SystemError)) return;
  throw new ApplyError(
    "failed",
    `cannot clear ${journalPath.slice(1)} (${failure.message}); the next start tries again`,
  );
}

function* at<T>(stage: Stage, path: string, task: Task<T>): Task<T> {
  const result = yield* attempt(task);
  if (!(result instanceof SystemError)) return result;
  throw new ApplyError("failed", `nothing was applied (${result.message})`, [guestPath(stage, path)]);
}
