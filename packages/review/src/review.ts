import { MemoryFileSystem, mountsOf } from "@x/fs";
import { layerOf } from "@x/fs/internal";
import type { FileSystem, Task } from "@x/kernel";
import { applyStages, discardStages } from "./apply/settle.ts";
import { transact } from "./apply/transaction.ts";
import { type ChangeSet, describeChanges } from "./change-set.ts";
import { ApplyError } from "./errors.ts";
import { examine, type Stage, scratchOf } from "./stage.ts";

export interface ApplyOptions {
  /** Only the changes at or under these paths, and those that they cannot go without. */
  readonly paths?: readonly string[] | undefined;
  /** The `id` of the set that was approved. If the changes are now any other, nothing is applied. */
  readonly id?: string | undefined;
  /** Overwrite files that have changed since they were read. */
  readonly force?: boolean | undefined;
}

/** What a script did in overlays that were laid over a filesystem for it. */
export interface Trial {
  readonly changes: ChangeSet;
  /** Writes it, working space too, to that filesystem. */
  apply(): Task<void>;
}

/** The pending changes of a filesystem and of all that is mounted in it. Failures are `ApplyError`s. */
export class Review {
  readonly #fileSystem: FileSystem;
  readonly #home: string;

  /** For a layer that is mounted at `/`, patches start from `home` if all their files lie in it. */
  constructor(fileSystem: FileSystem, home = "/") {
    this.#fileSystem = fileSystem;
    this.#home = home;
  }

  *changes(): Task<ChangeSet> {
    return describeChanges(yield* examine(this.#fileSystem), this.#home);
  }

  /** Returns what was applied. */
  *apply({ paths, id, force = false }: ApplyOptions = {}): Task<ChangeSet> {
    const stages = yield* examine(this.#fileSystem);
    if (id !== undefined && id !== describeChanges(stages, this.#home).id) {
      throw new ApplyError(
        "outdated",
        "nothing was applied, because the changes are no longer those that were reviewed",
      );
    }
    return describeChanges(yield* applyStages(stages, paths, force), this.#home);
  }

  *discard(paths?: readonly string[]): Task<void> {
    yield* discardStages(yield* examine(this.#fileSystem), paths);
  }

  /** `overlaid` comes from `overlayMounts`. What is working space in this filesystem is not listed. */
  *trial(overlaid: FileSystem): Task<Trial> {
    const mounts = mountsOf(this.#fileSystem);
    const stages = yield* examine(overlaid);
    const shown: Stage[] = [];
    for (const stage of stages) {
      const beneath = mounts.get(stage.point)!;
      const layer = layerOf(beneath);
      const isScratch = layer ? yield* scratchOf(stage.point, layer) : () => beneath instanceof MemoryFileSystem;
      shown.push({ ...stage, isScratch });
    }
    return { changes: describeChanges(shown, this.#home), apply: () => transact(stages) };
  }
}
