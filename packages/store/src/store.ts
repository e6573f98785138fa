import type { ContentStore } from "@x/shell";

export interface StoredSession {
  /** Counts the saves, from 1. */
  readonly version: number;
  readonly snapshot: Uint8Array;
}

export interface Save {
  /** The version that this one started from; 0 for a new session. */
  readonly after: number;
  readonly snapshot: Uint8Array;
  /** The contents that the snapshot names, which must outlast it. */
  readonly hashes: readonly string[];
}

/** Sessions by id, and the contents of their files by hash. */
export interface Store {
  /** `missing` also marks the others as in use, so that none is collected before the save that names it. */
  readonly contents: ContentStore;
  /** 0 if there is no such session. */
  version(id: string): Promise<number>;
  load(id: string): Promise<StoredSession | undefined>;
  /** Resolves to the new version once it is durable. Rejects with `SaveConflictError` unless `after` is the latest. */
  save(id: string, save: Save): Promise<number>;
  delete(id: string): Promise<void>;
  /** Removes contents that no session names and no save has touched for `graceMs`, and counts them. */
  collect(options?: CollectOptions): Promise<number>;
  close(): Promise<void>;
}

export interface CollectOptions {
  /** Longer than any call takes. The default is an hour. */
  readonly graceMs?: number;
}

export const defaultGraceMs = 3_600_000;

/** The layout of a store. A later one is refused. */
export const storeFormat = 1;

export function checkFormat(format: number): void {
  if (format !== storeFormat)
    throw new Error(`the store has format ${format}, and this version of nacre reads ${storeFormat}; upgrade it`);
}

/** Someone else saved the session first. Nothing was overwritten. */
export class SaveConflictError extends Error {
  override readonly name = "SaveConflictError";

  constructor(id: string) {
    super(`the session ${JSON.stringify(id)} was changed by another call, so this call's changes were not kept`);
  }
}

/** The store did not answer. A save that was already sent may still take effect, whole. */
export class StoreTimeoutError extends Error {
  override readonly name = "StoreTimeoutError";

  constructor(options?: ErrorOptions) {
    super(
      "the store did not answer in time; when it does again, check what this call left before repeating it",
      options,
    );
  }
}

/** The longest that a timer can wait. */
export const longestTimeoutMs = 2 ** 31 - 1;
