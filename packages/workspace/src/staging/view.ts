import type { ContentLoader, Layered } from "@x/fs";
import type { Memo } from "@x/fs/internal";
import type { Stat, Task } from "@x/kernel";
import type { FileState } from "./file-state.ts";

/** What scripts see of a stage. The stage keeps the account, and tells its view what to show. */
export interface View extends Layered {
  /** The files that may change without another call. */
  readonly beingWritten: string[];
  /** Unset while the workspace itself is at work, which the stage does not hear of. */
  isWitnessed: boolean;
  /** There is none for a file that is the disk's. */
  memo(path: string): Memo | undefined;
  storedAt(path: string): ContentLoader | undefined;
  /** Whether a change at a path that has no entry yet is made to what the disk has there. */
  standsOnDisk(path: string): Task<boolean>;
  /** Whether the disk's file is newer than what scripts have been shown of it. */
  lagsBehind(path: string, stat: Stat): boolean;
  /** Lets the disk show at a path. `hasMoved` tells that it has got something else than scripts have been shown. */
  reveal(path: string, hasMoved: boolean): void;
  /** Has a directory show what the disk has in it, except for these names. */
  standOver(path: string, removed: Iterable<string>): Task<void>;
  /** Makes a path hold this, whatever it holds now. A file without `content` has the disk's. */
  show(path: string, state: FileState | undefined, content?: ContentLoader): Task<void>;
}
