import { type FileSystem, normalizePath } from "@x/kernel";
import { abilitiesOf, isForkable } from "./layer.ts";
import { OverlayFileSystem } from "./overlay/overlay-file-system.ts";

/** A filesystem that stores nothing, and passes each call on to one of its parts. */
export interface Composite extends FileSystem {
  /** By mount point. */
  readonly parts: ReadonlyMap<string, FileSystem>;
  /** One like it, with other filesystems at the same points. */
  withParts(parts: Readonly<Record<string, FileSystem>>): FileSystem;
}

function isComposite(fileSystem: FileSystem): fileSystem is Composite {
  return "withParts" in fileSystem;
}

/** The filesystems that really hold the files, by mount point. */
export function mountsOf(fileSystem: FileSystem, point = "/"): Map<string, FileSystem> {
  if (!isComposite(fileSystem)) return new Map([[point, fileSystem]]);
  return new Map([...fileSystem.parts].flatMap(([path, part]) => [...mountsOf(part, normalizePath(point + path))]));
}

function replaceMounts(fileSystem: FileSystem, replace: (mounted: FileSystem) => FileSystem): FileSystem {
  if (!isComposite(fileSystem)) return replace(fileSystem);
  const parts = [...fileSystem.parts].map(([point, part]) => [point, replaceMounts(part, replace)]);
  return fileSystem.withParts(Object.fromEntries(parts));
}

function cover(mounted: FileSystem): FileSystem {
  return abilitiesOf(mounted).readOnly ? mounted : new OverlayFileSystem(mounted);
}

/** The same tree, with a new overlay on each mount that can be written. */
export function overlayMounts(fileSystem: FileSystem): FileSystem {
  return replaceMounts(fileSystem, cover);
}

/** A copy whose writes never reach the original. A mount that cannot be forked, such as a disk, gets an overlay. */
export function forkMounts(fileSystem: FileSystem): FileSystem {
  return replaceMounts(fileSystem, (mounted) => (isForkable(mounted) ? mounted.fork() : cover(mounted)));
}
