import { HostError, type HostLine } from "@x/bridge/guest";
import type { DirectoryEntry, OpenMode, Stat } from "@x/kernel";
import { type Changes, type Emscripten, type FileSystem, type OpenFile, openFlags } from "./emscripten.ts";

const typeBits = { file: 0o100000, directory: 0o40000, symlink: 0o120000, fifo: 0o10000, device: 0o20000 };
const largestTransfer = 2 ** 22;

/** The standard library stays in Emscripten's memory, for reading only. */
const isLibrary = (path: string): boolean => /^\/lib\/python3(\d+\.zip|\.\d+)(\/|$)/.test(path);

/** Sends Emscripten's calls on paths to the shell, whose kernel resolves them. Nothing is cached. */
export class ShellFiles {
  readonly #emscripten: Emscripten;
  readonly #fs: FileSystem;
  readonly #host: HostLine;
  /** The last directory listed: Emscripten asks next for the type of each name. */
  #listing = new Map<string, DirectoryEntry>();

  constructor(emscripten: Emscripten, host: HostLine) {
    this.#emscripten = emscripten;
    this.#fs = emscripten.FS;
    this.#host = host;
  }

  install(cwd: string): void {
    const fs = this.#fs;
    const { lookupPath, lookupNode, open, readdir } = fs;
    const call = (name: string, ...args: unknown[]): unknown => this.#call(name, ...args);
    const overrides: Partial<FileSystem> & Record<string, unknown> = {
      lookupPath: (path, options) =>
        isLibrary(path)
          ? lookupPath(path, options)
          : { path, node: this.#node(path, this.#call(options?.follow ? "stat" : "lstat", path)) },
      lookupNode: (parent, name) =>
        "mount" in parent
          ? lookupNode(parent, name)
          : { id: 1, mode: typeBits[this.#listing.get(name)?.type ?? "file"] },
      open: (path, flags, mode) => {
        if (!isLibrary(path)) return this.#open(path, flags, mode);
        return flags & (openFlags.access | openFlags.create) ? this.#fail("EROFS") : open(path, flags);
      },
      readdir: (path) => (isLibrary(path) ? readdir(path) : this.#list(path)),
      mkdir: (path: string, mode: number) => call("makeDirectory", path, mode),
      rmdir: (path: string) => call("removeDirectory", path),
      unlink: (path: string) => call("unlink", path),
      rename: (from: string, to: string) => call("rename", from, to),
      symlink: (target: string, path: string) => call("symlink", target, path),
      readlink: (path: string) => (isLibrary(path) ? this.#fail("EINVAL") : call("readLink", path)),
      mknod: () => this.#fail("ENOTSUP"),
      statfsNode: () => this.#fail("ENOTSUP"),
      chdir: (path: string) => {
        fs.currentPath = this.#call("changeDirectory", path);
      },
    };
    Object.assign(fs, overrides, { currentPath: cwd });
    for (const descriptor of [0, 1, 2]) {
      const node = { mode: typeBits.fifo, node_ops: {} };
      fs.createStream(
        { node, flags: descriptor === 0 ? 0 : 1, position: 0, stream_ops: this.#operations(descriptor, false) },
        descriptor,
      );
    }
  }

  #fail(code: string): never {
    throw new this.#fs.ErrnoError(this.#emscripten.ERRNO_CODES[code] ?? this.#emscripten.ERRNO_CODES.EIO!);
  }

  #translating<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (error instanceof HostError) this.#fail(error.code);
      throw error;
    }
  }

  #call<T>(name: string, ...args: unknown[]): T {
    return this.#translating(() => this.#host.call<T>(name, ...args));
  }

  #typeAt(path: string, call: "stat" | "lstat"): Stat["type"] | undefined {
    try {
      return this.#host.call<Stat>(call, path).type;
    } catch (error) {
      if (error instanceof HostError) return undefined;
      throw error;
    }
  }

  #list(path: string): string[] {
    this.#listing = new Map(this.#call<DirectoryEntry[]>("list", path).map((entry) => [entry.name, entry]));
    return [...this.#listing.keys()];
  }

  #node(path: string, stat: Stat): object {
    const setattr = (_: unknown, { mode, size, atime, mtime }: Changes): void => {
      if (mode !== undefined) this.#call("setMode", path, mode);
      if (size !== undefined) {
        const descriptor = this.#call("open", path, "overwrite");
        this.#call("truncate", descriptor, size);
        this.#call("close", descriptor);
      }
      if (typeof (atime ?? mtime) === "number")
        this.#call("setTimes", path, Math.round(atime ?? stat.atime), Math.round(mtime ?? stat.mtime));
    };
    return {
      id: stat.inode,
      mode: typeBits[stat.type] | stat.mode,
      node_ops: { getattr: () => describe(stat), setattr },
    };
  }

  #open(name: string, flags: number, mode = 0o666): OpenFile {
    const path = name === "" || name.startsWith("/") ? name : `${this.#fs.currentPath}/${name}`;
    const has = (flag: keyof typeof openFlags): boolean => (flags & openFlags[flag]) !== 0;
    const writing: OpenMode = has("append") ? "append" : has("truncate") ? "write" : "overwrite";
    const how = (["read", writing, "update"] as const)[flags & openFlags.access] ?? this.#fail("EINVAL");
    const exclusive = has("create") && has("exclusive");
    if (has("noFollow") && !exclusive && this.#typeAt(path, "lstat") === "symlink") this.#fail("ELOOP");
    // The shell creates a file exactly when it opens it for writing, whereas here a flag decides.
    if (how !== "read" && !has("create")) this.#call("stat", path);
    if (how === "read" && has("create") && (exclusive || !this.#typeAt(path, "stat")))
      this.#call("close", this.#call("open", path, "overwrite", mode, exclusive));
    const descriptor = this.#call<number>("open", path, how, mode, exclusive && how !== "read");
    const stat = this.#call<Stat>("statOpen", descriptor);
    if (has("directory") && stat.type !== "directory") {
      this.#call("close", descriptor);
      this.#fail("ENOTDIR");
    }
    if ((how === "update" || how === "append") && has("truncate") && stat.type === "file")
      this.#call("truncate", descriptor, 0);
    const seekable = stat.type === "file" || stat.type === "directory";
    const stream_ops = this.#operations(descriptor, seekable);
    return this.#fs.createStream({ node: this.#node(path, stat), path, flags, seekable, position: 0, stream_ops });
  }

  /** Emscripten keeps the position of a file that can seek. */
  #operations(descriptor: number, seekable: boolean): object {
    const host = this.#host;
    let references = 1;
    const stat = (): Stat => this.#call("statOpen", descriptor);
    return {
      getattr: () => describe(stat()),
      setattr: (stream: { node: { node_ops: { setattr?(...args: unknown[]): void } } }, changes: Changes) =>
        changes.size === undefined
          ? stream.node.node_ops.setattr?.(stream.node, changes)
          : this.#call("truncate", descriptor, changes.size),
      llseek: (stream: OpenFile, offset: number, whence: number): number => {
        const position = offset + (whence === 2 ? stat().size : whence === 1 ? stream.position : 0);
        return position < 0 ? this.#fail("EINVAL") : position;
      },
      read: (_: OpenFile, heap: Int8Array, offset: number, length: number, position: number): number => {
        const size = Math.min(length, largestTransfer);
        if (size === 0) return 0;
        const { bytes = [] } = this.#translating(() =>
          seekable ? host.request("readAt", [descriptor, position, size]) : host.request("read", [descriptor, size]),
        );
        heap.set(bytes, offset);
        return bytes.length;
      },
      write: (_: OpenFile, heap: Int8Array, offset: number, length: number, position: number): number => {
        for (let done = 0; done < length; done += largestTransfer) {
          const bytes = Buffer.from(heap.buffer, offset + done, Math.min(length - done, largestTransfer));
          this.#translating(() => {
            if (seekable) host.request("writeAt", [descriptor, position + done], bytes);
            else if (descriptor <= 2) host.print(descriptor, bytes.toString("latin1"));
            else host.request("write", [descriptor], bytes);
          });
        }
        return length;
      },
      dup: () => references++,
      close: () => --references === 0 && this.#call("close", descriptor),
    };
  }
}

function describe({ type, mode, device, inode, links, owner, size, atime, mtime, ctime }: Stat): object {
  const times = { atime: new Date(atime), mtime: new Date(mtime), ctime: new Date(ctime) };
  const identity = { dev: device, ino: inode, uid: owner, gid: owner, rdev: 0 };
  return { ...identity, ...times, mode: typeBits[type] | mode, nlink: links, size, blocks: Math.ceil(size / 512) };
}
