import { writeSeed } from "@x/fs";
import { abilitiesOf, type Journaling, journalPath } from "@x/fs/internal";
import {
  attempt,
  decode,
  encode,
  type FileSystem,
  joinPath,
  parentOf,
  SystemError,
  statIfReachable,
  type Task,
} from "@x/kernel";
import { readWhole } from "../compare/entry.ts";
import { ApplyError } from "../errors.ts";
import { type Step, undo } from "./steps.ts";

const stepsPath = `${journalPath}/steps.json`;
const draftPath = `${journalPath}/steps.draft`;
const locksPath = `${journalPath}/locks`;
/** Tells our locks from those of others, which must never be removed. */
const lockText = "nacre is applying changes\n";
const ownerPrefix = "owner-";

/**
 * A directory in the filesystem being written, which holds the new files, the old ones and the list of steps. While the
 * list is there, any process can undo the steps; removing it is what makes them final. The directory is also the lock.
 */
export class Journal {
  readonly fileSystem: FileSystem;
  readonly #journaling: Journaling | undefined;
  readonly #ownerPath: string;

  constructor(base: FileSystem) {
    this.#journaling = abilitiesOf(base).journaling;
    const { fileSystem = base, owner = "any" } = this.#journaling?.begin() ?? {};
    this.fileSystem = fileSystem;
    this.#ownerPath = joinPath(journalPath, ownerPrefix + owner);
  }

  *open(): Task<void> {
    const failure = yield* attempt(this.fileSystem.create(journalPath, { type: "directory", mode: 0o700 }));
    if (failure) throw failure.code === "EEXIST" ? busy() : failure;
    yield* this.fileSystem.create(this.#ownerPath, { type: "file", mode: 0o600 });
    if ((yield* this.fileSystem.list(journalPath)).length === 1) return;
    yield* this.fileSystem.remove(this.#ownerPath);
    throw busy();
  }

  /** Holds these lock files until the journal is closed, by this process or another. It gives one that is taken. */
  *lock(paths: readonly string[]): Task<string | undefined> {
    const { fileSystem } = this;
    if (paths.length > 0) yield* writeSeed(fileSystem, locksPath, paths.join("\0"));
    for (const path of paths) {
      const failure = yield* attempt(fileSystem.create(path, { type: "file", mode: 0o644 }));
      if (failure?.code === "EEXIST") return path;
      if (failure) throw failure;
      const handle = yield* fileSystem.open(path, "write");
      try {
        yield* handle.write(0, encode(lockText));
      } finally {
        yield* handle.close();
      }
    }
    return undefined;
  }

  /** Gives a new file the owner and group of the one that it stands for. */
  inherit(path: string, model: string): void {
    this.#journaling?.inherit(path, model);
  }

  /** The new files and the steps reach the device before any step is made. */
  *record(steps: readonly Step[]): Task<void> {
    const { fileSystem } = this;
    yield* writeSeed(fileSystem, draftPath, JSON.stringify({ inode: yield* this.#inode(), steps }));
    this.#journaling?.flush((yield* fileSystem.list(journalPath)).map(({ name }) => joinPath(journalPath, name)));
    yield* fileSystem.rename(draftPath, stepsPath);
    this.#journaling?.flush([journalPath, "/"]);
  }

  /** The steps reach the device before the means to undo them goes. */
  *commit(steps: readonly Step[]): Task<void> {
    const changed = steps.map(({ kind, path }) => (kind === "chmod" ? path : parentOf(path)));
    this.#journaling?.flush([...new Set(changed)]);
    yield* this.fileSystem.remove(stepsPath);
    this.#journaling?.flush([journalPath]);
  }

  /** Undoes the steps unless they were committed, and removes the directory. It tells whether there were any. */
  *close(): Task<boolean> {
    const { fileSystem } = this;
    const steps = yield* this.#readSteps();
    for (const step of steps?.toReversed() ?? []) yield* undo(fileSystem, step);
    if (steps) yield* this.commit(steps);
    yield* this.#unlock();
    for (const { name } of yield* fileSystem.list(journalPath)) {
      if (!name.startsWith(ownerPrefix)) yield* fileSystem.remove(joinPath(journalPath, name));
    }
    yield* fileSystem.remove(this.#ownerPath);
    yield* attempt(fileSystem.remove(journalPath));
    return steps !== undefined;
  }

  /** Closes a journal whose process has died. */
  *recover(): Task<boolean> {
    const { fileSystem } = this;
    const stat = yield* fileSystem.stat(journalPath);
    if (!stat) return false;
    const entries = stat.type === "directory" ? yield* fileSystem.list(journalPath) : undefined;
    if (entries?.length === 0) yield* attempt(fileSystem.remove(journalPath));
    if (entries?.length === 0) return false;
    const owner = entries?.find(({ name }) => name.startsWith(ownerPrefix))?.name;
    if (owner === undefined) throw foreign();
    if (this.#journaling?.isRunning(owner.slice(ownerPrefix.length))) return false;
    // Of several processes that find the same journal, only one can rename its mark.
    const mark = joinPath(journalPath, owner);
    if (mark !== this.#ownerPath && (yield* attempt(fileSystem.rename(mark, this.#ownerPath)))) return false;
    return yield* this.close();
  }

  *#unlock(): Task<void> {
    const { fileSystem } = this;
    if (!(yield* fileSystem.stat(locksPath))) return;
    for (const path of decode(yield* readWhole(fileSystem, locksPath)).split("\0")) {
      const stat = path.endsWith(".lock") ? yield* statIfReachable(fileSystem, path) : undefined;
      if (stat?.type !== "file" || stat.size !== lockText.length) continue;
      if (decode(yield* readWhole(fileSystem, path)) === lockText) yield* fileSystem.remove(path);
    }
  }

  *#inode(): Task<number> {
    return (yield* this.fileSystem.stat(journalPath))!.inode;
  }

  /** A journal that came with a copy or a clone could name any file, so it must know its own directory's inode. */
  *#readSteps(): Task<Step[] | undefined> {
    if (!(yield* this.fileSystem.stat(stepsPath))) return undefined;
    const text = decode(yield* readWhole(this.fileSystem, stepsPath));
    if (!text.startsWith(`{"inode":${yield* this.#inode()},`)) throw foreign();
    return (JSON.parse(text) as { steps: Step[] }).steps;
  }
}

function busy(): ApplyError {
  return new ApplyError("busy", "another process is applying changes to the same directory; try again");
}

function foreign(): ApplyError {
  return new ApplyError(
    "failed",
    `${journalPath.slice(1)} was not written in this directory by nacre; look at it, and remove it`,
  );
}

/** Undoes an apply to this filesystem that a dead process left half-way, and tells whether there was one. */
export function* recoverApply(fileSystem: FileSystem): Task<boolean> {
  const outcome = yield* attempt(new Journal(fileSystem).recover());
  if (!(outcome instanceof SystemError)) return outcome;
  throw new ApplyError(
    "failed",
    `cannot undo an interrupted apply (${outcome.message}); the old files are in ${journalPath.slice(1)}`,
  );
}
