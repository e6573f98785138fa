import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from "node:fs";
import { isAbsolute, posix, relative, sep } from "node:path";
import { encode, hasRawBytes, isWithin, joinPath, nameOf, parentOf, SystemError } from "@x/kernel";
import { toSystemError } from "./host-errors.ts";

/** Bytes if a name is not UTF-8. */
export type HostPath = string | Buffer;

/** An empty name, `.`, `..`, a trailing slash or a NUL. */
const abnormal = /^[^/]|^$|\/\.{0,2}\/|.\/$|\/\.\.?$|\0/s;
const abnormalName = /^\.{0,2}$|[/\0]/;
/** What Windows would read as a separator, a stream or another name. */
const specialOnWindows = /[\\:]|[. ](\/|$)/;
/** Without `O_NONBLOCK`, a file that has just been swapped for a pipe would stop the whole thread. */
const carefully = constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY;
/** Linux's `O_PATH`: it names a file without opening it, and needs no right to read it. */
export const nameOnly = 0o10000000;
const maxPinned = 16;
const absentIsNoError = { throwIfNoEntry: false } as const;

/** A directory of the host, and the proof that what is opened lies in it. */
export class PinnedRoot {
  readonly #path: string;
  readonly #prefix: string;
  readonly #way: string;
  /** Linux can tell where an open file is, which no race can falsify. */
  readonly #hasProc = process.platform === "linux" && existsSync("/proc/self/fd");
  /** The directories last looked in, each inside the one before. They are let go as soon as the host gets to run. */
  readonly #pinned: { readonly path: string; readonly descriptor: number }[] = [];
  #releaseIsDue = false;

  /** With `seenBy`, it is the directory that this process has at the same path, in a mount namespace of its own. */
  constructor(root: string, seenBy?: number) {
    this.#way = seenBy === undefined ? "" : `/proc/${seenBy}/root`;
    try {
      this.#path = realpathSync.native(root);
      if (!lstatSync(this.#path).isDirectory()) throw new SystemError("ENOTDIR");
    } catch (error) {
      throw new Error(`cannot use ${root} as the root: ${toSystemError(error).message}`);
    }
    this.#prefix = this.#path.endsWith(sep) ? this.#path.slice(0, -1) : this.#path;
  }

  hostPath(path: string): HostPath {
    if (path === "/") return this.#path;
    if (abnormal.test(path)) throw new SystemError("EINVAL");
    if (sep !== "/" && specialOnWindows.test(path)) throw new SystemError("ENOENT");
    const joined = this.#prefix + (sep === "/" ? path : path.replaceAll("/", sep));
    return hasRawBytes(joined) ? Buffer.from(encode(joined)) : joined;
  }

  /** Opens a file, and fails if the host followed a link on the way. */
  open(path: string, flags: number): number {
    const hostPath = this.hostPath(path);
    const descriptor = openSync(this.#reach(hostPath), carefully | flags);
    try {
      if (this.#isAt(descriptor, hostPath)) return descriptor;
      throw new SystemError("ENOENT");
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  /**
   * `open`, for a name just as its directory lists it. One that is only typed may be another spelling of a file's, on a
   * disk that ignores case, and `open` finds that out.
   */
  openListed(directory: string, name: string, flags: number): number {
    if (!this.#hasProc) return this.open(joinPath(directory, name), flags);
    if (abnormalName.test(name)) throw new SystemError("EINVAL");
    return openSync(within(`/proc/self/fd/${this.#pin(directory)}`, name), carefully | flags);
  }

  /** Calls `use` with a path that leads to this file and is no link, whatever happens to its name meanwhile. */
  atFile<T>(path: string, use: (hostPath: HostPath) => T, flags = 0): T {
    if (!this.#hasProc) {
      const hostPath = this.hostPath(path);
      if (!isReal(hostPath)) throw new SystemError("ENOENT");
      return use(hostPath);
    }
    const descriptor = this.open(path, nameOnly | flags);
    try {
      if (flags === 0 && fstatSync(descriptor).isSymbolicLink()) throw new SystemError("ELOOP");
      return use(`/proc/self/fd/${descriptor}`);
    } finally {
      closeSync(descriptor);
    }
  }

  inDirectory<T>(path: string, use: (hostPath: HostPath) => T): T {
    return this.atFile(path, use, constants.O_DIRECTORY);
  }

  /** `inDirectory`, for a directory whose entries will be looked at next. */
  entering<T>(path: string, use: (hostPath: HostPath) => T): T {
    if (!this.#hasProc || path === "/") return this.inDirectory(path, use);
    this.unpin(path);
    return use(`/proc/self/fd/${this.#pin(path)}`);
  }

  /** Calls `use` with a path whose last name is this one, in the directory that really is its parent. */
  atName<T>(path: string, use: (hostPath: HostPath) => T): T {
    const hostPath = this.hostPath(path);
    const parent = parentOf(path);
    return parent === "/"
      ? use(this.#reach(hostPath))
      : this.inDirectory(parent, (directory) => use(within(directory, nameOf(path))));
  }

  /** `undefined` if there is no such file, or the way to it leads through a link. */
  lstat(path: string): Stats | undefined {
    try {
      this.unpin(path);
      const parent = parentOf(path);
      if (!this.#hasProc || parent === "/") return this.atName(path, (name) => lstatSync(name, absentIsNoError));
      if (abnormal.test(path)) throw new SystemError("EINVAL");
      const wasPinned = this.#pinned.some((pin) => pin.path === parent);
      const stats = this.#lstatIn(parent, nameOf(path));
      if (stats || !wasPinned) return stats;
      // The host may have put another directory in the place of the pinned one.
      return this.#isStillPinned(parent) ? undefined : this.#lstatIn(parent, nameOf(path));
    } catch (error) {
      const failure = toSystemError(error);
      if (failure.code === "ENOTDIR" || failure.code === "ENOENT" || failure.code === "ELOOP") return undefined;
      throw failure;
    }
  }

  #lstatIn(directory: string, name: string): Stats | undefined {
    return lstatSync(within(`/proc/self/fd/${this.#pin(directory)}`, name), absentIsNoError);
  }

  /** Lets go of a pinned directory that is no longer at its path. */
  #isStillPinned(path: string): boolean {
    const isInPlace = this.#isAt(this.#pin(path), this.hostPath(path));
    if (!isInPlace) this.unpin(path);
    return isInPlace;
  }

  /** Call it when what lies at or under a path may have changed. */
  unpin(path: string): void {
    const pinned = this.#pinned;
    while (pinned.length > 0 && isWithin(pinned.at(-1)!.path, path)) closeSync(pinned.pop()!.descriptor);
  }

  #pin(path: string): number {
    const pinned = this.#pinned;
    while (pinned.length > 0 && !isWithin(path, pinned.at(-1)!.path)) closeSync(pinned.pop()!.descriptor);
    if (pinned.at(-1)?.path === path) return pinned.at(-1)!.descriptor;
    if (pinned.length === maxPinned) closeSync(pinned.shift()!.descriptor);
    const descriptor = this.open(path, nameOnly | constants.O_DIRECTORY);
    pinned.push({ path, descriptor });
    if (!this.#releaseIsDue) queueMicrotask(this.#release);
    this.#releaseIsDue = true;
    return descriptor;
  }

  readonly #release = (): void => {
    this.#releaseIsDue = false;
    this.unpin("/");
  };

  /** A link that names a file in the root by its host path becomes relative: it works, and shows nothing of the host. */
  guestTarget(link: string, target: string): string {
    const inside = isAbsolute(target) && (target === this.#path || target.startsWith(this.#prefix + sep));
    if (!inside) return target.replaceAll(sep, "/");
    return posix.relative(parentOf(link), `/${relative(this.#path, target).replaceAll(sep, "/")}`) || ".";
  }

  #reach(hostPath: HostPath): HostPath {
    if (this.#way === "") return hostPath;
    return typeof hostPath === "string" ? this.#way + hostPath : Buffer.concat([Buffer.from(this.#way), hostPath]);
  }

  #isAt(descriptor: number, hostPath: HostPath): boolean {
    if (this.#hasProc) {
      const link = `/proc/self/fd/${descriptor}`;
      return typeof hostPath === "string"
        ? readlinkSync(link) === hostPath
        : readlinkSync(link, "buffer").equals(hostPath);
    }
    const opened = fstatSync(descriptor, { bigint: true });
    const named = isReal(hostPath) ? lstatSync(hostPath, { bigint: true }) : undefined;
    return opened.ino === named?.ino && opened.dev === named.dev;
  }
}

function within(directory: HostPath, name: string): HostPath {
  if (typeof directory === "string" && !hasRawBytes(name)) return directory + sep + name;
  return Buffer.concat([Buffer.from(directory), encode(sep + name)]);
}

/** Comparing the spelling also keeps a disk that ignores case from giving `.ENV` to a script that may not read `.env`. */
function isReal(hostPath: HostPath): boolean {
  return realpathSync.native(hostPath, "buffer").equals(Buffer.from(hostPath));
}
