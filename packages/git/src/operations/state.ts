import { attempt, type Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { ifPresent, readOptional, writeLocked } from "../repository/storage.ts";

/** The files in which git remembers what it has not finished. Real git and this one read each other's. */
export class StateFiles {
  readonly #repository: Repository;
  readonly #directory: string;

  /** `folder` is one in the git directory, such as `sequencer`. */
  constructor(repository: Repository, folder?: string) {
    this.#repository = repository;
    this.#directory = folder === undefined ? repository.gitDirectory : `${repository.gitDirectory}/${folder}`;
  }

  *has(name = "."): Task<boolean> {
    return (yield* this.#repository.process.files.probe(`${this.#directory}/${name}`)) !== undefined;
  }

  read(name: string): Task<string | undefined> {
    return readOptional(this.#repository.process.files, `${this.#directory}/${name}`);
  }

  /** A file of one line, less its end. */
  *value(name: string): Task<string | undefined> {
    return (yield* this.read(name))?.trim();
  }

  /** The lines that are neither blank nor comments. */
  *lines(name: string): Task<string[]> {
    const lines = ((yield* this.read(name)) ?? "").split("\n").map((line) => line.trim());
    return lines.filter((line) => line !== "" && !line.startsWith("#"));
  }

  write(name: string, text: string): Task<void> {
    return writeLocked(this.#repository.process.files, `${this.#directory}/${name}`, text);
  }

  *remove(...names: readonly string[]): Task<void> {
    for (const name of names) {
      const path = `${this.#directory}/${name}`;
      if (yield* this.has(name)) yield* ifPresent(path, this.#repository.process.files.unlink(path));
    }
  }

  *removeFolder(): Task<void> {
    const { files } = this.#repository.process;
    const entries = yield* ifPresent(this.#directory, files.list(this.#directory));
    if (!entries) return;
    yield* this.remove(...entries.map(({ name }) => name));
    yield* attempt(files.removeDirectory(this.#directory));
  }
}

export type Operation = "merge" | "am" | "rebase" | "cherry-pick" | "revert";

export const pickHeads = { "cherry-pick": "CHERRY_PICK_HEAD", revert: "REVERT_HEAD" } as const;

/** The command that a series of picks or reverts is at. */
export function* sequencedAction(repository: Repository): Task<keyof typeof pickHeads | undefined> {
  const [line] = yield* new StateFiles(repository, "sequencer").lines("todo");
  return line === undefined ? undefined : line.startsWith("revert") ? "revert" : "cherry-pick";
}

export function* unfinishedOperation(repository: Repository): Task<Operation | undefined> {
  const state = new StateFiles(repository);
  if (yield* state.has("MERGE_HEAD")) return "merge";
  if (yield* state.has("rebase-apply")) return (yield* state.has("rebase-apply/applying")) ? "am" : "rebase";
  if (yield* state.has("rebase-merge")) return "rebase";
  if (yield* state.has("CHERRY_PICK_HEAD")) return "cherry-pick";
  return (yield* state.has("REVERT_HEAD")) ? "revert" : yield* sequencedAction(repository);
}

/** The full name of the branch that is being rebased, or `detached HEAD`. */
export function* rebasedHead(repository: Repository): Task<string | undefined> {
  const state = new StateFiles(repository);
  return (yield* state.value("rebase-merge/head-name")) ?? (yield* state.value("rebase-apply/head-name"));
}

/** Forgets a merge, a pick or a revert that has been committed or given up. A series goes on, unless this was its last. */
export function* forgetStep(repository: Repository): Task<void> {
  const [state, sequencer] = [new StateFiles(repository), new StateFiles(repository, "sequencer")];
  const wasPicking = (yield* state.has("CHERRY_PICK_HEAD")) || (yield* state.has("REVERT_HEAD"));
  yield* state.remove("CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG");
  if (wasPicking && (yield* sequencer.lines("todo")).length === 1) yield* sequencer.removeFolder();
  yield* forgetMerge(repository);
}

export function forgetMerge(repository: Repository): Task<void> {
  return new StateFiles(repository).remove("MERGE_HEAD", "MERGE_MSG", "MERGE_MODE", "MERGE_RR", "AUTO_MERGE");
}
