import { attempt, type FileSystem, joinPath, type Stat, SystemError, type Task } from "@x/kernel";

const chunkBytes = 2 ** 20;

/** Where bytes come from: a file of a filesystem, or content of the store. */
export type Source = () => ReturnType<FileSystem["open"]>;

export function* namesIn(fileSystem: FileSystem, directory: string): Task<string[]> {
  const entries = yield* attempt(fileSystem.list(directory));
  return entries instanceof SystemError ? [] : entries.map(({ name }) => name);
}

export function* removeTree(fileSystem: FileSystem, path: string): Task<void> {
  const stat = yield* fileSystem.stat(path);
  if (!stat) return;
  if (stat.type === "directory") {
    if ((stat.mode & 0o700) !== 0o700) yield* fileSystem.setAttributes(path, { mode: 0o700 });
    for (const name of yield* namesIn(fileSystem, path)) yield* removeTree(fileSystem, joinPath(path, name));
  }
  yield* fileSystem.remove(path);
}

/** A file is rewritten in place where it can be, so that whoever has it open goes on with the same one. */
export function* writeFile(fileSystem: FileSystem, path: string, source: Source): Task<void> {
  const input = yield* source();
  try {
    const stat = yield* fileSystem.stat(path);
    let output =
      stat?.type === "file" && stat.links === 1 ? yield* attempt(fileSystem.open(path, "replace")) : undefined;
    if (!output || output instanceof SystemError) {
      yield* removeTree(fileSystem, path);
      yield* fileSystem.create(path, { type: "file", mode: 0o600 });
      output = yield* fileSystem.open(path, "replace");
    }
    try {
      let size = 0;
      for (
        let chunk = yield* input.read(0, chunkBytes);
        chunk.length > 0;
        chunk = yield* input.read(size, chunkBytes)
      ) {
        yield* output.write(size, chunk);
        size += chunk.length;
      }
      yield* output.truncate(size);
    } finally {
      yield* output.close();
    }
  } finally {
    yield* input.close();
  }
}

/** Makes a path hold something other than a file. A directory that is there already keeps what it holds. */
export function* place(fileSystem: FileSystem, path: string, { type }: Pick<Stat, "type">, target = ""): Task<void> {
  const present = (yield* fileSystem.stat(path))?.type;
  if (present === type && (type !== "symlink" || (yield* fileSystem.readLink(path)) === target)) return;
  yield* removeTree(fileSystem, path);
  if (type === "symlink") yield* fileSystem.create(path, { type, target });
  else if (type !== "device") yield* fileSystem.create(path, { type, mode: 0o700 });
}

/** Gives a path the mode and time of a model, where they differ. A disk takes no set-id bits on a file. */
export function* dress(fileSystem: FileSystem, path: string, model: Pick<Stat, "mode" | "mtime">): Task<void> {
  const stat = yield* fileSystem.stat(path);
  if (!stat || stat.type === "device") return;
  const mode = stat.type === "directory" ? model.mode : model.mode & 0o1777;
  if (stat.type !== "symlink" && stat.mode !== mode && stat.mode !== model.mode)
    yield* fileSystem.setAttributes(path, { mode });
  if (stat.type !== "directory" && !isSameTime(stat, model))
    yield* fileSystem.setAttributes(path, { mtime: model.mtime });
}

/** Node sets times to the microsecond. */
export function isSameTime(one: Pick<Stat, "mtime">, other: Pick<Stat, "mtime">): boolean {
  return Math.abs(one.mtime - other.mtime) < 0.002;
}

/** Copies one entry, but neither its mode nor what a directory holds. */
export function* copyEntry(from: FileSystem, to: FileSystem, path: string, stat: Stat): Task<void> {
  if (stat.type === "file") yield* writeFile(to, path, () => from.open(path, "read"));
  else yield* place(to, path, stat, stat.type === "symlink" ? yield* from.readLink(path) : "");
}

export function* haveSameBytes(one: FileSystem, other: FileSystem, path: string): Task<boolean> {
  const left = yield* one.open(path, "read");
  try {
    const right = yield* other.open(path, "read");
    try {
      for (let position = 0; ; ) {
        const chunk = yield* left.read(position, chunkBytes);
        if (Buffer.compare(chunk, yield* right.read(position, chunk.length || 1)) !== 0) return false;
        if (chunk.length === 0) return true;
        position += chunk.length;
      }
    } finally {
      yield* right.close();
    }
  } finally {
    yield* left.close();
  }
}

/** Linux renames no directory of which any part lies beneath an overlay, so such a one is moved name by name. */
export function* moveTree(files: FileSystem, from: string, to: string): Task<void> {
  const failure = yield* attempt(files.rename(from, to));
  if (!(failure instanceof SystemError)) return;
  if (failure.code !== "EXDEV") throw failure;
  const stat = (yield* files.stat(from))!;
  if (yield* files.stat(to)) yield* files.remove(to);
  yield* files.create(to, { type: "directory", mode: 0o700 });
  yield* files.setAttributes(from, { mode: stat.mode | 0o700 });
  for (const name of yield* namesIn(files, from)) yield* moveTree(files, joinPath(from, name), joinPath(to, name));
  yield* files.remove(from);
  yield* files.setAttributes(to, { mode: stat.mode, mtime: stat.mtime });
}
