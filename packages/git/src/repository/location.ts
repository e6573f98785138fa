import { isWithin, joinPath, normalizePath, type Process, parentOf, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Subtree } from "../index.ts";
import type { Invocation } from "../subcommand.ts";
import { readOptional } from "./storage.ts";

export interface GitDirectories {
  readonly gitDirectory: string;
  /** Holds what linked work trees share. */
  readonly commonDirectory: string;
}

export interface Location extends GitDirectories {
  /** The top of the work tree, or of the part of it that is mounted. */
  readonly root: string;
  /** If only a part is mounted, the way from the top to `root`. It ends in a slash. */
  readonly scope?: string | undefined;
  /** The way from the top to the current directory: empty, or ending in a slash. */
  readonly prefix: string;
}

const relocations = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

export function absolutePath(base: string, path: string): string {
  return normalizePath(path.startsWith("/") ? path : joinPath(base, path));
}

/** The part of `path` that follows a directory that it lies within. */
function beneath(directory: string, path: string): string {
  return path.slice(directory.length).replace(/^\//, "");
}

/** Where scripts find a path of the work tree, which must lie in the part that is mounted. */
export function locate({ root, scope = "" }: Location, path: string): string {
  return joinPath(root, path.slice(scope.length));
}

/** The top of the work tree. A part that is mounted under another name has nothing above it, and stands in. */
export function topOf({ root, scope = "" }: Pick<Location, "root" | "scope">): string {
  return scope !== "" && `${root}/`.endsWith(`/${scope}`) ? root.slice(0, -scope.length) || "/" : root;
}

export function refuseRelocation({ env }: Process): void {
  const variable = relocations.find((name) => env.has(name));
  if (variable) throw fatal(`${variable} is not supported; use git -C DIRECTORY`);
}

export function* locateRepository(invocation: Invocation): Task<Location | undefined> {
  refuseRelocation(invocation.process);
  return yield* searchUpwards(invocation, invocation.process.cwd);
}

function* searchUpwards(invocation: Invocation, start: string): Task<Location | undefined> {
  const { process, subtree } = invocation;
  for (let root = start; ; root = parentOf(root)) {
    const prefix = root === start ? "" : `${beneath(root, start)}/`;
    const dotGit = joinPath(root, ".git");
    if (root === subtree?.directory && !(yield* process.files.probe(`${dotGit}/HEAD`)))
      return locationIn(subtree, subtree.prefix + prefix);
    const found = yield* readGitDirectories(process, root, () => searchAbove(invocation, root));
    if (typeof found === "string") throw fatal(`not a git repository: ${found}`);
    if (found) return yield* confine(invocation, { ...found, root, prefix });
    if (root === "/") return undefined;
  }
}

function* searchAbove(invocation: Invocation, directory: string): Task<Location | undefined> {
  return directory === "/" ? undefined : yield* searchUpwards(invocation, parentOf(directory));
}

function locationIn({ directory, prefix: scope, gitDirectory, commonDirectory }: Subtree, prefix: string): Location {
  return { root: directory, scope: scope || undefined, prefix, gitDirectory, commonDirectory };
}

/** Seen from another directory, a subtree's repository would count all its files as deleted, and show every one. */
function* confine({ process, subtree }: Invocation, found: Location): Task<Location> {
  if (!subtree) return found;
  const directory = yield* process.files.realPath(found.gitDirectory);
  if (directory !== subtree.gitDirectory && directory !== subtree.commonDirectory) return found;
  const location = locationIn(subtree, found.prefix);
  const top = topOf(location);
  const isTrueTop = found.root === top && (subtree.prefix === "" || top !== subtree.directory);
  if (directory === subtree.gitDirectory && isTrueTop) return location;
  throw fatal(`'${found.root}' is not a work tree that this shell has; run git in '${subtree.directory}'`);
}

/**
 * What a directory's `.git` leads to, or the path that a `.git` file names in vain. Such a file names a path of the
 * host, which scripts may spell in another way, so the directory is also looked for in the `enclosing` repository.
 */
export function* readGitDirectories(
  { files }: Process,
  directory: string,
  enclosing: () => Task<GitDirectories | undefined>,
): Task<GitDirectories | string | undefined> {
  function* open(gitDirectory: string): Task<GitDirectories | undefined> {
    if (!(yield* files.probe(`${gitDirectory}/HEAD`))) return undefined;
    const common = (yield* readOptional(files, `${gitDirectory}/commondir`))?.trim() ?? ".";
    return { gitDirectory, commonDirectory: absolutePath(gitDirectory, common) };
  }
  const dotGit = joinPath(directory, ".git");
  if ((yield* files.probe(dotGit))?.type !== "file") return yield* open(dotGit);
  const named = absolutePath(directory, (yield* readOptional(files, dotGit))?.match(/^gitdir: (.+)/)?.[1] ?? ".git");
  const direct = yield* open(named);
  const outer = direct ? undefined : yield* enclosing();
  if (!outer) return direct ?? named;
  for (const { index, 0: kind } of named.matchAll(/\/(modules|worktrees)(?=\/)/g)) {
    const found = yield* open((kind === "/modules" ? outer.gitDirectory : outer.commonDirectory) + named.slice(index));
    if (found && (yield* pointsBack(found, directory))) return found;
  }
  return named;

  /** A linked work tree of some other repository may have the same name. */
  function* pointsBack({ gitDirectory }: GitDirectories, worktree: string): Task<boolean> {
    const back = (yield* readOptional(files, `${gitDirectory}/gitdir`))?.trim();
    return back === undefined || back.endsWith(`${worktree.slice(worktree.lastIndexOf("/"))}/.git`);
  }
}

/** What was typed in the directory `prefix`, as a path from the top. `undefined` if it leads out of the work tree. */
export function pathFromTop(location: Location, word: string, cwd: string): string | undefined {
  const { root, scope = "", prefix } = location;
  const path = absolutePath(cwd, word);
  if (isWithin(path, root)) return (scope + beneath(root, path)).replace(/\/$/, "");
  if (scope === "") return undefined;
  const top = word.startsWith("/") ? topOf(location) : "/top";
  const within = absolutePath(joinPath(top, prefix), word);
  return isWithin(within, top) ? beneath(top, within) : undefined;
}
