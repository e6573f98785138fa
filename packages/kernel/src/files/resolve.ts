import type { Stream } from "../streams/stream.ts";
import type { Task } from "../tasks/task.ts";
import { byteLength } from "../text/utf8.ts";
import { type Caller, Owner } from "./caller.ts";
import { SystemError } from "./errors.ts";
import { type Sizeless, type Stat, userId } from "./file-system.ts";
import { joinPath, parentOf } from "./paths.ts";
import { findHostFile, findSystemFile, type SystemFile, statSystemFile } from "./system-files.ts";

/** Where a path leads. */
export interface Location {
  /** Absolute and normal, with no link before the last name. */
  readonly path: string;
  /** `undefined` if the last name does not exist. */
  readonly stat: Stat | undefined;
  /** Set if the kernel supplies the file, not the filesystem. */
  readonly system: SystemFile | undefined;
  /** Set for `/dev/fd/N`. */
  readonly stream: Stream | undefined;
}

export type Permission = "read" | "write" | "execute";

const permissionBits = { read: 4, write: 2, execute: 1 } as const;
const maxLinks = 40;
const maxPathLength = 4096;
const maxNameBytes = 255;

export function permits(stat: Stat, permission: Permission): boolean {
  return ((stat.owner === userId ? stat.mode >> 6 : stat.mode) & permissionBits[permission]) !== 0;
}

/** `permits`, or the caller is the owner. */
export function may(caller: Caller, stat: Stat, permission: Permission): boolean {
  return permits(stat, permission) || caller instanceof Owner;
}

/** Looks at one resolved path. `/dev` is always the kernel's; elsewhere the filesystem comes first. */
export function* locate(caller: Caller, path: string, sizeless?: Sizeless): Task<Location> {
  const { fileSystem, commands } = caller.kernel;
  const isUnderDev = path.startsWith("/dev") && !(caller instanceof Owner);
  if (isUnderDev && path.startsWith("/dev/fd/")) {
    const stream = /^\d+$/.test(path.slice(8)) ? caller.descriptors.get(Number(path.slice(8))) : undefined;
    return { path, stat: stream && (yield* stream.stat()), system: undefined, stream };
  }
  const reserved = isUnderDev && findSystemFile(path, commands);
  return locationOf(caller, path, reserved ? undefined : yield* fileSystem.stat(path, sizeless));
}

/** Where the filesystem has nothing, the kernel may. */
function locationOf(caller: Caller, path: string, stat: Stat | undefined): Location {
  if (stat || caller instanceof Owner) return { path, stat, system: undefined, stream: undefined };
  const { commands, host } = caller.kernel;
  const system = findSystemFile(path, commands) ?? findHostFile(path, host?.machine);
  return { path, stat: system && statSystemFile(path, system, caller), system, stream: undefined };
}

export function* linkTarget(caller: Caller, { path, system }: Location): Task<string> {
  return system?.target ?? (yield* caller.kernel.fileSystem.readLink(path));
}

/** A name that is no `.` or `..`, and is too short to be too long. */
const ordinaryName = /^(?!\.\.?$)[^\0/]{1,85}$/;

/**
 * Finds where a path leads, as Linux does. A missing last name is no error; any other obstacle is. Most paths are one
 * name in a directory that is known, and take one look.
 */
export function* resolve(caller: Caller, path: string, followLast: boolean, sizeless?: Sizeless): Task<Location> {
  const absolute = inKnownDirectory(caller, path);
  let location: Location | undefined;
  if (absolute !== undefined) {
    caller.budget.charge(4);
    location = locationOf(caller, absolute, yield* caller.kernel.fileSystem.stat(absolute, sizeless));
    if (!followLast || location.stat?.type !== "symlink") return location;
  }
  return yield* walk(caller, path, followLast, sizeless, location);
}

/** The absolute path, if it is a known directory and one name, and so is normal. The root and `/dev` do not count. */
function inKnownDirectory({ kernel, cwd }: Caller, path: string): string | undefined {
  const known = kernel.knownDirectories;
  // The working directory is looked at again too: one of its names may have become a link since it was entered.
  const absolute = path[0] === "/" ? path : path === "." && known.has(cwd) ? cwd : joinPath(cwd, path);
  const lastSlash = absolute.lastIndexOf("/");
  if (lastSlash <= 1 || absolute.length >= maxPathLength || absolute.startsWith("/dev")) return undefined;
  return known.has(absolute.slice(0, lastSlash)) && ordinaryName.test(absolute.slice(lastSlash + 1))
    ? absolute
    : undefined;
}

/** Takes a path name by name. `link` is its last name, if that has been looked at already. */
function* walk(
  caller: Caller,
  path: string,
  followLast: boolean,
  sizeless?: Sizeless,
  link?: Location,
): Task<Location> {
  if (path === "") throw new SystemError("ENOENT");
  if (path.length >= maxPathLength) throw new SystemError("ENAMETOOLONG");
  if (path.includes("\0")) throw new SystemError("EINVAL");
  const known = caller.kernel.knownDirectories;
  const pending = namesOf(path.startsWith("/") ? path : joinPath(caller.cwd, path));
  let wantsDirectory = path.endsWith("/");
  let links = 0;
  let here: Location | undefined;
  let directory = "/";

  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    caller.budget.charge(4 + (directory.length >> 6));
    if (here) known.add(searchable(caller, here));
    here = undefined;
    if (name === ".") continue;
    if (name.length * 3 > maxNameBytes && byteLength(name) > maxNameBytes) throw new SystemError("ENAMETOOLONG");
    const next = name === ".." ? parentOf(directory) : joinPath(directory, name);
    if (next.length >= maxPathLength) throw new SystemError("ENAMETOOLONG");
    if (pending.length > 0 && known.has(next)) {
      directory = next;
      continue;
    }
    const found = links === 0 && next === link?.path ? link : yield* locate(caller, next, sizeless);
    if (found.stat?.type !== "symlink" || (pending.length === 0 && !followLast && !wantsDirectory)) {
      here = found;
      directory = next;
      continue;
    }
    if (++links > maxLinks) throw new SystemError("ELOOP");
    const target = yield* linkTarget(caller, found);
    wantsDirectory ||= pending.length === 0 && target.endsWith("/");
    pending.push(...namesOf(target));
    if (target.startsWith("/")) directory = "/";
  }
  here ??= yield* locate(caller, directory);
  if (wantsDirectory && here.stat && here.stat.type !== "directory") throw new SystemError("ENOTDIR");
  return here;
}

/** Last first, so that they can be popped. */
function namesOf(path: string): string[] {
  return path.split("/").filter(Boolean).reverse();
}

/** Gives the location's path, if that is a directory in which the caller may look up names. */
export function searchable(caller: Caller, { path, stat }: Location): string {
  if (!stat) throw new SystemError("ENOENT");
  if (stat.type !== "directory") throw new SystemError("ENOTDIR");
  if (!may(caller, stat, "execute")) throw new SystemError("EACCES");
  return path;
}

type ExistingLocation = Location & { readonly stat: Stat };

/** Throws unless there is something at the location. */
export function mustExist(location: Location): ExistingLocation {
  if (!location.stat) throw new SystemError("ENOENT");
  return location as ExistingLocation;
}

/** Checks that the user may add or remove names in the directory that holds `path`. */
export function* requireWritableParent(caller: Caller, path: string): Task<void> {
  if (caller instanceof Owner) return;
  const { stat } = yield* locate(caller, parentOf(path));
  if (!stat || !permits(stat, "write")) throw new SystemError("EACCES");
}
