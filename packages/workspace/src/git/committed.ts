import { innerPath } from "@x/fs/internal";
import { idOf } from "@x/git/internal";
import { joinPath, type Task } from "@x/kernel";
import { isChange } from "../staging/ledger.ts";
import { conflictsIn, mergeBytes, oursOf } from "../staging/merge-text.ts";
import type { Stage } from "../staging/stage.ts";
import { findStage, type Stages } from "../staging/stages.ts";
import { hashOf } from "../store/hash.ts";
import type { Departure } from "./heads.ts";
import { ifSound, readBytes, readText } from "./inspect.ts";
import { parsePackedReferences, type StagedRepository } from "./staged-repository.ts";

/** The stage that holds the project's own repository, and where its two git directories lie in it. */
export function ownRepository(stages: Stages): { stage: Stage; directory: string; common: string } | undefined {
  const { repository } = stages.geography;
  const place = repository && findStage(stages, repository.commonDirectory);
  if (!place) return undefined;
  const { stage, path: common } = place;
  return { stage, common, directory: innerPath(stage.mount.point, repository.gitDirectory) };
}

/** The commit that the project is on, on the disk. */
export function* commitOnDisk(stages: Stages): Task<string | undefined> {
  const own = ownRepository(stages);
  if (!own) return undefined;
  const { disk } = own.stage;
  const head = (yield* readText(disk, joinPath(own.directory, "HEAD")))?.trim();
  if (!head?.startsWith("ref: refs/")) return head;
  const branch = head.slice("ref: ".length);
  const loose = yield* readText(disk, joinPath(own.common, branch));
  return loose?.trim() ?? parsePackedReferences(yield* readText(disk, joinPath(own.common, "packed-refs"))).get(branch);
}

/**
 * Someone may commit work that the agent has taken out of its view, as `git stash` does. The file on the disk has not
 * changed, but the commit is merged in all the same, or the agent's next would undo it.
 */
export function* mergeCommitted(repository: StagedRepository, { start, end }: Departure): Task<void> {
  const tree = repository.workTreeOf(repository.own!);
  for (const [name, { id }] of end) {
    const place = repository.stageOf(tree, name);
    if (!place) continue;
    const { stage, path } = place;
    const entry = stage.ledger.get(path);
    if (!entry || entry.base || !isChange(entry) || entry.disk?.type !== "file") continue;
    const theirs = yield* readBytes(stage.disk, path);
    if (!theirs || idOf("blob", theirs) !== id) continue;
    const isMoved = [...stage.ledger.changed].some((other) => stage.ledger.get(other)!.from === path);
    if (!entry.staged && !start.has(name) && !isMoved) {
      yield* stage.revert(path);
      stage.reads.outdated.set(path, "");
    }
    const base = start.has(name) ? yield* ifSound(repository.git.objects.read(start.get(name)!.id)) : undefined;
    const pieces = yield* mergeBytes(base, yield* stage.bytesOf(entry.staged), theirs);
    const merged = pieces && conflictsIn(pieces).length === 0 ? oursOf(pieces) : undefined;
    if (!merged || hashOf(merged) === entry.staged!.hash) continue;
    yield* stage.restageBytes(path, merged, { news: "merged" });
  }
}
