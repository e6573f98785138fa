import type { FileSystem, Stat, Task } from "@x/kernel";

/** A filesystem that can be copied cheaply, and later put back as the copy has it. */
export interface Forkable extends FileSystem {
  fork(): Forkable;
  /** Takes the state of one of its forks, which stays usable. Open files are cut off from their names. */
  revertTo(fork: this): void;
}

/** A filesystem that holds changes to another. Whatever implements this can be reviewed, applied and saved. */
export interface Layered extends FileSystem {
  /** It is good until the filesystem next changes. */
  layer(): Layer | undefined;
}

/** What is remembered of a file for as long as its content stays the same. */
export interface Memo {
  /** SHA-256, in hexadecimal. */
  hash?: string;
  /** Set while the file's time is that of a write, and not one that was given to it. */
  written?: boolean;
}

/** What comparing a filesystem with the one beneath it needs, so that the cost is that of the changes alone. */
export interface Layer {
  readonly base: FileSystem;
  /** The names that may differ in a directory that both have, or `undefined` if any may. */
  touched(directory: string): Iterable<string> | undefined;
  /** The version that the base's file had when it was last read, or `undefined` if any will do. */
  expected(path: string): string | undefined;
  /** Sets what `expected` gives for a path. */
  expect?(path: string, version: string): void;
  /** The inode number that a file of the base has in the layer, wherever it has moved. */
  inodeOf(stat: Stat): number;
  /** Drops every change, runs `refill`, and then takes `versions` for what `expected` and `reads` give. */
  reset?(refill: Task<void>, versions: Versions): Task<void>;
  /** The versions of the base's files that have been read. */
  readonly reads?: ReadonlyMap<string, string>;
}

export interface Versions {
  readonly expected: Iterable<readonly [path: string, version: string]>;
  readonly reads: Iterable<readonly [path: string, version: string]>;
}

/** The directory in which changes are gathered while they are applied to a filesystem. */
export const journalPath = "/.nacre-apply";

/** How a filesystem that outlives the process, and that others share, lets changes be applied to it. */
export interface Journaling {
  /** The same files with the right to write `journalPath`, and a name for this process that is fit for a file. */
  begin(): { readonly fileSystem: FileSystem; readonly owner: string };
  isRunning(owner: string): boolean;
  /** Returns once these files and directories would outlast a power cut. */
  flush(paths: readonly string[]): void;
  /** Gives a new file the group and, where it may, the owner of a file, or the group that a directory hands down. */
  inherit(path: string, model: string): void;
}

/** What a filesystem may offer beyond the kernel's contract. */
export interface Abilities {
  readonly readOnly?: boolean;
  readonly journaling?: Journaling | undefined;
  memo?(path: string): Memo | undefined;
}

export function abilitiesOf(fileSystem: FileSystem): Abilities {
  return fileSystem as Abilities;
}

export function isForkable(fileSystem: FileSystem): fileSystem is Forkable {
  return "revertTo" in fileSystem;
}

export function layerOf(fileSystem: FileSystem): Layer | undefined {
  return (fileSystem as Partial<Layered>).layer?.();
}

/** Text that changes when the file does. It leaves out `ctime`, which a link or an undone rename would change. */
export function versionOf(stat: Stat | undefined): string {
  if (!stat) return "absent";
  const { type, mode, size, mtime, inode } = stat;
  return type === "directory" ? `${type} ${mode}` : `${type} ${mode} ${size} ${mtime} ${inode}`;
}

/** A version that also changes with an edit that keeps the size and restores the time. */
export function strictVersionOf(stat: Stat | undefined): string {
  return stat?.type === "file" ? `${versionOf(stat)} ${stat.ctime}` : versionOf(stat);
}
