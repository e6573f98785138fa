import type { Data } from "@x/kernel";

type Answer<T> = T | PromiseLike<T>;

export type StoredStat =
  { readonly type: "directory" } | { readonly type: "file"; readonly size: number; readonly mtime?: Date };

export interface StoredEntry {
  readonly name: string;
  readonly type: "file" | "directory";
  /** With the `size` and `mtime` that `stat` would give, a file needs no call of its own. */
  readonly size?: number | undefined;
  readonly mtime?: Date | undefined;
}

/**
 * Whole files by absolute path, as an object store or a table keeps them. A directory exists when a file lies under it.
 * Without `write` and `remove` it is read-only.
 */
export interface FileStore {
  /** `undefined` if nothing has this path. */
  stat(path: string): Answer<StoredStat | undefined>;
  /** What lies directly in a directory. */
  list(path: string): Answer<Iterable<StoredEntry>>;
  read(path: string): Answer<Data>;
  /**
   * The store's own search: the absolute paths of the files under a directory, at any depth, that may hold this text, in
   * either case of its ASCII letters. Only those are then read, so it must name every file that it is unsure of.
   * With `undefined`, all are read.
   */
  filesHolding?(directory: string, text: string): Answer<Iterable<string> | undefined>;
  write?(path: string, bytes: Uint8Array): Answer<unknown>;
  remove?(path: string): Answer<unknown>;
}
