import type { FileEffect } from "../effects/gate.ts";
import { type HostAccess, hostAccessOf } from "../effects/host-access.ts";
import { traceAllowed } from "../effects/traced.ts";
import type { Budget } from "../limits/budget.ts";
import type { Cache } from "../limits/cache.ts";
import type { Process } from "../processes/process.ts";
import type { CommandScope } from "../processes/scope.ts";
import { type Task, turn } from "../tasks/task.ts";
import { attempt } from "./errors.ts";
import type { DirectoryEntry } from "./file-system.ts";
import { type Listed, listDirectory } from "./list.ts";
import { joinPath, nameOf, normalizePath, parentOf, stripTrailingSlashes } from "./paths.ts";
import type { Clues, Expected, Surveyor } from "./survey.ts";
import { listSystemFiles } from "./system-files.ts";

const readAndSearch = 0o500;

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

  get scope(): CommandScope {
    return this.#process.lifetime.scope();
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

  /** `list`, for what a listing gave as a directory. It may save looking the path up. */
  *listIn(parent: Listed, name: string, typed: string): Task<Listed> {
    const { kernel } = this.#process;
    const path = joinPath(parent.path, name);
    const isOpen = ((parent.survey.modeOf?.(name) ?? 0) & readAndSearch) === readAndSearch;
    const isPlain = isOpen && listSystemFiles(path, kernel.commands).length === 0 && this.mayRead(path, "list");
    const survey = isPlain ? yield* kernel.fileSystem.survey!(path, this) : undefined;
    if (!survey) return yield* this.list(typed);
    kernel.knownDirectories.add(path);
    if (this.#process.tracing) traceAllowed(this.#process, reading(path, "list"));
    if (this.budget.tick(8 + survey.entries.length * 4)) yield turn;
    return { path, survey };
  }

  /** These entries of a directory, less the regular files that are known not to hold the clues. */
  *sift({ path, survey }: Listed, entries: readonly DirectoryEntry[], clues: Clues): Task<readonly DirectoryEntry[]> {
    if (!survey.sift) return entries;
    const process = this.#process;
    // What the command writes is changing, and grep has a word to say about it.
    const output = process.descriptors.get(1)?.path;
    const outputName = output !== undefined && parentOf(output) === path ? nameOf(output) : undefined;
    const names: string[] = [];
    for (const { name, type } of entries) if (type === "file" && name !== outputName) names.push(name);
    if (this.budget.tick(entries.length)) yield turn;
    const judged = this.#mayReadAll(path, names) ? names : yield* this.#readableOf(path, names);
    if (judged.length === 0) return entries;
    const candidates = new Set(yield* survey.sift(judged, clues));
    let next = 0;
    return entries.filter(({ name }) => {
      if (name !== judged[next]) return true;
      next++;
      if (candidates.has(name)) return true;
      if (process.tracing) traceAllowed(process, reading(joinPath(path, name), "open"));
      return false;
    });
  }

  /** It may err towards no. One question about a directory costs about as much as two about files. */
  #mayReadAll(directory: string, names: readonly string[]): boolean {
    if (names.length <= 3 || !this.#access.judgesAlike(directory, names, "read")) return false;
    return this.mayRead(joinPath(directory, names[0]!), "open");
  }

  *#readableOf(directory: string, names: readonly string[]): Task<string[]> {
    const readable: string[] = [];
    for (const name of names) {
      if (this.budget.tick(2)) yield turn;
      if (this.mayRead(joinPath(directory, name), "open")) readable.push(name);
    }
    return readable;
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

  /** Says that these paths will be used soon, in this order. */
  *expect(paths: readonly string[], type: Expected["type"]): Task<void> {
    if (!this.readsAhead) return;
    const { kernel, cwd, files } = this.#process;
    const operands = paths.filter((path) => path !== "-" && path.length < 4096).map(splitOperand);
    const directories = new Map(operands.map(({ directory }) => [directory, ""]));
    // To resolve many directories would otherwise take a round trip for each.
    for (const directory of directories.size > 1 ? directories.keys() : []) {
      if (this.budget.tick(16 + directory.length)) yield turn;
      for (let path = normalizePath(directory, cwd); path !== "/"; path = parentOf(path))
        kernel.fileSystem.readAhead!([{ path, type: "unknown" }], this);
    }
    for (const directory of directories.keys()) {
      const path = yield* attempt(files.realPath(directory));
      if (typeof path === "string") directories.set(directory, path);
    }
    const wanted: Expected[] = [];
    for (const { directory, name } of operands) {
      if (this.budget.tick(16)) yield turn;
      if (directories.get(directory) === "" || /^\.{0,2}$|\0/.test(name)) continue;
      const path = joinPath(directories.get(directory)!, name);
      const isAllowed = type !== "unknown" && this.mayRead(path, type === "directory" ? "list" : "open");
      wanted.push({ path, type: isAllowed ? type : "unknown" });
    }
    kernel.fileSystem.readAhead!(wanted, this);
  }

  /** Whether the gate would allow it unasked. The path has its links resolved. */
  mayRead(path: string, operation: "open" | "list"): boolean {
    return (this.#access.foresee(reading(path, operation))?.action ?? "allow") === "allow";
  }
}

function splitOperand(operand: string): { directory: string; name: string } {
  const path = stripTrailingSlashes(operand);
  const start = path.lastIndexOf("/") + 1;
  return { directory: `${path.slice(0, start)}.`, name: path.slice(start) };
}

function reading(path: string, operation: "open" | "list"): FileEffect {
  return { kind: "file", access: "read", operation, path };
}
