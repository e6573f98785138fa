import { attempt, call, type Files, isWithin, joinPath, SystemError, type Task } from "@x/kernel";

export function* removeTree(files: Files, path: string, recursive: boolean): Task<void> {
  if ((yield* files.typeOf(path, false)) !== "directory") return yield* files.unlink(path);
  if (recursive)
    for (const { name } of yield* files.list(path)) yield* call(removeTree(files, joinPath(path, name), true));
  yield* files.removeDirectory(path);
}

export function* copyTree(files: Files, from: string, to: string, recursive: boolean): Task<void> {
  const { type, mode } = yield* files.lstat(from);
  if (type === "directory" && !recursive) throw new SystemError("EISDIR");
  yield* files.makeParents(to);
  if (type === "symlink") return yield* files.symlink(yield* files.readLink(from), to);
  if (type !== "directory") {
    yield* files.writeFile(to, yield* files.readFile(from), "write", { mode });
    return yield* files.setAttributes(to, { mode });
  }
  if (isWithin(yield* files.realPath(to), yield* files.realPath(from))) throw new SystemError("EINVAL");
  yield* files.makeDirectories(to);
  for (const { name } of yield* files.list(from))
    yield* call(copyTree(files, joinPath(from, name), joinPath(to, name), true));
}

export function* moveTree(files: Files, from: string, to: string): Task<void> {
  yield* files.lstat(from);
  yield* files.makeParents(to);
  const failure = yield* attempt(files.rename(from, to));
  if (!failure) return;
  if (failure.code !== "EXDEV") throw failure;
  yield* copyTree(files, from, to, true);
  yield* removeTree(files, from, true);
}

export function* listTree(files: Files, directory: string, paths: string[] = [directory]): Task<string[]> {
  for (const { name, type } of yield* files.list(directory)) {
    paths.push(joinPath(directory, name));
    if (type === "directory") yield* call(listTree(files, joinPath(directory, name), paths));
  }
  return paths;
}
