import { forkMounts } from "@x/fs";
import { type Data, type DirectoryEntry, Files, loadCommand, normalizePath, runTask, Stop, type Task } from "@x/kernel";
import { type Disk, Permit, type Rule, type ScriptCheck } from "@x/permit";
import { checkEffects } from "@x/permit/effects";
import type { ApplyOptions, ChangeSet, Review } from "@x/review";
import type { TranslatedScript } from "@x/translate/runtime";
import { surroundingsOf } from "./admission.ts";
import type { CommandFiles } from "./commands/context.ts";
import { withPromises } from "./commands/files.ts";
import { factsOf, type ShellFacts } from "./description.ts";
import { toError } from "./errors.ts";
import { type FilesWork, withGatedFiles } from "./gated-files.ts";
import { aborted, Invocation, type Machine, neverStarted } from "./invocation.ts";
import type { FilesOptions, RunOptions } from "./options.ts";
import type { RunResult } from "./result.ts";
import { Checkpoints } from "./sessions/checkpoints.ts";
import { deriveMachine, memoryOf, type SessionMemory, stopMachine } from "./sessions/machines.ts";
import { makePlan } from "./sessions/plan.ts";
import type { Checkpoint, Plan, Reviewable, SnapshotOptions } from "./sessions/types.ts";
import type { Setup } from "./setup.ts";
import { Turns } from "./turns.ts";
import { validateFileContent, validateRestore, validateReview, validateRun } from "./validate.ts";

/** A session of bash: its directory, variables, functions, jobs and files last from one run to the next. */
export interface Shell extends Reviewable<Shell> {
  /** Runs a script as `bash -c` would. It never rejects because of the script. Calls made meanwhile wait their turn. */
  run(script: string | TranslatedScript, options?: RunOptions): Promise<RunResult>;
  /** `run`, blocking the thread. What needs a promise stops the run with 125. It throws during another run. */
  runSync(script: string | TranslatedScript, options?: RunOptions): RunResult;
  /** What the permit says of each command in a script and of its effects. Nothing runs. `disk` resolves links and globs. */
  check(script: string, disk?: Disk): ScriptCheck;
  /** The rules from "always" answers, as plain data for a later policy's `learnt`. */
  learntRules(): readonly Rule[];
  /** Fetches the code of commands that load on first use, so that `runSync` can run them. The default is all. */
  preload(names?: readonly string[]): Promise<void>;
  /** The embedder's own access, which the permit does not bind. A relative path is taken from the option `cwd`. */
  readFile(path: string): Promise<string>;
  readBytes(path: string): Promise<Uint8Array>;
  /** Names and types, in no particular order. */
  readDirectory(path: string): Promise<DirectoryEntry[]>;
  /** Makes missing parents. */
  writeFile(path: string, content: Data): Promise<void>;
  /** Works on the files under the permit and the limits, as a path from a model needs. It waits its turn, as a run does. */
  withFiles<T>(work: FilesWork<T>, options?: FilesOptions): Promise<T>;
  /** Ends every job and starts a new session of bash. The files and the learnt rules stay. */
  restart(): Promise<void>;
  /** How the shell is set up, for `describeShell`. */
  facts(): ShellFacts;
  /** How many jobs are running. During a run, that counts as one. */
  countJobs(): number;
  /** Stops the current run, those that wait, and every job. Files can still be read, but nothing more can run. */
  dispose(): void;
}

const disposed = new Stop(130, "the shell was disposed");

export class SessionShell implements Shell {
  #machine: Machine;
  readonly #cwd: string;
  #checkpoints: Checkpoints | undefined;
  readonly #turns = new Turns();
  #preparing: Promise<void> | undefined;
  #disposed = false;

  constructor({ machine, cwd, preparing }: Setup) {
    this.#machine = machine;
    this.#cwd = cwd;
    this.#preparing = preparing?.then(() => {
      this.#preparing = undefined;
    });
    // A failure is reported by each call that waits for it.
    this.#preparing?.catch(() => {});
  }

  async run(script: string | TranslatedScript, given?: RunOptions): Promise<RunResult> {
    const options = this.#admit(script, given);
    if (options.signal?.aborted) return neverStarted(aborted);
    if (!this.#turns.takeNow() && !(await this.#turns.wait(options.signal))) return neverStarted(aborted);
    try {
      if (this.#preparing) await this.#preparing;
      if (this.#disposed) return neverStarted(disposed);
      if (options.signal?.aborted) return neverStarted(aborted);
      return await new Invocation(this.#machine, script, options, false).finish();
    } finally {
      this.#turns.release();
    }
  }

  runSync(script: string | TranslatedScript, given?: RunOptions): RunResult {
    const options = this.#admit(script, given);
    if (options.signal?.aborted) return neverStarted(aborted);
    if (this.#preparing) return neverStarted(new Stop(125, "the filesystem is asynchronous; use run, not runSync"));
    if (!this.#turns.takeNow()) throw new Error("runSync cannot start during another run of the same shell; use run");
    try {
      return new Invocation(this.#machine, script, options, true).finishSync();
    } finally {
      this.#turns.release();
    }
  }

  check(script: string, disk?: Disk): ScriptCheck {
    if (typeof script !== "string")
      throw new TypeError(`check: expected the script as a string, received ${typeof script}`);
    const { kernel, session, limits, permit = new Permit({ default: "allow" }) } = this.#machine;
    return checkEffects(permit, script, { ...surroundingsOf(kernel, session, limits), cwd: session.cwd, disk });
  }

  learntRules(): readonly Rule[] {
    return structuredClone(this.#machine.permit?.learnt ?? []);
  }

  async preload(names?: readonly string[]): Promise<void> {
    const { commands } = this.#machine.kernel;
    const unknown = names?.find((name) => !commands.has(name));
    if (unknown !== undefined) throw new Error(`preload: there is no utility named ${JSON.stringify(unknown)}`);
    const wanted = names?.map((name) => commands.get(name)!) ?? [...commands.values()];
    await Promise.all([this.#preparing, ...wanted.map(loadCommand)]);
  }

  async readFile(path: string): Promise<string> {
    return (await this.#asOwner(path)).readFile(path);
  }

  async readBytes(path: string): Promise<Uint8Array> {
    return (await this.#asOwner(path)).readBytes(path);
  }

  async readDirectory(path: string): Promise<DirectoryEntry[]> {
    return (await this.#asOwner(path)).list(path);
  }

  async writeFile(path: string, content: Data): Promise<void> {
    validateFileContent(content);
    const files = await this.#asOwner(path);
    await files.makeDirectory(path.replace(/[^/]*\/*$/, "."), { recursive: true });
    return files.writeFile(path, content);
  }

  async withFiles<T>(work: FilesWork<T>, { atOnce, ...given }: FilesOptions = {}): Promise<T> {
    const { signal } = this.#admit("", given);
    const start = (): Promise<T> => withGatedFiles(this.#machine, this.#cwd, work, signal);
    return atOnce && !this.#preparing ? start() : this.#inTurn("withFiles", start);
  }

  async restart(): Promise<void> {
    this.#admit("", undefined);
    return this.#inTurn("restart", async () => this.#restart({ state: undefined, learnt: this.learntRules() }));
  }

  facts(): ShellFacts {
    return factsOf(this.#machine, this.#cwd);
  }

  countJobs(): number {
    return this.#machine.kernel.jobs;
  }

  fork(): Shell {
    const machine = this.#idle("fork");
    const fork = deriveMachine(machine, forkMounts(machine.kernel.fileSystem), memoryOf(machine));
    return new SessionShell({ machine: fork, cwd: this.#cwd, preparing: undefined });
  }

  checkpoint(): Checkpoint {
    this.#checkpoints ??= new Checkpoints();
    return this.#checkpoints.take(this.#idle("checkpoint"));
  }

  rollBack(checkpoint: Checkpoint): void {
    const { permit } = this.#idle("rollBack");
    this.#restart({ state: (this.#checkpoints ?? new Checkpoints()).revert(checkpoint), learnt: permit?.learnt ?? [] });
  }

  changes(): Promise<ChangeSet> {
    return this.#inTurn("changes", async () => runTask((await this.#review()).changes()));
  }

  async apply(options: ApplyOptions = {}): Promise<ChangeSet> {
    validateReview("apply", options);
    const applied = await this.#settle("apply", (review) =>
      review.apply({ ...options, paths: this.#resolve(options.paths) }),
    );
    this.#checkpoints = undefined;
    return applied;
  }

  async discard(options: Pick<ApplyOptions, "paths"> = {}): Promise<void> {
    validateReview("discard", options);
    return this.#settle("discard", (review) => review.discard(this.#resolve(options.paths)));
  }

  async plan(script: string, given?: RunOptions): Promise<Plan> {
    const options = this.#admit(script, given);
    return this.#inTurn("plan", async () => {
      const review = await this.#review();
      return makePlan(this.#machine, review, [script, { ...options, detach: undefined }], (trial) =>
        this.#settle("apply", trial.apply),
      );
    });
  }

  async snapshot(options?: SnapshotOptions): Promise<Uint8Array> {
    validateReview("snapshot", options);
    return this.#inTurn("snapshot", async () => {
      const { takeSnapshot } = await import("./sessions/snapshot.ts");
      return takeSnapshot(this.#machine, options);
    });
  }

  async restore(snapshot: Uint8Array, options?: SnapshotOptions): Promise<void> {
    validateRestore(snapshot, options);
    return this.#inTurn("restore", async () => {
      const { loadSnapshot } = await import("./sessions/snapshot.ts");
      this.#restart(await loadSnapshot(this.#machine, snapshot, options));
    });
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    stopMachine(this.#machine);
  }

  async #asOwner(path: string): Promise<CommandFiles> {
    if (typeof path !== "string" || path === "") throw new TypeError("expected a path");
    await this.#preparing;
    return withPromises(Files.asOwner(this.#machine.kernel.fileSystem, this.#cwd), (_, task) =>
      runTask(task).catch((error) => Promise.reject(toError(error, path))),
    );
  }

  #idle(method: string): Machine {
    if (this.#preparing || !this.#turns.takeNow())
      throw new Error(`${method}: the shell is busy; await its run, or \`preload([])\` if it is new`);
    this.#turns.release();
    return this.#machine;
  }

  async #inTurn<T>(method: string, work: () => Promise<T>): Promise<T> {
    if (!this.#turns.takeNow()) await this.#turns.wait(undefined);
    try {
      await this.#preparing;
      return await work();
    } catch (error) {
      throw toError(error, method);
    } finally {
      this.#turns.release();
    }
  }

  async #review(): Promise<Review> {
    const { Review } = await import("@x/review");
    return new Review(this.#machine.kernel.fileSystem, this.#cwd);
  }

  /** What a job wrote while the changes were being rearranged would be lost. */
  #settle<T>(method: string, work: (review: Review) => Task<T>): Promise<T> {
    return this.#inTurn(method, async () => {
      const { ApplyError } = await import("@x/review");
      const review = await this.#review();
      if (this.#machine.kernel.busy)
        throw new ApplyError("busy", `cannot ${method} while a job is running; wait for it or kill it`);
      return runTask(work(review));
    });
  }

  #resolve(paths: readonly string[] | undefined): string[] | undefined {
    return paths?.map((path) => normalizePath(path, this.#cwd));
  }

  #restart(memory: SessionMemory): void {
    stopMachine(this.#machine);
    this.#machine = deriveMachine(this.#machine, this.#machine.kernel.fileSystem, memory);
  }

  #admit(script: string | TranslatedScript, options: RunOptions | undefined): RunOptions {
    validateRun(script, options);
    if (this.#disposed) throw new Error("this shell was disposed; make a new one");
    return options ?? {};
  }
}
