import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  futimesSync,
  lchownSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { type Attributes, encode, joinPath, type NewEntry, parentOf, SystemError } from "@x/kernel";
import { HardLinks } from "./hard-links.ts";
import { toSystemError } from "./host-errors.ts";
import type { PinnedRoot } from "./pinned-root.ts";

const { O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_WRONLY } = constants;
const setIdBits = 0o6000;
const setGroupBit = 0o2000;
const copyChunk = 2 ** 20;

/** The calls that change a root. They throw Node's errors. Modes are set exactly, whatever the host's umask. */
export class DiskWriter {
  readonly #root: PinnedRoot;
  readonly #links: HardLinks;
  readonly #isSealed: boolean;
  /** Whoever makes a file may write it, whatever mode they gave it. */
  #justMade: string | undefined;

  constructor(root: PinnedRoot, isSealed: boolean) {
    this.#isSealed = isSealed;
    this.#root = root;
    this.#links = new HardLinks((path) => root.lstat(path));
  }

  open(path: string): number {
    this.#unshare(path);
    const descriptor = this.#openForWriting(path);
    if (this.#isSealed || !this.#links.mayLeadOut(fstatSync(descriptor))) return descriptor;
    closeSync(descriptor);
    throw new SystemError("EBUSY");
  }

  create(path: string, entry: NewEntry): void {
    if (entry.type === "fifo") throw new SystemError("EPERM");
    if (entry.type === "symlink") {
      this.#root.atName(path, (name) => symlinkSync(Buffer.from(encode(entry.target)), name));
    } else if (entry.type === "directory") {
      this.#root.atName(path, (name) => mkdirSync(name, 0o700));
      this.setAttributes(path, { mode: entry.mode });
    } else {
      refuseSetId(entry.mode);
      this.#makeFile(path, (descriptor) => fchmodSync(descriptor, entry.mode));
      this.#justMade = path;
    }
  }

  link(existing: string, path: string): void {
    const root = this.#root;
    // Some systems follow a symbolic link here, and would give an outside file a name inside.
    if (process.platform !== "linux" && root.lstat(existing)?.isSymbolicLink()) throw new SystemError("EPERM");
    root.atName(existing, (source) => root.atName(path, (name) => linkSync(source, name)));
    this.#links.linked(existing, path);
  }

  remove(path: string): void {
    this.#root.atName(path, (name) => (lstatSync(name).isDirectory() ? rmdirSync(name) : unlinkSync(name)));
    this.#root.unpin(path);
  }

  rename(from: string, to: string): void {
    const root = this.#root;
    root.atName(from, (source) => root.atName(to, (name) => renameSync(source, name)));
    root.unpin(from);
    root.unpin(to);
    this.#links.renamed(from, to);
  }

  setAttributes(path: string, { mode, atime, mtime }: Attributes): void {
    this.#unshare(path);
    const stats = this.#root.lstat(path);
    if (!stats) throw new SystemError("ENOENT");
    if (!stats.isFile() && !stats.isDirectory() && !stats.isSymbolicLink()) throw new SystemError("EPERM");
    if (mode !== undefined && !stats.isSymbolicLink()) {
      if (stats.isFile()) refuseSetId(mode & ~stats.mode);
      this.#root.atFile(path, (file) => chmodSync(file, mode));
    }
    if (atime === undefined && mtime === undefined) return;
    this.#root.atName(path, (name) =>
      lutimesSync(name, toTime(atime ?? stats.atimeMs), toTime(mtime ?? stats.mtimeMs)),
    );
  }

  inherit(path: string, modelPath: string): void {
    const model = this.#root.lstat(modelPath);
    // A directory that has yet to be made will hand down what it is handed.
    if (!model && modelPath !== "/") this.inherit(path, parentOf(modelPath));
    if (!model || (model.isDirectory() && !(model.mode & setGroupBit))) return;
    const own = this.#root.lstat(path)!;
    const uid = model.isDirectory() ? own.uid : model.uid;
    if (own.uid === uid && own.gid === model.gid) return;
    // Only root may give a file away, and others only to a group of their own.
    for (const owner of [uid, own.uid]) {
      try {
        this.#root.atName(path, (name) => lchownSync(name, owner, model.gid));
        return;
      } catch (error) {
        if (!["EPERM", "EINVAL"].includes(toSystemError(error).code)) throw error;
      }
    }
  }

  #openForWriting(path: string): number {
    const root = this.#root;
    const isNew = this.#justMade === path;
    this.#justMade = undefined;
    try {
      return root.open(path, O_RDWR);
    } catch (error) {
      if (toSystemError(error).code !== "EACCES") throw error;
      if (!isNew) return root.open(path, O_WRONLY);
    }
    const { mode } = root.lstat(path)!;
    this.setAttributes(path, { mode: 0o600 });
    const descriptor = root.open(path, O_RDWR);
    fchmodSync(descriptor, mode);
    return descriptor;
  }

  #makeFile(path: string, fill: (descriptor: number) => void): void {
    const descriptor = this.#root.atName(path, (name) => openSync(name, O_CREAT | O_EXCL | O_WRONLY, 0o600));
    try {
      fill(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  /** Puts a copy in the place of a file that may have a name outside the root, such as one of pnpm's store. */
  #unshare(path: string): void {
    const stats = this.#isSealed ? undefined : this.#root.lstat(path);
    if (!stats || !this.#links.mayLeadOut(stats)) return;
    const copy = joinPath(parentOf(path), `.draft-${Math.random().toString(36).slice(2)}`);
    const source = this.#root.open(path, O_RDONLY);
    try {
      this.#makeFile(copy, (target) => {
        copyContent(source, target);
        fchmodSync(target, stats.mode & ~setIdBits);
        futimesSync(target, toTime(stats.atimeMs), toTime(stats.mtimeMs));
      });
      this.rename(copy, path);
    } finally {
      closeSync(source);
      if (this.#root.lstat(copy)) this.remove(copy);
    }
  }
}

/** A program with these bits would run as the host's user, for whoever started it. */
function refuseSetId(mode: number): void {
  if (mode & setIdBits) throw new SystemError("EPERM");
}

/** Node takes seconds, and reads a negative number as "now". */
function toTime(milliseconds: number): number | Date {
  return milliseconds < 0 ? new Date(milliseconds) : milliseconds / 1000;
}

function copyContent(source: number, target: number): void {
  const buffer = new Uint8Array(copyChunk);
  for (let count = readSync(source, buffer); count > 0; count = readSync(source, buffer))
    writeFileSync(target, buffer.subarray(0, count));
}
