import { attempt, type Process, type Stat, SystemError, stripTrailingSlashes, type Task } from "@x/kernel";

/** Splits a path as it was typed. The directory is empty or ends in a slash. */
export function splitPath(path: string): { directory: string; name: string } {
  const stripped = stripTrailingSlashes(path);
  const start = stripped.lastIndexOf("/") + 1;
  return { directory: stripped.slice(0, start), name: stripped.slice(start) };
}

export function isDotName(path: string): boolean {
  return /^\.\.?$/.test(splitPath(path).name);
}

export function identityOf({ device, inode }: Stat): string {
  return `${device}:${inode}`;
}

export function isSameFile(one: Stat | undefined, other: Stat | undefined): boolean {
  return one !== undefined && one.inode === other?.inode && one.device === other.device;
}

/** Whether two paths name one entry of one directory, which is more than being links to one file. */
export function* isSameEntry({ files }: Process, one: string, other: string): Task<boolean> {
  const first = splitPath(one);
  const second = splitPath(other);
  if (first.name !== second.name) return false;
  return isSameFile(yield* files.probe(`${first.directory}.`), yield* files.probe(`${second.directory}.`));
}

/** The absolute path with links resolved as far as it exists. */
export function* resolveExistingPart({ files, cwd }: Process, path: string): Task<string> {
  let resolved = path.startsWith("/") ? "" : cwd;
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    const next = name === ".." ? resolved.slice(0, Math.max(0, resolved.lastIndexOf("/"))) : `${resolved}/${name}`;
    const real = yield* attempt(files.realPath(next));
    resolved = real instanceof SystemError ? next : real;
  }
  return resolved || "/";
}

/** The way from one absolute, normal path to another. */
export function relativePath(from: string, to: string): string {
  const start = from.split("/").filter(Boolean);
  const end = to.split("/").filter(Boolean);
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).fill(".."), ...end.slice(shared)].join("/") || ".";
}
