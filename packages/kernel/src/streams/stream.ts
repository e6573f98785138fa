import { SystemError } from "../files/errors.ts";
import { type Stat, userId } from "../files/file-system.ts";
import { done, just, type Task } from "../tasks/task.ts";
import type { Data } from "../text/utf8.ts";

/** The most that one read returns, and what a pipe holds. */
export const chunkSize = 65_536;

export interface Reader {
  /** The next bytes, at least one and at most `limit`, or `undefined` at the end. */
  read(limit?: number): Task<Uint8Array | undefined>;
  /** Gives back the end of what was last read, for the next reader. */
  unread(bytes: Uint8Array): void;
  stat(): Task<Stat>;
}

export interface Writer {
  write(data: Data): Task<void>;
}

let nextInode = 1;

/** An open file description. Duplicated descriptors share one, with its offset, and the last to close ends it. */
export class Stream implements Reader, Writer {
  // Fields are assigned, not defined: V8 takes a slow path to define a field in a class with this many subclasses.
  declare readonly readable: boolean;
  declare readonly writable: boolean;
  declare private references: number;
  declare private inode: number;

  constructor(readable: boolean, writable: boolean) {
    this.readable = readable;
    this.writable = writable;
    this.references = 1;
    this.inode = 0;
  }

  /** The resolved path that it was opened by, if it is a regular file. */
  get path(): string | undefined {
    return undefined;
  }

  /** Whether `read` would answer without waiting for a writer. */
  get ready(): boolean {
    return true;
  }

  /** Whether it is a pipe that has lost its last reader. */
  get broken(): boolean {
    return false;
  }

  *read(_limit?: number): Task<Uint8Array | undefined> {
    throw new SystemError("EBADF");
  }

  unread(_bytes: Uint8Array): void {}

  *write(_data: Data): Task<void> {
    throw new SystemError("EBADF");
  }

  /** Moves the offset, and returns where it now is. */
  *seek(_offset: number, _from: "start" | "current" | "end" = "start"): Task<number> {
    throw new SystemError("ESPIPE");
  }

  *truncate(_size: number): Task<void> {
    throw new SystemError("EINVAL");
  }

  stat(): Task<Stat> {
    this.inode ||= nextInode++;
    const time = Date.now();
    const { inode } = this;
    return just({
      type: "fifo",
      mode: 0o600,
      size: 0,
      device: -1,
      inode,
      links: 1,
      owner: userId,
      atime: time,
      mtime: time,
      ctime: time,
    });
  }

  /** Returns a further reference, which needs a `close` of its own. */
  retain(): Stream {
    this.references++;
    return this;
  }

  close(): Task<void> {
    return --this.references === 0 ? this.dispose() : done;
  }

  get closed(): boolean {
    return this.references <= 0;
  }

  /** Runs when the last reference is closed. */
  protected dispose(): Task<void> {
    return done;
  }
}
