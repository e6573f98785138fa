import { readFileSync, readlinkSync, type Stats } from "node:fs";
import { writeSeed } from "@x/fs";
import { outerPath } from "@x/fs/internal";
import {
  attempt,
  decode,
  type FileEffect,
  type FileSystem,
  joinPath,
  type Process,
  parentOf,
  type Stat,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { toHostPath } from "../../host-calls.ts";
import type { Backing } from "../files/backing.ts";
import type { Rights } from "../files/rights.ts";
import type { Scratch } from "../files/scratch.ts";
import type { Outcome } from "./mirror.ts";
import { spool } from "./spool.ts";

export interface IntakeParts {
  readonly process: Process;
  readonly backing: Backing;
  readonly rights: Rights;
  readonly scratch: Scratch;
  /** The directory of the host in which the program left its files. */
  readonly source: string;
  /** Whether the shell, another program or the host has changed a path since the program started. */
  isContested(path: string): Task<boolean>;
  /** Whether a directory seems to be there already, so that making it needs no leave. */
  isPassage(path: string): boolean;
  onAccepted?(path: string, stat: Stat): void;
}

/** A file up to this size is rewritten in place, so that the shell's open descriptors on it stay good. */
const maxRewriteBytes = 2 ** 20;

/** Makes what a program did in its own copy of a mount happen in the shell's, as far as the gate allows. */
export class Intake {
  /** What could not be taken in as it was. */
  readonly complaints: string[] = [];
  lostChanges = false;
  readonly #parts: IntakeParts;
  readonly #directories = new Set<string>();
  readonly #abandoned = new Set<string>();

  constructor(parts: IntakeParts) {
    this.#parts = parts;
  }

  *run(outcomes: readonly Outcome[]): Task<void> {
    this.#parts.process.budget.require("maxFileSystemEntries", outcomes.length);
    for (const [path, stats] of outcomes) {
      yield* this.#pause();
      if (this.#abandoned.has(parentOf(path))) this.#abandoned.add(path);
      else if (!(yield* this.#try(path, stats ? this.#place(path, stats) : this.#remove(path))))
        this.#abandoned.add(path);
    }
  }

  /** In its turn, the shell may move any directory. */
  *#pause(): Task<void> {
    if (!this.#parts.process.budget.tick(200)) return;
    yield turn;
    this.#directories.clear();
  }

  *#try(path: string, change: Task<unknown>): Task<boolean> {
    const failure = yield* attempt(change);
    if (!(failure instanceof SystemError)) return true;
    this.lostChanges = true;
    this.complaints.push(`its change to ${this.#shown(path)} was dropped: ${failure.message}`);
    return false;
  }

  /** Tells whether the path is gone. What others have put there meanwhile stays. */
  *#remove(path: string): Task<boolean> {
    const { fileSystem } = this.#parts.backing;
    const stat = (yield* this.#isDirectory(parentOf(path))) ? yield* fileSystem.stat(path) : undefined;
    if (!stat) return true;
    if (stat.type === "directory") {
      for (const { name } of yield* fileSystem.list(path)) {
        yield* this.#pause();
        yield* this.#try(joinPath(path, name), this.#remove(joinPath(path, name)));
      }
      if ((yield* fileSystem.list(path)).length > 0) return false;
    } else if (yield* this.#parts.isContested(path)) {
      this.complaints.push(`${this.#shown(path)} was not removed, because it was changed meanwhile`);
      return false;
    }
    yield* this.#authorize(path, { operation: "remove" });
    yield* fileSystem.remove(path);
    this.#directories.delete(path);
    return true;
  }

  *#place(path: string, stats: Stats): Task<void> {
    const { backing, isContested, onAccepted } = this.#parts;
    const { fileSystem } = backing;
    // A socket or a named pipe is of no use once its program has ended.
    if (!stats.isDirectory() && !stats.isFile() && !stats.isSymbolicLink()) return;
    yield* this.#makeDirectory(parentOf(path));
    const existing = yield* fileSystem.stat(path);
    if (stats.isDirectory()) return yield* this.#placeDirectory(path, stats, existing);
    const isMoved =
      existing !== undefined && (yield* isContested(path)) && (yield* this.#setAside(path, existing, stats));
    if (existing?.type === "directory" && !isMoved && !(yield* this.#remove(path))) throw new SystemError("EISDIR");
    yield* this.#write(path, stats, isMoved || existing?.type === "directory" ? undefined : existing);
    onAccepted?.(path, (yield* fileSystem.stat(path))!);
  }

  /** Of two who write one file, the last wins as ever. But the program could not see the other's version, so that is kept. */
  *#setAside(path: string, existing: Stat, stats: Stats): Task<boolean> {
    const { backing, source } = this.#parts;
    if (existing.type === "file" && stats.isFile() && existing.size === stats.size && stats.mode & 0o400) {
      if (yield* hasContent(backing.fileSystem, path, source + path, stats.size)) return false;
    }
    let aside = `${path}.conflict`;
    for (let number = 2; yield* backing.fileSystem.stat(aside); number++) aside = `${path}.conflict-${number}`;
    yield* this.#authorize(path, { operation: "rename" });
    yield* this.#authorize(aside, { operation: "create" });
    yield* backing.fileSystem.rename(path, aside);
    this.complaints.push(`${this.#shown(path)} was changed meanwhile; that version is now ${this.#shown(aside)}`);
    return true;
  }

  *#placeDirectory(path: string, stats: Stats, existing: Stat | undefined): Task<void> {
    const { fileSystem } = this.#parts.backing;
    const mode = stats.mode & 0o7777;
    if (existing?.type === "directory") {
      if (existing.mode === mode) return;
      yield* this.#authorize(path, { operation: "attributes" });
      return yield* fileSystem.setAttributes(path, { mode });
    }
    if (existing && !(yield* this.#remove(path))) throw new SystemError("EEXIST");
    yield* this.#authorize(path, { operation: "create" });
    yield* fileSystem.create(path, { type: "directory", mode });
  }

  *#write(path: string, stats: Stats, existing: Stat | undefined): Task<void> {
    const { backing, scratch, source } = this.#parts;
    const { fileSystem, overlay } = backing;
    yield* this.#authorize(path, { operation: existing ? "open" : "create", symlink: stats.isSymbolicLink() });
    if (stats.isSymbolicLink()) {
      if (existing) yield* fileSystem.remove(path);
      const target = decode(readlinkSync(toHostPath(source + path), "buffer"));
      return yield* fileSystem.create(path, { type: "symlink", target });
    }
    const content = spool(scratch, source + path, stats, overlay ? "move" : "copy");
    const isInPlace = existing?.type === "file" && existing.links === 1 && stats.size <= maxRewriteBytes;
    if (isInPlace && !overlay?.storedAt(path)) {
      const handle = yield* fileSystem.open(path, "replace");
      try {
        yield* handle.truncate(0);
        yield* handle.write(0, content());
      } finally {
        yield* handle.close();
      }
    } else yield* writeSeed(fileSystem, path, content);
    yield* fileSystem.setAttributes(path, { mode: stats.mode & 0o777, atime: stats.atimeMs, mtime: stats.mtimeMs });
  }

  /** A filesystem may be asked only about a path whose parent is a directory. */
  *#isDirectory(path: string): Task<boolean> {
    if (path === "/" || this.#directories.has(path)) return true;
    if (!(yield* this.#isDirectory(parentOf(path)))) return false;
    if ((yield* this.#parts.backing.fileSystem.stat(path))?.type !== "directory") return false;
    this.#directories.add(path);
    return true;
  }

  *#makeDirectory(path: string): Task<void> {
    if (yield* this.#isDirectory(path)) return;
    const { fileSystem } = this.#parts.backing;
    yield* this.#makeDirectory(parentOf(path));
    if (yield* fileSystem.stat(path)) throw new SystemError("ENOTDIR");
    if (!this.#parts.isPassage(path)) yield* this.#authorize(path, { operation: "create" });
    yield* fileSystem.create(path, { type: "directory", mode: 0o755 });
  }

  #authorize(path: string, details: Partial<FileEffect>): Task<void> {
    return this.#parts.rights.authorize(this.#shown(path), details);
  }

  #shown(path: string): string {
    return outerPath(this.#parts.backing.point, path);
  }
}

function* hasContent(fileSystem: FileSystem, path: string, hostPath: string, size: number): Task<boolean> {
  if (size > maxRewriteBytes) return false;
  const handle = yield* fileSystem.open(path, "read");
  try {
    return readFileSync(toHostPath(hostPath)).equals(yield* handle.read(0, size));
  } finally {
    yield* handle.close();
  }
}
