import { attempt, isLong, joinPath, normalizePath, SystemError, type Task } from "@x/kernel";
import type { ShellState } from "../../shell/state.ts";
import { tryAssign } from "../../variables/assign.ts";

export interface Destination {
  /** The name of the builtin, for messages. */
  readonly command: string;
  readonly path: string;
  /** Whether to resolve links before `..`, rather than after. */
  readonly physical: boolean;
  /** Whether to print the new directory even if `CDPATH` had no part in finding it. */
  readonly announce?: boolean;
}

/** Finds a directory as `cd` does, enters it, and sets `PWD` and `OLDPWD`. Returns a status. */
export function* navigate(shell: ShellState, { command, path, physical, announce }: Destination): Task<number> {
  const { variables } = shell;
  const searched = announce ? undefined : variables.text("CDPATH");
  const status = searched === undefined ? undefined : yield* search(shell, searched, path, physical);
  if (status !== undefined) return status;
  const error = yield* enter(shell, path, physical);
  if (!error) return announce ? yield* announceArrival(shell, path) : arrive(shell);
  const named = shell.options.cdable_vars ? variables.text(path) : undefined;
  if (named !== undefined && !(yield* enter(shell, named, physical))) return yield* announceArrival(shell, named);
  return shell.fail(`${command}: ${path}: ${error.message}`);
}

/** Tries the directories of `CDPATH`. Gives a status if one of them leads somewhere. */
function* search(shell: ShellState, directories: string, path: string, physical: boolean): Task<number | undefined> {
  if (/^(\/|\.\.?(\/|$))/.test(path)) return undefined;
  shell.budget.require("maxArgumentSize", directories.length);
  for (const entry of directories.split(":")) {
    const base = entry.replace(/^~([^/]*)/, (text, prefix) => shell.tilde(prefix) ?? text);
    if (yield* enter(shell, joinPath(base || ".", path), physical)) continue;
    return entry === "" ? arrive(shell) : yield* announceArrival(shell, shell.directory);
  }
  return undefined;
}

/** Where the logical path leads nowhere, bash tries the path as it was given. */
function* enter(shell: ShellState, path: string, physical: boolean): Task<SystemError | undefined> {
  if (isLong(path)) return new SystemError("ENAMETOOLONG");
  const absolute = path.startsWith("/") ? path : joinPath(shell.directory, path);
  const logical = physical ? undefined : isNormal(absolute) ? absolute : yield* withoutDots(shell, absolute);
  if (!physical && logical === undefined && shell.options.posix) return new SystemError("ENOENT");
  const failure = logical === undefined ? undefined : yield* attempt(shell.files.changeDirectory(logical));
  if (logical !== undefined && !failure) {
    shell.directory = logical;
    return undefined;
  }
  if (failure && shell.options.posix) return failure;
  const lastFailure = yield* attempt(shell.files.changeDirectory(climb(shell.process.cwd, path)));
  if (lastFailure) return failure || lastFailure;
  shell.directory = shell.process.cwd;
  return undefined;
}

function isNormal(path: string): boolean {
  return !/\/\.{0,2}(\/|$)/.test(path);
}

/** Takes a path's leading `..`s from the working directory's name, so that they lead out of one that is gone. */
function climb(directory: string, path: string): string {
  const [parents] = /^(?:\.\.(?:\/+|$))+/.exec(path) ?? [];
  return parents ? joinPath(normalizePath(parents, directory), path.slice(parents.length) || ".") : path || ".";
}

/** Drops `.` and `..` by the text alone. Gives `undefined` if what precedes a `..` is not a directory. */
function* withoutDots(shell: ShellState, path: string): Task<string | undefined> {
  // POSIX leaves the meaning of exactly two leading slashes open, so bash keeps them.
  const root = /^\/\/(?!\/)/.test(path) ? "//" : "/";
  const names = path.split("/");
  let kept = "";
  for (let index = 0; index < names.length; index++) {
    const name = names[index]!;
    if (name === "" || name === ".") continue;
    if (name !== "..") kept = kept === "" ? name : `${kept}/${name}`;
    else if ((yield* shell.files.probe(root + kept))?.type !== "directory") return undefined;
    else kept = kept.slice(0, Math.max(0, kept.lastIndexOf("/")));
  }
  return root + kept;
}

/** A read-only variable makes `cd` fail, though the directory has changed. */
function arrive(shell: ShellState): number {
  return tryAssign(shell, "OLDPWD", shell.variables.text("PWD") ?? "") | tryAssign(shell, "PWD", shell.directory);
}

function* announceArrival(shell: ShellState, announcement: string): Task<number> {
  const status = arrive(shell);
  yield* shell.process.descriptors.require(1).write(`${announcement}\n`);
  return status;
}
