import type { Budget } from "../limits/budget.ts";
import type { Cache } from "../limits/cache.ts";
import type { CommandScope } from "../processes/scope.ts";
import type { Task } from "../tasks/task.ts";
import type { DirectoryEntry, FileHandle, FileType, Stat } from "./file-system.ts";

/**
 * What a file must hold to be of interest: every text of at least one of these lists. The texts have no ASCII
 * capitals, and match either case of an ASCII letter.
 */
export type Clues = readonly (readonly string[])[];

/** Stands for one look at the files, such as one walk of a tree. Answers must be as fresh as its first request. */
export interface Surveyor {
  readonly budget: Budget;
  /** That of the command which looks. */
  readonly scope?: CommandScope;
  /** Has what a filesystem remembers count towards the limit on memory, from now on. */
  keep(cache: Cache): void;
}

/** A file that is about to be read, or a directory that is about to be listed. What is `unknown` is only examined. */
export interface Expected {
  readonly path: string;
  readonly type: FileType | "unknown";
}

/** What a filesystem can tell of a directory, for less than it costs to ask about each file. */
export interface Survey {
  /** In the order of `compareText`, without `.` and `..`. Nobody changes them. */
  readonly entries: readonly DirectoryEntry[];
  /** That of a regular file, or `undefined` if the filesystem must be asked. Its time of access may be old. */
  readonly stat?: ((name: string) => Stat | undefined) | undefined;
  /** The mode of one of the user's directories, or `undefined` if the filesystem must be asked. */
  readonly modeOf?: ((name: string) => number | undefined) | undefined;
  /**
   * Opens for reading what was listed as a regular file, and fails if it no longer is one. The kernel has not looked at
   * it, and takes its mode from the handle, whose `stat` need never change. What it reads is good only until it
   * is closed.
   */
  readonly open?: ((name: string) => Task<FileHandle>) | undefined;
  /**
   * Those of these regular files that may hold the clues, as bytes or, after a byte order mark, as UTF-16. It keeps
   * any that it is unsure of, and any that the user may not read.
   */
  readonly sift?: ((names: readonly string[], clues: Clues) => Task<readonly string[]>) | undefined;
}
