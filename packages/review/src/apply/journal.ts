import { abilitiesOf, type Journaling, journalPath, writeSeed } from "@x/fs";
import { attempt, decode, type FileSystem, joinPath, SystemError, type Task } from "@x/kernel";
import { scanFile } from "../compare/entry.ts";
import { ApplyError } from "../errors.ts";
import { type Step, undo } from "./steps.ts";

const stepsPath = `${journalPath}/steps.json`;
const draftPath = `${journalPath}/steps.draft`;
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

  *record(steps: readonly Step[]): Task<void> {
    yield* writeSeed(this.fileSystem, draftPath, JSON.stringify({ inode: yield* this.#inode(), steps }));
    yield* this.fileSystem.rename(draftPath, stepsPath);
  }

  commit(): Task<void> {
    return this.fileSystem.remove(stepsPath);
  }

  /** Undoes the steps unless they were committed, and removes the directory. It tells whether there were any. */
  *close(): Task<boolean> {
    const { fileSystem } = this;
    const steps = yield* this.#readSteps();
    for (const step of steps?.toReversed() ?? []) yield* undo(fileSystem, step);
    if (steps) yield* this.commit();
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

  *#inode(): Task<number> {
    return (yield* this.fileSystem.stat(journalPath))!.inode;
  }

  /** A journal that came with a copy or a clone could name any file, so it must know its own directory's inode. */
  *#readSteps(): Task<Step[] | undefined> {
    if (!(yield* this.fileSystem.stat(stepsPath))) return undefined;
    const text = decode((yield* scanFile(this.fileSystem, stepsPath, true)).bytes!);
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
