import { type Command, type Files, type LazyCommand, type Process, Stop, type Task } from "@x/kernel";
import { promised, stockCommands } from "@x/shell/adapter";
import { withArguments } from "../bash/arguments.ts";
import type { ExecutionLimits } from "../bash/limits.ts";
import { scriptFields } from "../bash/options.ts";
import { dataOf, toByteString } from "../bytes.ts";
import { check, fields } from "../check.ts";
import { FsFacade } from "../files/facade.ts";
import { runChild } from "./child.ts";
import { fetchFor } from "./fetch.ts";
import type { CommandExecOptions, ExecResult, ResolvedCommandContext } from "./types.ts";

/** What a custom command knows of its `Bash`. */
export interface Setting {
  readonly limits: Required<ExecutionLimits>;
  readonly online: boolean;
  /** The utility of the same name. */
  readonly original: Command | LazyCommand | undefined;
  names(): string[];
}

const execSchema = fields(scriptFields);
/** How many calls of `exec` are under way in each run. */
const depths = new WeakMap<Process["budget"], number>();

/** One call of a custom command. */
export class Call {
  readonly context: ResolvedCommandContext;
  tookInput = false;
  readonly #process: Process;
  readonly #setting: Setting;
  readonly #cleanups = new Set<{ readonly run: () => unknown }>();

  constructor(process: Process, input: Uint8Array, setting: Setting) {
    this.#process = process;
    this.#setting = setting;
    const { abortSignal: signal, budget } = process;
    const { original, limits } = setting;
    const take = (): Uint8Array => {
      this.tookInput = true;
      return input;
    };
    let stdin: ResolvedCommandContext["stdin"] | undefined;
    this.context = {
      fs: new ProcessFs(process),
      cwd: process.cwd,
      env: new Map(process.env),
      exportedEnv: Object.fromEntries(process.env),
      get stdin() {
        stdin ??= toByteString(take());
        return stdin;
      },
      limits: { ...limits },
      signal,
      executionScope: {
        registerCleanup: (run) => this.#register({ run }),
        throwIfAborted: () => signal.throwIfAborted(),
        remainingTimeMs: () => Math.max(0, budget.remainingMs),
      },
      exec: (script, options = {}) => this.#exec(script, options),
      origCommand: original && ((args) => promised(process, runChild(process, original, { args, stdin: take() }))),
      fetch: setting.online ? fetchFor(process) : undefined,
      getRegisteredCommands: setting.names,
    };
    signal.addEventListener("abort", () => void this.cleanUp());
  }

  /** Runs each clean-up once, the latest first, and tells whether all succeeded. */
  async cleanUp(): Promise<boolean> {
    const cleanups = [...this.#cleanups].reverse();
    this.#cleanups.clear();
    let succeeded = true;
    for (const { run } of cleanups) {
      try {
        await run();
      } catch {
        succeeded = false;
      }
    }
    return succeeded;
  }

  #register(cleanup: { readonly run: () => unknown }): () => void {
    this.#cleanups.add(cleanup);
    return () => void this.#cleanups.delete(cleanup);
  }

  async #exec(script: string, options: CommandExecOptions): Promise<ExecResult> {
    check("exec", execSchema, options);
    const { cwd, signal, replaceEnv, stdin = "" } = options;
    const process = this.#process;
    const { budget } = process;
    const { maxExecDepth } = this.#setting.limits;
    const args = ["-c", "--", withArguments(script, options.args, budget.limits)];
    const env = new Map([...(replaceEnv ? [] : this.context.env), ...Object.entries(options.env ?? {})]);
    const depth = (depths.get(budget) ?? 0) + 1;
    if (depth > maxExecDepth)
      budget.stop(new Stop(126, `limit exceeded (${maxExecDepth}), increase executionLimits.maxExecDepth`));
    depths.set(budget, depth);
    try {
      const child = { args, env, cwd, signal, stdin: dataOf(stdin, options.stdinKind) };
      return await promised(process, runChild(process, stockCommands().get("bash")!, child));
    } finally {
      depths.set(budget, depths.get(budget)! - 1);
    }
  }
}

/** The files as a script has them. */
class ProcessFs extends FsFacade {
  readonly #process: Process;

  constructor(process: Process) {
    super();
    this.#process = process;
  }

  protected drive<T>(work: (files: Files) => Task<T>): Promise<T> {
    return this.#process.thread(work(this.#process.files));
  }

  getAllPaths(): string[] {
    throw new Error("getAllPaths cannot wait for the permit, so a command cannot use it; walk with readdir");
  }
}
