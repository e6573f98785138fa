import type { TranslatedScript } from "@x/interpreter";
import { type Data, loadCommand, Stop } from "@x/kernel";
import { checkScript, Permit, type Rule, type ScriptCheck } from "@x/permit";
import { surroundingsOf } from "./admission.ts";
import { aborted, Invocation, type Machine, neverStarted } from "./invocation.ts";
import type { RunOptions, ShellOptions } from "./options.ts";
import { toText } from "./output/capture.ts";
import { OwnFiles } from "./own-files.ts";
import type { RunResult } from "./result.ts";
import { type Setup, setUp } from "./setup.ts";
import { Turns } from "./turns.ts";
import { validateFileContent, validateRun, validateShellOptions } from "./validate.ts";

/** A session of bash: its directory, variables, functions, jobs and files last from one run to the next. */
export interface Shell {
  /** Runs a script as `bash -c` would. It never rejects because of the script. Calls made meanwhile wait their turn. */
  run(script: string | TranslatedScript, options?: RunOptions): Promise<RunResult>;
  /** `run`, blocking the thread. What needs a promise stops the run with 125. It throws during another run. */
  runSync(script: string | TranslatedScript, options?: RunOptions): RunResult;
  /** What the permit says of each command in a script, from its text alone. Nothing runs. */
  check(script: string): ScriptCheck;
  /** The rules from "always" answers, as plain data for a later policy's `learnt`. */
  learntRules(): readonly Rule[];
  /** Fetches the code of commands that load on first use, so that `runSync` can run them. The default is all. */
  preload(names?: readonly string[]): Promise<void>;
  /** The embedder's own access, which the permit does not bind. A relative path is taken from the option `cwd`. */
  readFile(path: string): Promise<string>;
  readBytes(path: string): Promise<Uint8Array>;
  /** Makes missing parents. */
  writeFile(path: string, content: Data): Promise<void>;
  /** Stops the current run, those that wait, and every job. Files can still be read, but nothing more can run. */
  dispose(): void;
}

/** Throws a `TypeError` that names the field if an option is wrong. */
export function createShell(options?: ShellOptions): Shell {
  validateShellOptions(options);
  return new SessionShell(setUp(options ?? {}));
}

const disposed = new Stop(130, "the shell was disposed");

class SessionShell implements Shell {
  readonly #machine: Machine;
  readonly #files: OwnFiles;
  readonly #turns = new Turns();
  #preparing: Promise<void> | undefined;
  #disposed = false;

  constructor({ machine, cwd, preparing }: Setup) {
    this.#machine = machine;
    this.#files = new OwnFiles(machine.kernel, cwd);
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

  check(script: string): ScriptCheck {
    if (typeof script !== "string")
      throw new TypeError(`check: expected the script as a string, received ${typeof script}`);
    const { kernel, session, limits, permit = new Permit({ default: "allow" }) } = this.#machine;
    return checkScript(permit, script, surroundingsOf(kernel, session, limits));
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
    return toText(await this.readBytes(path));
  }

  async readBytes(path: string): Promise<Uint8Array> {
    await this.#preparing;
    return this.#files.read(path);
  }

  async writeFile(path: string, content: Data): Promise<void> {
    validateFileContent(content);
    await this.#preparing;
    return this.#files.write(path, content);
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#machine.kernel.dispose();
    this.#machine.session.dispose();
  }

  #admit(script: string | TranslatedScript, options: RunOptions | undefined): RunOptions {
    validateRun(script, options);
    if (this.#disposed) throw new Error("this shell was disposed; make a new one with createShell");
    return options ?? {};
  }
}
