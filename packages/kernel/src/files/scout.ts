import type { FileEffect } from "../effects/gate.ts";
import { type HostAccess, hostAccessOf } from "../effects/host-access.ts";
import { traceAllowed } from "../effects/traced.ts";
import type { Budget } from "../limits/budget.ts";
import type { Cache } from "../limits/cache.ts";
import type { Process } from "../processes/process.ts";
import { type Task, turn } from "../tasks/task.ts";
import { attempt, SystemError } from "./errors.ts";
import type { DirectoryEntry } from "./file-system.ts";
import { type Listed, listDirectory } from "./list.ts";
import { joinPath } from "./paths.ts";
import type { Clues, Surveyor } from "./survey.ts";

/**
 * One look at many files, by a command that changes none meanwhile. It gains from whatever the filesystem knows of its
 * tree, or can fetch ahead. The filesystem is asked only about files that the gate would let the command read.
 */
export class Scout implements Surveyor {
  readonly budget: Budget;
  readonly #process: Process;
  readonly #access: HostAccess;

  constructor(process: Process) {
    this.budget = process.budget;
    this.#process = process;
    this.#access = hostAccessOf(process);
  }

  /** Whether the filesystem is slow to answer, and so is worth telling what comes next. */
  get readsAhead(): boolean {
    return this.#process.kernel.fileSystem.readAhead !== undefined && !this.#process.kernel.scheduler.synchronous;
  }

  keep(cache: Cache): void {
    this.#process.kernel.caches.set(cache, cache);
  }

  /** As `Files.list`. To be sure of what it knows, a filesystem may have to wait, which a synchronous run cannot. */
  list(directory: string): Task<Listed> {
    return listDirectory(this.#process, directory, this.#process.kernel.scheduler.synchronous ? undefined : this);
  }

  /** These entries of a directory, less the regular files that are known not to hold the clues. */
  *sift({ path, survey }: Listed, entries: readonly DirectoryEntry[], clues: Clues): Task<readonly DirectoryEntry[]> {
    if (!survey.sift) return entries;
    const process = this.#process;
    // What the command writes is changing, and grep has a word to say about it.
    const output = process.descriptors.get(1)?.path;
    const judged: string[] = [];
    for (const { name, type } of entries) {
      if (this.budget.tick(2)) yield turn;
      const file = joinPath(path, name);
      if (type === "file" && this.mayRead(file, "open") && file !== output) judged.push(name);
    }
    const candidates = new Set(judged.length > 0 ? yield* survey.sift(judged, clues) : []);
    let next = 0;
    return entries.filter(({ name }) => {
      if (name !== judged[next]) return true;
      next++;
      if (candidates.has(name)) return true;
      if (process.tracing) traceAllowed(process, reading(joinPath(path, name), "open"));
      return false;
    });
  }

  /** Says that these entries of a directory will be read or listed soon, in this order. */
  expectIn({ path }: Pick<Listed, "path">, entries: readonly DirectoryEntry[]): void {
    if (!this.readsAhead) return;
    const wanted = entries
      .map(({ name, type }) => ({ path: joinPath(path, name), type }))
      .filter(({ path, type }) =>
        type === "file" ? this.mayRead(path, "open") : type === "directory" && this.mayRead(path, "list"),
      );
    if (wanted.length > 0) this.#process.kernel.fileSystem.readAhead!(wanted, this);
  }

  /** Says that these operands will be read soon, in this order. */
  *expect(operands: readonly string[]): Task<void> {
    if (!this.readsAhead) return;
    const directories = new Map<string, string | SystemError>();
    for (const operand of operands) {
      const start = operand.lastIndexOf("/") + 1;
      const [directory, name] = [`${operand.slice(0, start)}.`, operand.slice(start)];
      if (!directories.has(directory))
        directories.set(directory, yield* attempt(this.#process.files.realPath(directory)));
      const path = directories.get(directory)!;
      if (!(path instanceof SystemError) && !/^(\.{0,2}|-)$|\0/.test(name))
        this.expectIn({ path }, [{ name, type: "file" }]);
    }
  }

  /** Whether the gate would allow it unasked. The path has its links resolved. */
  mayRead(path: string, operation: "open" | "list"): boolean {
    return (this.#access.foresee(reading(path, operation))?.action ?? "allow") === "allow";
  }
}

function reading(path: string, operation: "open" | "list"): FileEffect {
  return { kind: "file", access: "read", operation, path };
}
