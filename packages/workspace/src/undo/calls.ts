import type { Layout, Mount } from "../layout/layout.ts";
import type { FileState } from "../staging/file-state.ts";

/** How much the record keeps. */
export interface UndoOptions {
  /** For one call, and for all together. The default is 1 GiB. */
  readonly maxBytes?: number | undefined;
  /** The default is 14. */
  readonly maxDays?: number | undefined;
}

/** What the record knows of the workspace that wrote it, so that another process can read it as that would. */
export interface Setting {
  readonly layout: Layout;
  /** The directories whose changes it records. */
  readonly mounts: readonly Mount[];
  readonly blocklist: readonly string[];
  readonly unblock: readonly string[];
  readonly maxBytes: number;
  readonly maxDays: number;
}

/** What a call did to one path of the host. The record has the content of both sides. */
export interface Edit {
  readonly path: string;
  readonly before: FileState | undefined;
  readonly after: FileState | undefined;
  /** When it was taken back. The edits that went together have the same time, and are redone together. */
  undoneAt?: number | undefined;
  isReviewed?: boolean | undefined;
}

export interface Heading {
  /** In milliseconds since the epoch. */
  readonly time: number;
  readonly script: string;
  /** Set for changes that may be anyone's. They are undone only when they are asked for by number. */
  readonly isStray?: boolean | undefined;
}

export interface Call extends Heading {
  readonly number: number;
  /** In order. A path has several if someone else changed it in between. */
  readonly edits: Edit[];
  /** The paths that it changed and that cannot be restored. */
  readonly lost: string[];
}

/** Some edits of a call. */
export interface Portion {
  readonly call: Call;
  readonly edits: readonly Edit[];
}

/** A recorded call, as `log` gives it. It is JSON data. */
export interface LoggedCall {
  readonly id: string;
  /** In milliseconds since the epoch. */
  readonly time: number;
  readonly script: string;
  /** `stray` changes were found while a job ran or after a kill, and may be anyone's. */
  readonly status: "new" | "reviewed" | "undone" | "partly undone" | "stray";
  /** A line for each. */
  readonly changes: readonly string[];
  /** The paths that it changed and that cannot be restored, such as those that git ignores. */
  readonly lost: readonly string[];
}

/** Which calls are meant. */
export interface CallChoice {
  /** Only the one with this id. */
  readonly call?: string | undefined;
  /** The one with this id, and all after it. */
  readonly since?: string | undefined;
}

export interface UndoRequest extends CallChoice {
  /** Paths to leave as they are, such as those that clash. Their edits still stand. */
  readonly skip?: readonly string[] | undefined;
}

/** An undo that spans several records. One of them need not know the paths to skip, nor have anything else. */
export interface Part {
  readonly isPart?: boolean | undefined;
}

/** What an undo or a redo has done. */
export interface Replayed {
  readonly calls: readonly LoggedCall[];
  /** How many paths it wrote. */
  readonly count: number;
}

/** The calls that wrote straight to the disk. Its failures are `ApplyError`s, and change nothing. */
export interface Undoer {
  /** Oldest first. */
  log(): Promise<LoggedCall[]>;
  /** Takes back the last call that still stands, or the chosen ones. What has changed on the disk since is merged. */
  undo(request?: UndoRequest): Promise<Replayed>;
  /** Takes back the last undo. */
  redo(request?: Pick<UndoRequest, "skip">): Promise<Replayed>;
}
