import { closeSync, constants, existsSync, fstatSync, lstatSync, openSync, readlinkSync, realpathSync } from "node:fs";
import { isAbsolute, posix, relative, sep } from "node:path";
import { encode, hasRawBytes, parentOf, SystemError } from "@x/kernel";
import { toSystemError } from "./host-errors.ts";

/** Bytes if a name is not UTF-8. */
export type HostPath = string | Buffer;

/** An empty name, `.`, `..`, a trailing slash or a NUL. */
const abnormal = /^[^/]|^$|\/\.{0,2}\/|.\/$|\/\.\.?$|\0/s;
/** What Windows would read as a separator, a stream or another name. */
const specialOnWindows = /[\\:]|[. ](\/|$)/;
/** Without `O_NONBLOCK`, a file that has just been swapped for a pipe would stop the whole thread. */
const readFlags = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY;

/** A directory of the host, and the proof that what is opened lies in it. */
export class PinnedRoot {
  readonly #path: string;
  readonly #prefix: string;
  /** Linux can tell where an open file is, which no race can falsify. */
  readonly #hasProc = process.platform === "linux" && existsSync("/proc/self/fd");

  constructor(root: string) {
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

  /** Opens for reading, and fails if the host followed a link on the way. */
  open(path: string, flags = 0): number {
    const hostPath = this.hostPath(path);
    const descriptor = openSync(hostPath, readFlags | flags);
    try {
      if (this.#isAt(descriptor, hostPath)) return descriptor;
      throw new SystemError("ENOENT");
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  /** Calls `use` with a path that leads to this directory, whatever happens to its parents meanwhile. */
  inDirectory<T>(path: string, use: (hostPath: HostPath) => T): T {
    if (!this.#hasProc) {
      const hostPath = this.hostPath(path);
      if (!isReal(hostPath)) throw new SystemError("ENOENT");
      return use(hostPath);
    }
    const descriptor = this.open(path, constants.O_DIRECTORY);
    try {
      return use(`/proc/self/fd/${descriptor}`);
    } finally {
      closeSync(descriptor);
    }
  }

  /** A link that names a file in the root by its host path becomes relative: it works, and shows nothing of the host. */
  guestTarget(link: string, target: string): string {
    const inside = isAbsolute(target) && (target === this.#path || target.startsWith(this.#prefix + sep));
    if (!inside) return target.replaceAll(sep, "/");
    return posix.relative(parentOf(link), `/${relative(this.#path, target).replaceAll(sep, "/")}`) || ".";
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

/** Comparing the spelling also keeps a disk that ignores case from giving `.ENV` to a script that may not read `.env`. */
function isReal(hostPath: HostPath): boolean {
  return realpathSync.native(hostPath, "buffer").equals(Buffer.from(hostPath));
}
