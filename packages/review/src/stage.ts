import { type Layer, mountsOf } from "@x/fs";
import { isForkable, layerOf, outerPath } from "@x/fs/internal";
import { type FileSystem, isWithin, type Task } from "@x/kernel";
import { countDifferences, type Difference, findDifferences } from "./compare/differences.ts";

/** One mount that holds changes, and what they were when it was examined. */
export interface Stage {
  readonly point: string;
  readonly fileSystem: FileSystem;
  readonly differences: readonly Difference[];
  /** Whether a path is working space, which is never listed or applied. */
  isScratch(path: string): boolean;
  /** Files to make while the changes are written, by which others, such as git, know to keep away. */
  readonly locks?: readonly string[];
}

/** A path of a mount, as scripts spell it. */
export function guestPath({ point }: Pick<Stage, "point">, path: string): string {
  return outerPath(point, path);
}

/** What it gives does not change when the filesystem does. */
export function* examineMount(point: string, fileSystem: FileSystem): Task<Stage> {
  const frozen = isForkable(fileSystem) ? fileSystem.fork() : fileSystem;
  const layer = layerOf(frozen)!;
  return {
    point,
    fileSystem,
    differences: yield* findDifferences(frozen, layer),
    isScratch: yield* scratchOf(point, layer),
  };
}

export function* examine(fileSystem: FileSystem): Task<Stage[]> {
  const stages: Stage[] = [];
  for (const [point, mounted] of mountsOf(fileSystem))
    if (layerOf(mounted)) stages.push(yield* examineMount(point, mounted));
  return stages;
}

/** How many paths have changed. It reads much less than a review does. */
export function* countChanges(fileSystem: FileSystem): Task<number> {
  let count = 0;
  for (const [point, mounted] of mountsOf(fileSystem)) {
    const layer = layerOf(mounted);
    if (!layer) continue;
    const isScratch = yield* scratchOf(point, layer);
    count += yield* countDifferences(mounted, layer, (path) => !isScratch(path));
  }
  return count;
}

/** A shell makes `/tmp` if there is none, and that is nobody's change. */
export function* scratchOf(point: string, { base }: Layer): Task<(path: string) => boolean> {
  const made = point === "/" && !(yield* base.stat("/tmp"));
  return (path) => made && isWithin(path, "/tmp");
}
