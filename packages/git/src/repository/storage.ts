import { attempt, type Data, decode, type Files, noBytes, SystemError, type Task, toBytes } from "@x/kernel";
import { fatal } from "../failure.ts";
import { isSameBytes } from "./bytes.ts";

function isAbsence(error: unknown): boolean {
  return error instanceof SystemError && ["ENOENT", "ENOTDIR", "EISDIR"].includes(error.code);
}

/** A task's result, or `undefined` if its file is not there. Any other failure is fatal, and names the file. */
export function* ifPresent<T>(path: string, task: Task<T>): Task<T | undefined> {
  const result = yield* attempt(task);
  if (!(result instanceof SystemError)) return result;
  if (isAbsence(result)) return undefined;
  throw fatal(`unable to access '${path}': ${result.message}`);
}

export function* readOptional(files: Files, path: string): Task<string | undefined> {
  const bytes = yield* ifPresent(path, files.readFile(path));
  return bytes && decode(bytes);
}

function* takeLock(files: Files, path: string, data: Data): Task<string> {
  const lock = `${path}.lock`;
  yield* files.makeParents(path);
  const error = yield* attempt(files.writeFile(lock, data, "write", { exclusive: true }));
  if (error instanceof SystemError) throw fatal(`Unable to create '${lock}': ${error.message}.`);
  return lock;
}

/** Throws now if `writeLocked` could not begin. */
export function* requireLockable(files: Files, path: string): Task<void> {
  yield* files.unlink(yield* takeLock(files, path, ""));
}

/**
 * Replaces a file by way of `NAME.lock`, as git does, so that no reader sees half of it. With `former`, it fails unless
 * the file still holds that. One that is absent holds nothing.
 */
export function* writeLocked(files: Files, path: string, data: Data, former?: Data): Task<void> {
  const lock = yield* takeLock(files, path, data);
  const isStale =
    former !== undefined && !isSameBytes((yield* ifPresent(path, files.readFile(path))) ?? noBytes, toBytes(former));
  const error = isStale
    ? new SystemError("EBUSY", "another git has just changed it")
    : yield* attempt(files.rename(lock, path));
  if (!(error instanceof SystemError)) return;
  yield* files.unlink(lock);
  throw fatal(`unable to write '${path}': ${error.message}`);
}
