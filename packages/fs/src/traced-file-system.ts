import {
  type Attributes,
  attempt,
  type DirectoryEntry,
  type ErrorCode,
  type FileHandle,
  type FileSystem,
  type NewEntry,
  type Sizeless,
  type Stat,
  SystemError,
  type Task,
  type Usage,
} from "@x/kernel";
import type { Composite } from "./composition.ts";

/** A call that has ended. `read`, `write` and `truncate` name the path that the file was opened by. */
export interface FileSystemCall {
  readonly operation:
    | Exclude<keyof FileSystem, "layoutVersion" | "usage" | "survey" | "readAhead">
    | "read"
    | "write"
    | "truncate";
  readonly path: string;
  /** The new name, for `link` and `rename`. */
  readonly to?: string;
  /** How many were read or written. */
  readonly bytes?: number;
  readonly error?: ErrorCode;
}

/** Another filesystem, with a listener that hears of every call to it. */
export class TracedFileSystem implements Composite {
  readonly parts: ReadonlyMap<string, FileSystem>;
  readonly #inner: FileSystem;
  readonly #listener: (call: FileSystemCall) => void;

  constructor(inner: FileSystem, listener: (call: FileSystemCall) => void) {
    this.parts = new Map([["/", inner]]);
    this.#inner = inner;
    this.#listener = listener;
  }

  withParts(parts: Readonly<Record<string, FileSystem>>): FileSystem {
    return new TracedFileSystem(parts["/"]!, this.#listener);
  }

  stat(path: string, sizeless?: Sizeless): Task<Stat | undefined> {
    return this.#trace({ operation: "stat", path }, this.#inner.stat(path, sizeless));
  }

  list(path: string): Task<DirectoryEntry[]> {
    return this.#trace({ operation: "list", path }, this.#inner.list(path));
  }

  readLink(path: string): Task<string> {
    return this.#trace({ operation: "readLink", path }, this.#inner.readLink(path));
  }

  *open(path: string, access: "read" | "write" | "replace"): Task<FileHandle> {
    const handle = yield* this.#trace({ operation: "open", path }, this.#inner.open(path, access));
    return {
      read: (position, length) => this.#trace({ operation: "read", path }, handle.read(position, length)),
      write: (position, bytes) =>
        this.#trace({ operation: "write", path, bytes: bytes.length }, handle.write(position, bytes)),
      truncate: (size) => this.#trace({ operation: "truncate", path }, handle.truncate(size)),
      stat: () => handle.stat(),
      close: () => handle.close(),
    };
  }

  create(path: string, entry: NewEntry): Task<void> {
    return this.#trace({ operation: "create", path }, this.#inner.create(path, entry));
  }

  link(path: string, to: string): Task<void> {
    return this.#trace({ operation: "link", path, to }, this.#inner.link(path, to));
  }

  remove(path: string): Task<void> {
    return this.#trace({ operation: "remove", path }, this.#inner.remove(path));
  }

  rename(path: string, to: string): Task<void> {
    return this.#trace({ operation: "rename", path, to }, this.#inner.rename(path, to));
  }

  setAttributes(path: string, attributes: Attributes): Task<void> {
    return this.#trace({ operation: "setAttributes", path }, this.#inner.setAttributes(path, attributes));
  }

  usage(): Usage {
    return this.#inner.usage?.() ?? { bytes: 0, entries: 0 };
  }

  *#trace<T>(call: FileSystemCall, task: Task<T>): Task<T> {
    const result = yield* attempt(task);
    if (result instanceof SystemError) {
      this.#listener({ ...call, error: result.code });
      throw result;
    }
    this.#listener(result instanceof Uint8Array ? { ...call, bytes: result.length } : call);
    return result;
  }
}
