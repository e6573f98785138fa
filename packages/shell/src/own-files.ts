import { makeDirectories } from "@x/fs";
import {
  attempt,
  chunkSize,
  concatBytes,
  type Data,
  type DirectoryEntry,
  encode,
  type FileHandle,
  type FileSystem,
  type Files,
  inOwnProcess,
  joinPath,
  type Kernel,
  nameOf,
  parentOf,
  SystemError,
  statIfReachable,
  type Task,
} from "@x/kernel";
import { toError } from "./errors.ts";

/** The embedder's access to a shell's files. Links are followed as a script would, but no rule or file mode applies. */
export class OwnFiles {
  readonly #kernel: Kernel;
  readonly #cwd: string;

  constructor(kernel: Kernel, cwd: string) {
    this.#kernel = kernel;
    this.#cwd = cwd;
  }

  read(path: string): Promise<Uint8Array> {
    return this.#perform(path, readFile);
  }

  list(path: string): Promise<DirectoryEntry[]> {
    return this.#perform(path, listDirectory);
  }

  write(path: string, content: Data): Promise<void> {
    const bytes = typeof content === "string" ? encode(content) : new Uint8Array(content);
    return this.#perform(path, (fileSystem, resolved) => writeFile(fileSystem, resolved, bytes));
  }

  async #perform<T>(path: string, act: (fileSystem: FileSystem, resolved: string) => Task<T>): Promise<T> {
    if (typeof path !== "string" || path === "") throw new TypeError("expected a path");
    const { fileSystem } = this.#kernel;
    const absolute = path.startsWith("/") ? path : joinPath(this.#cwd, path);
    return inOwnProcess(this.#kernel, function* ({ files }) {
      return yield* act(fileSystem, yield* resolveLoosely(files, absolute));
    }).catch((error) => Promise.reject(toError(error, path)));
  }
}

/** `realPath`, for a path whose parents may be missing too. */
function* resolveLoosely(files: Files, path: string): Task<string> {
  const resolved = yield* attempt(files.realPath(path));
  if (!(resolved instanceof SystemError)) return resolved;
  if (resolved.code !== "ENOENT" || /^\.{0,2}$/.test(nameOf(path)) || (yield* files.probe(path, false))) throw resolved;
  return joinPath(yield* resolveLoosely(files, parentOf(path)), nameOf(path));
}

function* openFile(fileSystem: FileSystem, path: string, access: "read" | "replace"): Task<FileHandle> {
  const stat = yield* statIfReachable(fileSystem, path);
  if (stat && stat.type !== "file") throw new SystemError(stat.type === "directory" ? "EISDIR" : "EINVAL");
  if (!stat && access === "read") throw new SystemError("ENOENT");
  if (!stat) {
    yield* makeDirectories(fileSystem, parentOf(path));
    yield* fileSystem.create(path, { type: "file", mode: 0o644 });
  }
  return yield* fileSystem.open(path, access);
}

function* listDirectory(fileSystem: FileSystem, path: string): Task<DirectoryEntry[]> {
  const stat = yield* statIfReachable(fileSystem, path);
  if (stat?.type !== "directory") throw new SystemError(stat ? "ENOTDIR" : "ENOENT");
  return (yield* fileSystem.list(path)).map(({ name, type }) => ({ name, type }));
}

function* readFile(fileSystem: FileSystem, path: string): Task<Uint8Array> {
  const handle = yield* openFile(fileSystem, path, "read");
  try {
    const chunks: Uint8Array[] = [];
    for (let position = 0; ; position += chunks.at(-1)!.length) {
      const chunk = yield* handle.read(position, 16 * chunkSize);
      if (chunk.length === 0) return chunks.length === 1 ? new Uint8Array(chunks[0]!) : concatBytes(chunks);
      chunks.push(chunk);
    }
  } finally {
    yield* handle.close();
  }
}

function* writeFile(fileSystem: FileSystem, path: string, bytes: Uint8Array): Task<void> {
  const handle = yield* openFile(fileSystem, path, "replace");
  try {
    yield* handle.truncate(0);
    yield* handle.write(0, bytes);
  } finally {
    yield* handle.close();
  }
}
