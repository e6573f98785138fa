import { innerPath } from "@x/fs/internal";
import { type FileSystem, isWithin, parentOf, type Task } from "@x/kernel";
import { commitOnDisk, mergeCommitted, ownRepository } from "../git/committed.ts";
import { compare, type Departure } from "../git/heads.ts";
import { ifSound, inspect } from "../git/inspect.ts";
import { mergeRepository } from "../git/merge.ts";
import { placeOf } from "../git/places.ts";
import { type Scene, StagedRepository } from "../git/staged-repository.ts";
import { childrenFirst, parentsFirst } from "../paths.ts";
import { isDirectory } from "./file-state.ts";
import { mergePath } from "./merge.ts";
import type { Stage } from "./stage.ts";
import type { Stages } from "./stages.ts";

/** What a pass over the stages needs of the workspace. */
export interface Pass extends Stages {
  readonly fileSystem: FileSystem;
  readonly serial: number;
  /** The commit that the disk was on at the last pass. */
  readonly commit: string | undefined;
  readonly discarded: ReadonlySet<string>;
  /** The paths of a stage that may have changed on the disk, or `undefined` if any may. */
  suspects(stage: Stage): readonly string[] | undefined;
  watch(stage: Stage, directory: string): void;
  tell(note: string): void;
}

interface Examined {
  readonly stage: Stage;
  readonly written: ReadonlySet<string>;
  readonly moved: ReadonlySet<string>;
  /** The repositories in which something has happened, on either side. */
  readonly repositories: Set<string>;
}

/**
 * Takes in what the agent has written, looks at what may have changed on the disk, and merges the two. It gives the
 * commit that the disk is on.
 */
export function* reconcile(pass: Pass): Task<string | undefined> {
  const examined: Examined[] = [];
  for (const stage of pass.stages) examined.push(yield* examine(stage, pass));
  const commit = pass.stages.every(({ isEmpty }) => isEmpty) ? undefined : yield* commitOnDisk(pass);
  const own = commit && pass.commit && commit !== pass.commit ? ownRepository(pass) : undefined;
  if (own) examined.find(({ stage }) => stage === own.stage)!.repositories.add(own.common);
  if (examined.every(({ repositories }) => repositories.size === 0)) yield* mergeFiles(pass, examined, []);
  else {
    inspect(pass.fileSystem, function* (process) {
      const scene = { ...pass, process };
      const repository = own && new StagedRepository(scene, own.stage, own.common);
      const committed = repository && (yield* ifSound(compare(repository, pass.commit, commit)));
      // A checkout on the disk decides which staged files belong, so repositories come first.
      yield* mergeFiles(pass, examined, yield* mergeRepositories(scene, examined, committed));
      if (committed) yield* mergeCommitted(repository, committed);
    });
  }
  return commit;
}

function* mergeFiles(pass: Pass, examined: readonly Examined[], merged: readonly StagedRepository[]): Task<void> {
  for (const { stage, written, moved } of examined) {
    for (const path of childrenFirst(new Set([...written, ...moved]))) {
      const common = placeOf(stage, path)?.common;
      if (merged.some((repository) => repository.stage === stage && repository.common === common)) continue;
      yield* mergePath(stage, path, { diskMoved: moved.has(path), serial: pass.serial });
    }
    for (const path of written) stage.reads.forget(path);
  }
}

function* examine(stage: Stage, pass: Pass): Task<Examined> {
  const { ledger } = stage;
  const written = yield* stage.settle(pass.serial);
  const suspects = pass.suspects(stage);
  const candidates = new Set(suspects ? [...written, ...stage.entered] : ledger.all.keys());
  for (const path of suspects ?? [])
    for (const place of [parentOf(path), ...ledger.treeAt(path)]) candidates.add(place);
  stage.entered.clear();

  const moved = new Set<string>();
  for (const path of parentsFirst(candidates)) {
    const before = ledger.get(path);
    if (!before) continue;
    if (isDirectory(before.disk) || isDirectory(before.staged) || ledger.childrenOf(path).size > 0)
      pass.watch(stage, path);
    // What a failed pass has left unmerged is taken up again.
    if ((yield* stage.refresh(path)) || (before.base && !before.clash)) moved.add(path);
  }

  const repositories = new Set<string>();
  for (const path of [...candidates, ...(suspects ?? [])]) {
    const common = placeOf(stage, path)?.common;
    if (common !== undefined && ledger.get(common)) repositories.add(common);
  }
  const { repository, sparsePrefix } = pass.geography;
  if (sparsePrefix !== undefined && isWithin(repository!.commonDirectory, stage.mount.point))
    repositories.add(innerPath(stage.mount.point, repository!.commonDirectory));
  return { stage, written, moved, repositories };
}

/** A repository that only one side has is just files. It gives those that both have. */
function* mergeRepositories(
  scene: Pass & Scene,
  examined: readonly Examined[],
  committed: Departure | undefined,
): Task<StagedRepository[]> {
  const { serial, discarded, tell, geography } = scene;
  const merged: StagedRepository[] = [];
  for (const { stage, written, moved, repositories } of examined) {
    for (const common of repositories) {
      const repository = new StagedRepository(scene, stage, common);
      if (repository.isRemoved || !(yield* repository.existsOnDisk())) continue;
      yield* mergeRepository(repository, {
        written,
        moved,
        serial,
        discarded,
        committed,
        tell,
        prefix: geography.sparsePrefix,
      });
      merged.push(repository);
    }
  }
  return merged;
}
