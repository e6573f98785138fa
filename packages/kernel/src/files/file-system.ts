import type { Task } from "../tasks/task.ts";
import type { Expected, Survey, Surveyor } from "./survey.ts";

export type FileType = "file" | "directory" | "symlink" | "fifo" | "device";

/** The user and group id of the one user that scripts run as. */
export const userId = 1000;

export interface Stat {
  readonly type: FileType;
  /** Permission bits, without the type. */
  readonly mode: number;
  readonly size: number;
  /** With `inode`, this identifies a file across filesystems. */
  readonly device: number;
  readonly inode: number;
  readonly links: number;
  /** `userId`, or 0 for what belongs to the system. The group is the same. */
  readonly owner: number;
  /** Milliseconds since the epoch. */
  readonly atime: number;
  readonly mtime: number;
  readonly ctime: number;
  /** A number holds a time to the microsecond. These are the nanoseconds after that, where a filesystem keeps them. */
  readonly atimeNanoseconds?: number;
  readonly mtimeNanoseconds?: number;
}

export interface DirectoryEntry {
  readonly name: string;
  readonly type: FileType;
}

export interface Attributes {
  readonly mode?: number;
  readonly atime?: number;
  readonly mtime?: number;
  /** As in `Stat`. Each counts only beside its time. */
  readonly atimeNanoseconds?: number;
  readonly mtimeNanoseconds?: number;
}

export type NewEntry =
  /** A draft is filled and then renamed or removed, so that nobody else need ever see it. */
  | { readonly type: "file" | "directory" | "fifo"; readonly mode: number; readonly isDraft?: boolean }
  | { readonly type: "symlink"; readonly target: string };

/** An open regular file. It stays usable after its last name is removed. */
export interface FileHandle {
  /** At most `length` bytes, and none only at the end. Neither side changes them afterwards. */
  read(position: number, length: number): Task<Uint8Array>;
  write(position: number, bytes: Uint8Array): Task<void>;
  truncate(size: number): Task<void>;
  stat(): Task<Stat>;
  close(): Task<void>;
}

/**
 * If set, any size will do in a `Stat`, so no content need be fetched. With `reading`, the caller is about to open the
 * file for reading, and of a regular file needs only to know whether it may.
 */
export type Sizeless = boolean | "reading";

/** What a filesystem holds in memory. */
export interface Usage {
  readonly bytes: number;
  readonly entries: number;
}

/**
 * Storage, and nothing more. The kernel resolves links, checks modes and asks the gate first, so every path here is
 * absolute and normal, its parent is a directory, and no link is ever to be followed. The kernel also checks that
 * what a method needs exists with the right type, and that a new name is free. Failures are `SystemError`s.
 */
export interface FileSystem {
  /** `undefined` if nothing has this name. */
  stat(path: string, sizeless?: Sizeless): Task<Stat | undefined>;
  /** In any order, without `.` and `..`. */
  list(path: string): Task<DirectoryEntry[]>;
  readLink(path: string): Task<string>;
  /** With `replace`, the caller is about to truncate the file, so its content need not be fetched. */
  open(path: string, access: "read" | "write" | "replace"): Task<FileHandle>;
  create(path: string, entry: NewEntry): Task<void>;
  link(existing: string, path: string): Task<void>;
  /** Removes one name. A directory that is not empty is `ENOTEMPTY`. */
  remove(path: string): Task<void>;
  /** Replaces `to` if it exists. A directory there that is not empty is `ENOTEMPTY`. */
  rename(from: string, to: string): Task<void>;
  setAttributes(path: string, attributes: Attributes): Task<void>;
  /** `list`, with more. With `undefined`, there is no more to tell of this directory. */
  survey?(path: string, surveyor: Surveyor): Task<Survey | undefined>;
  /**
   * Hears what is likely to be asked for next, in order. It is only a hint: the files may not exist, or have another
   * type. A filesystem that answers at once should not have this, since commands do more work for one that does.
   */
  readonly readAhead?: ((expected: readonly Expected[], surveyor: Surveyor) => void) | undefined;
  /** Changes whenever a directory is removed, renamed or given another mode. It lets the kernel walk paths less often. */
  readonly layoutVersion?: number;
  /** Lets the kernel hold scripts to `maxFileSystemBytes` and `maxFileSystemEntries`. */
  usage?(): Usage;
}
