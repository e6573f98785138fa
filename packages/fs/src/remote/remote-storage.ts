import type { DirectoryEntry, FileHandle, FileSystem, Stat, Task } from "@x/kernel";

export interface ListedEntry extends DirectoryEntry {
  /** Given if it came with the listing. */
  readonly stat?: Stat | undefined;
  /** Set for a regular file that may be opened for reading without a `stat`. */
  readonly isReadable?: boolean | undefined;
}

/** Storage whose every call may be a round trip, and whose files are fetched whole. Calls may overlap. */
export interface RemoteStorage
  extends Pick<FileSystem, "readLink" | "create" | "link" | "rename" | "setAttributes" | "usage"> {
  stat(path: string): Task<Stat | undefined>;
  list(path: string): Task<ListedEntry[]>;
  fetch(path: string): Task<Uint8Array>;
  /** As in `FileStore`. */
  readonly filesHolding?: ((directory: string, text: string) => Task<Iterable<string> | undefined>) | undefined;
  /** `content` gives what `fetch` would, and may have it already. `stat` is for this handle alone. */
  open(
    path: string,
    access: "read" | "write" | "replace",
    stat: Stat,
    content: () => Task<Uint8Array>,
  ): Task<FileHandle>;
  remove(path: string, stat: Stat): Task<void>;
  /** Puts a whole file in the place of whatever has the name, which `old` describes. */
  put(path: string, content: Uint8Array, mode: number, old: Stat | undefined): Task<void>;
}

/** Equal for names that storage which ignores case would take for one. */
export function foldCase(name: string): string {
  return name.normalize().toLowerCase();
}
