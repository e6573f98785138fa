import { type CompiledScript, type Departures, type ScriptOptions, Session, type SessionSetup } from "@x/interpreter";
import {
  type CommandTable,
  Kernel,
  type KernelOptions,
  type Network,
  type Process,
  type Run,
  type Task,
  type User,
} from "@x/kernel";
import { aborted, Invocation, type Machine, neverStarted } from "./invocation.ts";
import type { RunOptions, ShellOptions } from "./options.ts";
import type { RunResult } from "./result.ts";
import { stopMachine } from "./sessions/machines.ts";
import { type Parts, setUp } from "./setup.ts";
import { validateRun } from "./validate.ts";

export { promised } from "./commands/bridge.ts";
export { stockCommands } from "./commands/table.ts";

/** What it takes to stand in for another shell, beyond the options of `createShell`. */
export interface Adaptation extends Departures, Pick<User, "shownIds"> {
  /** All the commands that there are. */
  readonly commands: CommandTable;
  readonly network?: Network | undefined;
  /** `$$`. Later processes are numbered from there. */
  readonly pid?: number | undefined;
  readonly parentPid?: number | undefined;
}

/** Runs one script, with all its jobs, in a session of its own. It also gives the variables that the script left. */
export async function runOnce(
  script: string,
  shellOptions: ShellOptions,
  options: RunOptions,
  adaptation: Adaptation,
): Promise<{ readonly result: RunResult; readonly variables: readonly (readonly [string, string])[] }> {
  validateRun(script, options);
  const { machine, preparing } = setUp("createShell", shellOptions, adaptation.commands, (parts) =>
    adapt(parts, adaptation, shellOptions),
  );
  if (preparing) await preparing;
  if (options.signal?.aborted) return { result: neverStarted(aborted), variables: [] };
  try {
    const result = await new Invocation(machine, script, options, false).finish();
    return { result, variables: machine.session.variables() };
  } finally {
    stopMachine(machine);
  }
}

function adapt(parts: Parts, adaptation: Adaptation, { env = {} }: ShellOptions): Pick<Machine, "kernel" | "session"> {
  const { network = parts.kernel.network, shownIds, pid, parentPid, bare, disabledBuiltins } = adaptation;
  const kernel = new NumberedKernel({ ...parts.kernel, network, user: { ...parts.kernel.user, shownIds } }, pid);
  const setup = { ...parts.session, bare, disabledBuiltins, ...(bare && { env: new Map(Object.entries(env)) }) };
  return { kernel, session: new LoneSession(kernel, setup, parentPid) };
}

/** Its first process has a given number. */
class NumberedKernel extends Kernel {
  #pid: number | undefined;

  constructor(options: KernelOptions, firstPid: number | undefined) {
    super(options);
    this.#pid = firstPid;
  }

  override nextPid(): number {
    return this.#pid === undefined ? super.nextPid() : this.#pid++;
  }
}

/** A session of one script. No later run could get the output of its jobs, so it lasts until they have ended. */
class LoneSession extends Session {
  readonly #parentPid: number | undefined;

  constructor(kernel: Kernel, setup: SessionSetup, parentPid: number | undefined) {
    super(kernel, setup);
    this.#parentPid = parentPid;
  }

  override start(run: Run, script: string | CompiledScript, options: ScriptOptions): Process {
    const process = super.start(run, script, { ...options, settle: (ending) => this.#outlastJobs(ending) });
    process.parentPid = this.#parentPid ?? process.parentPid;
    return process;
  }

  *#outlastJobs(process: Process): Task<void> {
    this.dispose();
    const next = (): Process | undefined => process.processes().find((other) => other !== process);
    for (let job = next(); job; job = next()) yield* process.wait(job);
  }
}
