import type { Process } from "../processes/process.ts";
import type { Stream } from "../streams/stream.ts";
import type { Task } from "../tasks/task.ts";
import { byteLength } from "../text/utf8.ts";
import { SystemError } from "./errors.ts";
import { type Stat, userId } from "./file-system.ts";
import { joinPath, parentOf } from "./paths.ts";
import { findSystemFile, type SystemFile, statSystemFile } from "./system-files.ts";

/** Where a path leads. */
export interface Location {
  /** Absolute and normal, with no link before the last name. */
  readonly path: string;
  /** `undefined` if the last name does not exist. */
  readonly stat: Stat | undefined;
  /** Set if the kernel supplies the file, not the filesystem. */
  readonly system?: SystemFile;
  /** Set for `/dev/fd/N`. */
  readonly stream?: Stream;
}

export type Permission = "read" | "write" | "execute";

const permissionBits = { read: 4, write: 2, execute: 1 } as const;
const maxLinks = 40;
const maxPathLength = 4096;
const maxNameBytes = 255;

export function permits(stat: Stat, permission: Permission): boolean {
  return ((stat.owner === userId ? stat.mode >> 6 : stat.mode) & permissionBits[permission]) !== 0;
}

/** Looks at one resolved path. `/dev` is always the kernel's; elsewhere the filesystem comes first. */
export function* locate(process: Process, path: string, sizeless?: boolean): Task<Location> {
  const { fileSystem, commands } = process.kernel;
  if (path.startsWith("/dev/fd/")) {
    const stream = /^\d+$/.test(path.slice(8)) ? process.descriptors.get(Number(path.slice(8))) : undefined;
    return stream ? { path, stat: yield* stream.stat(), stream } : { path, stat: undefined };
  }
  const reserved = path.startsWith("/dev") ? findSystemFile(path, commands) : undefined;
  const stat = reserved ? undefined : yield* fileSystem.stat(path, sizeless);
  const system = stat ? undefined : (reserved ?? findSystemFile(path, commands));
  return system ? { path, stat: statSystemFile(path, system, process), system } : { path, stat };
}

export function* linkTarget(process: Process, { path, system }: Location): Task<string> {
  return system?.content?.(process) ?? (yield* process.kernel.fileSystem.readLink(path));
}

/** Walks a path name by name, as Linux does. A missing last name is no error; any other obstacle is. */
export function* resolve(process: Process, path: string, followLast: boolean, sizeless?: boolean): Task<Location> {
  if (path === "") throw new SystemError("ENOENT");
  if (path.includes("\0")) throw new SystemError("EINVAL");
  if (path.length >= maxPathLength) throw new SystemError("ENAMETOOLONG");
  // The working directory is walked again too: one of its names may have become a link since it was entered.
  const absolute = path.startsWith("/") ? path : joinPath(process.cwd, path);
  const known = process.kernel.knownDirectories;
  const lastSlash = absolute.lastIndexOf("/");
  const parent = absolute.slice(0, lastSlash);
  const parentIsKnown = lastSlash < absolute.length - 1 && known.has(parent);
  const pending = parentIsKnown ? [absolute.slice(lastSlash + 1)] : namesOf(absolute);
  let wantsDirectory = path.endsWith("/");
  let links = 0;
  let here: Location | undefined;
  let directory = parentIsKnown ? parent : "/";

  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    process.budget.charge(4);
    if (here) known.add(searchable(here));
    here = undefined;
    if (name === ".") continue;
    if (name.length * 3 > maxNameBytes && byteLength(name) > maxNameBytes) throw new SystemError("ENAMETOOLONG");
    const next = name === ".." ? parentOf(directory) : joinPath(directory, name);
    if (next.length >= maxPathLength) throw new SystemError("ENAMETOOLONG");
    if (pending.length > 0 && known.has(next)) {
      directory = next;
      continue;
    }
    const found = yield* locate(process, next, sizeless);
    if (found.stat?.type !== "symlink" || (pending.length === 0 && !followLast && !wantsDirectory)) {
      here = found;
      directory = next;
      continue;
    }
    if (++links > maxLinks) throw new SystemError("ELOOP");
    const target = yield* linkTarget(process, found);
    wantsDirectory ||= pending.length === 0 && target.endsWith("/");
    pending.push(...namesOf(target));
    if (target.startsWith("/")) directory = "/";
  }
  here ??= yield* locate(process, directory);
  if (wantsDirectory && here.stat && here.stat.type !== "directory") throw new SystemError("ENOTDIR");
  return here;
}

/** Last first, so that they can be popped. */
function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean).reverse();
}

function searchable({ path, stat }: Location): string {
  if (!stat) throw new SystemError("ENOENT");
  if (stat.type !== "directory") throw new SystemError("ENOTDIR");
  if (!permits(stat, "execute")) throw new SystemError("EACCES");
  return path;
}

/** `resolve`, for something that must exist. */
export function* resolveExisting(process: Process, path: string, follow: boolean): Task<Location & { stat: Stat }> {
  const location = yield* resolve(process, path, follow);
  if (!location.stat) throw new SystemError("ENOENT");
  return location as Location & { stat: Stat };
}

/** Checks that the user may add or remove names in the directory that holds `path`. */
export function* requireWritableParent(process: Process, path: string): Task<void> {
  const { stat } = yield* locate(process, parentOf(path));
  if (!stat || !permits(stat, "write")) throw new SystemError("EACCES");
}
