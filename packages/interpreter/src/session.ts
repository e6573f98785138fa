import {
  Descriptors,
  done,
  type Environment,
  type Eventually,
  type Kernel,
  normalizePath,
  type Process,
  type Run,
  type Stream,
  type Task,
} from "@x/kernel";
import { bequeath, makeHeir } from "./run/detach.ts";
import { announceScript, enter, enterSurroundings } from "./run/script.ts";
import { runText } from "./run/source.ts";
import { runToEnd } from "./run/subshell.ts";
import { closeSubstitutions } from "./run/substitution.ts";
import type { Options } from "./shell/options.ts";
import { Jump, type Step } from "./shell/outcome.ts";
import { loadShell, type SavedShell, saveShell } from "./shell/saved-state.ts";
import { makeBare, makeInteractive, startShell } from "./shell/start.ts";
import type { ShellState } from "./shell/state.ts";
import { isArray } from "./variables/variable.ts";

/** What lasts from one script to the next, apart from jobs and open descriptors, as JSON data. */
export interface SessionState extends SavedShell {
  /** The working directory, with its links resolved. */
  readonly cwd: string;
  readonly umask: number;
}

/** Where a session departs from bash, to stand in for another shell. */
export interface Departures {
  /** Programs get only what `env` holds and the script exports. */
  readonly bare?: boolean | undefined;
  /** Builtins that start disabled, as after `enable -n`. */
  readonly disabledBuiltins?: readonly string[] | undefined;
}

export interface SessionSetup extends Departures {
  /** What `save` gave, to go on from. */
  readonly state?: SessionState | undefined;
  readonly cwd: string;
  readonly env: Environment;
  readonly umask?: number | undefined;
  /** Lets errexit, nounset, pipefail, xtrace and noexec last from one script to the next. */
  readonly keepOptions?: boolean;
  /** Each script is a line at a prompt: options, parameters and `$?` last, and the `EXIT` trap waits for `exit`. */
  readonly interactive?: boolean | undefined;
}

export interface ScriptOptions {
  /** The script takes over these three references. */
  readonly stdin: Stream;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** Variables and a directory for this script alone. */
  readonly env?: Environment;
  readonly cwd?: string;
  readonly args?: readonly string[];
  /** `$0` */
  readonly name?: string;
  /** The path that the script was read from, which makes it run as `bash FILE` would run it. */
  readonly file?: string;
  /** Options of `set -o` and `shopt` to switch first, as the script itself might. */
  readonly set?: Readonly<Record<string, boolean>> | undefined;
  /** Runs first. If it gives a status, the script does not start. */
  readonly admit?: (process: Process) => Task<number | undefined>;
  /**
   * Is given a function that makes the script a job, as if it had been started with `&`, and returns the job's number.
   * The next script may then start. Once this one has ended, the function does nothing.
   */
  readonly onDetachable?: ((detach: () => number | undefined) => void) | undefined;
  /** Runs last, once the script has closed its standard descriptors. */
  readonly settle?: (process: Process) => Task<void>;
}

/** A script that brings its own code. */
export interface CompiledScript {
  /** The bash that it stands for, which a shell at a prompt runs instead. */
  readonly source: string;
  /** A `Step` of `@x/interpreter/internal`. */
  readonly run: (shell: never) => Eventually<number>;
}

const argv = ["bash"];
const fromArgument = { label: "-c" };

/** A shell whose state lasts from one script to the next. Each script runs as under `bash -c`, in a new process. */
export class Session {
  /** Whether the last script of an interactive session ended the shell. */
  exited = false;
  readonly #kernel: Kernel;
  readonly #options: SessionSetup;
  readonly #pid: number;
  #shell: ShellState | undefined;
  /** What the last script's process left for the next. */
  #cwd: string | undefined;
  #umask = 0o022;
  #kept: [number, Stream][] | undefined;

  constructor(kernel: Kernel, options: SessionSetup) {
    this.#kernel = kernel;
    this.#options = options;
    this.#pid = kernel.nextPid();
    this.#umask = options.state?.umask ?? options.umask ?? this.#umask;
  }

  /** Where the next script starts. */
  get cwd(): string {
    return this.#cwd ?? this.#options.state?.cwd ?? this.#options.cwd;
  }

  /** As the last script left it. */
  get umask(): number {
    return this.#umask;
  }

  /** A session with the same options, on another kernel, that goes on from a saved state. */
  derive(kernel: Kernel, state: SessionState | undefined): Session {
    return new Session(kernel, { ...this.#options, state });
  }

  /** Call it between scripts. It gives `undefined` if none has run. */
  save(): SessionState | undefined {
    if (!this.#shell) return this.#options.state;
    return { ...saveShell(this.#shell, this.#options.env), cwd: this.#cwd ?? this.#options.cwd, umask: this.#umask };
  }

  /** Starts a script. The one before it must have ended, or have been detached. */
  start(run: Run, script: string | CompiledScript, options: ScriptOptions): Process {
    const descriptors = new Descriptors(this.#kept);
    this.#kept = undefined;
    descriptors.swap(0, options.stdin);
    descriptors.swap(1, options.stdout);
    descriptors.swap(2, options.stderr);
    const setup = {
      argv,
      env: this.#options.env,
      cwd: this.#cwd ?? "/",
      umask: this.#umask,
      descriptors,
      pid: this.#pid,
    };
    return run.start(setup, (process) => this.#run(process, script, options));
  }

  /** Whether an earlier script has given this name to a function or an alias. */
  defines(name: string): boolean {
    if (this.#shell) return (this.#shell.functions.get(name) ?? this.#shell.aliases.get(name)) !== undefined;
    const { functions = [], aliases = [] } = this.#options.state ?? {};
    return functions.some((saved) => saved.name === name) || aliases.some(([alias]) => alias === name);
  }

  /** The variables that hold text, exported or not, as the last script left them. */
  variables(): [name: string, value: string][] {
    const stored = this.#shell?.variables.list().filter(([, { computed }]) => !computed) ?? [];
    return stored.flatMap(([name, { value }]) => (value === undefined || isArray(value) ? [] : [[name, `${value}`]]));
  }

  /** Closes the descriptors that scripts have left open. */
  dispose(): void {
    const kept = this.#kept ?? [];
    this.#kept = undefined;
    for (const [, stream] of kept) this.#kernel.finish(stream.close());
  }

  *#run(process: Process, script: string | CompiledScript, options: ScriptOptions): Task<number> {
    const shell = this.#shell ?? (yield* this.#begin(process));
    shell.attach(process);
    shell.variables.carryOver();
    shell.traps.installAll();
    const before = shell.options;
    const withdraw = options.onDetachable && this.#offerToDetach(shell, sourceOf(script), options.onDetachable);
    let status: number;
    try {
      announceScript(shell, sourceOf(script), options);
      const isPrepared = options.env || options.cwd !== undefined || options.admit;
      status = yield* isPrepared
        ? this.#prepareAndRun(shell, script, options)
        : this.#runScript(shell, script, options);
    } finally {
      if (!this.#options.keepOptions && !shell.interactive) giveBack(shell, before);
      withdraw?.();
      if (shell === this.#shell) this.#suspend(shell);
    }
    if (shell !== this.#shell) return status;
    for (let descriptor = 0; descriptor <= 2; descriptor++) {
      const closing = process.descriptors.set(descriptor, undefined);
      if (closing !== done) yield* closing;
    }
    // One that feeds or drains a descriptor which the session keeps open would never end.
    const { substitutions } = shell.jobs;
    if (!this.#kept && substitutions.size > 0) for (const child of substitutions) yield* process.wait(child);
    const settling = options.settle?.(process) ?? done;
    if (settling !== done) yield* settling;
    return status;
  }

  /** Gives the function that withdraws the offer. */
  #offerToDetach(shell: ShellState, text: string, offer: NonNullable<ScriptOptions["onDetachable"]>): () => void {
    let heir: ShellState | undefined = makeHeir(shell);
    this.#cwd = shell.process.cwd;
    offer(() => {
      if (!heir) return undefined;
      [this.#shell, heir] = [heir, undefined];
      return bequeath(shell, this.#shell, text).id;
    });
    return () => {
      heir?.variables.bindings.release();
      heir = undefined;
    };
  }

  *#prepareAndRun(shell: ShellState, script: string | CompiledScript, options: ScriptOptions): Task<number> {
    const leave = options.env || options.cwd !== undefined ? yield* enterSurroundings(shell, options) : undefined;
    try {
      const refusal = options.admit && (yield* options.admit(shell.process));
      return refusal ?? (yield* this.#runScript(shell, script, options));
    } finally {
      leave?.();
    }
  }

  #runScript(shell: ShellState, script: string | CompiledScript, { file }: ScriptOptions): Task<number> {
    if (shell.interactive) return this.#runAtPrompt(shell, sourceOf(script));
    if (typeof script !== "string") return runToEnd(shell, script.run as Step);
    return runToEnd(shell, () => runText(shell, script, file === undefined ? fromArgument : {}));
  }

  *#runAtPrompt(shell: ShellState, line: string): Task<number> {
    this.exited = (yield* runText(shell, line)) === Jump.exit;
    return this.exited ? yield* runToEnd(shell, () => Jump.exit) : shell.status;
  }

  *#begin(process: Process): Task<ShellState> {
    const { state } = this.#options;
    // A directory that has been removed stays the working directory, as it would have in the saved session.
    if (state) process.cwd = state.cwd;
    else yield* enter(process, this.#options.cwd);
    process.env = new Map(process.env).set("PWD", normalizePath(this.#options.cwd));
    this.#shell = yield* startShell(process);
    const { bare, env, disabledBuiltins: disabled } = this.#options;
    if (bare) makeBare(this.#shell, env);
    if (disabled) this.#shell.disableBuiltins(disabled);
    if (this.#options.interactive) makeInteractive(this.#shell);
    if (state) loadShell(this.#shell, state);
    return this.#shell;
  }

  /** Keeps what lasts, and drops what a script that was stopped half-way may have left. */
  #suspend(shell: ShellState): void {
    const { process, traps } = shell;
    if (shell.substitutionDescriptors.length > 0) closeSubstitutions(shell, 0);
    while (shell.backlog.length > 0) this.#kernel.finish(shell.backlog.shift() as Task<void>);
    shell.testing = shell.loopDepth = 0;
    shell.needsAttention = shell.keepRedirections = false;
    if (shell.interactive) shell.status = process.budget.stopped?.status ?? shell.status;
    else if (traps.actions.has("EXIT")) traps.set("EXIT", undefined);
    if (traps.pending.length > 0) traps.pending.length = 0;
    traps.fatalSignal = undefined;
    traps.failedCall = undefined;
    this.#cwd = process.cwd;
    this.#umask = process.umask;
    if (process.descriptors.highest <= 2) return;
    const kept = process.descriptors.numbers().filter((descriptor) => descriptor > 2);
    this.#kept = kept.map((descriptor) => [descriptor, process.descriptors.swap(descriptor, undefined)!]);
  }
}

function sourceOf(script: string | CompiledScript): string {
  return typeof script === "string" ? script : script.source;
}

/** Undoes the options that one script must not leave switched on for the next. */
function giveBack(shell: ShellState, before: Options): void {
  if (shell.options === before) return;
  const { errexit, nounset, pipefail, xtrace, noexec } = before;
  shell.changeOptions({ errexit, nounset, pipefail, xtrace, noexec });
}
