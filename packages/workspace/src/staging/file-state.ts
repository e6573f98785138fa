import { attempt, type FileSystem, type FileType, type Stat, SystemError, type Task } from "@x/kernel";
import { fingerprintOf } from "@x/review/content";

/** What one path holds, with its content named by hash. */
export interface FileState {
  readonly type: FileType;
  readonly mode: number;
  readonly size: number;
  readonly mtime: number;
  /** SHA-256 of a file's content or a link's target. It is empty for a file that has not been read yet. */
  readonly hash: string;
  readonly target?: string | undefined;
  /** The same path for all the hard links of a file. */
  readonly link?: string | undefined;
  /** Whether its time was set, or came along with it, and is not merely when it was written. */
  readonly dated?: boolean | undefined;
}

export function stateOf({ type, mode, size, mtime }: Stat, hash = ""): FileState {
  return { type, mode, size: type === "file" ? size : 0, mtime, hash };
}

/** Whether nobody could tell the two apart, times aside. */
export function isSame(one: FileState | undefined, other: FileState | undefined): boolean {
  return fingerprintOf(one) === fingerprintOf(other);
}

export function isDirectory(state: Pick<FileState, "type"> | undefined): boolean {
  return state?.type === "directory";
}

/** Text that changes when a file of the disk does. */
export function stampOf(stat: Stat | undefined): string {
  if (!stat) return "absent";
  const { type, mode, size, mtime, ctime, inode } = stat;
  return `${type} ${mode} ${size} ${mtime} ${ctime} ${inode};`;
}

/**
 * The stamp to remember. A file that changed within a tick of its disk's clock can change again and keep its times, so
 * it gets one that matches none, and is looked at once more.
 */
export function lastingStampOf(stat: Stat | undefined): string {
  const isRecent = stat && Date.now() - stat.ctime < (stat.ctime % 1000 === 0 ? 2000 : 20);
  return isRecent ? `${stampOf(stat)}unsettled` : stampOf(stat);
}

/** What cannot be looked at counts as absent. */
export function* statOf(fileSystem: FileSystem, path: string): Task<Stat | undefined> {
  const stat = yield* attempt(fileSystem.stat(path));
  return stat instanceof SystemError ? undefined : stat;
}
