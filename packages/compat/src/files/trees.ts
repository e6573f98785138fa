import { attempt, call, isWithin, joinPath, parentOf, SystemError, type Task } from "@x/kernel";
import type { FileCalls } from "./owner-calls.ts";

export function* makeTree(calls: FileCalls, path: string): Task<void> {
  if ((yield* calls.probe(path))?.type === "directory") return;
  if (path !== "/") yield* makeTree(calls, parentOf(path));
  const failure = yield* attempt(calls.makeDirectory(path));
  // Another call may have made it meanwhile.
  if (failure && (yield* calls.probe(path))?.type !== "directory") throw failure;
}

export function* removeTree(calls: FileCalls, path: string, recursive: boolean): Task<void> {
  const { type } = (yield* calls.probe(path, false)) ?? (yield* calls.lstat(path));
  if (type !== "directory") return yield* calls.unlink(path);
  if (recursive)
    for (const { name } of yield* calls.list(path)) yield* call(removeTree(calls, joinPath(path, name), true));
  yield* calls.removeDirectory(path);
}

export function* copyTree(calls: FileCalls, from: string, to: string, recursive: boolean): Task<void> {
  const { type, mode } = yield* calls.lstat(from);
  if (type === "directory" && !recursive) throw new SystemError("EISDIR");
  yield* makeTree(calls, parentOf(to));
  if (type === "symlink") return yield* calls.symlink(yield* calls.readLink(from), to);
  if (type !== "directory") return yield* calls.writeFile(to, yield* calls.readFile(from), "write", { mode });
  if (isWithin(yield* calls.realPath(to), yield* calls.realPath(from))) throw new SystemError("EINVAL");
  yield* makeTree(calls, to);
  for (const { name } of yield* calls.list(from))
    yield* call(copyTree(calls, joinPath(from, name), joinPath(to, name), true));
}

export function* moveTree(calls: FileCalls, from: string, to: string): Task<void> {
  yield* calls.lstat(from);
  yield* makeTree(calls, parentOf(to));
  const failure = yield* attempt(calls.rename(from, to));
  if (!failure) return;
  if (failure.code !== "EXDEV") throw failure;
  yield* copyTree(calls, from, to, true);
  yield* removeTree(calls, from, true);
}

export function* listTree(calls: FileCalls, directory: string, paths: string[] = [directory]): Task<string[]> {
  for (const { name, type } of yield* calls.list(directory)) {
    paths.push(joinPath(directory, name));
    if (type === "directory") yield* call(listTree(calls, joinPath(directory, name), paths));
  }
  return paths;
}
