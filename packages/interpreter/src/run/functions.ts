import { ExpansionError } from "@x/expand";
import { call, type Task, toTask, turn } from "@x/kernel";
import type { FunctionDefinition } from "@x/parser";
import { setOptionNames } from "../shell/options.ts";
import { guarded, type Outcome, type Step } from "../shell/outcome.ts";
import type { Frame, ShellFunction, ShellState } from "../shell/state.ts";
import type { TrapName } from "../shell/traps.ts";
import { reportFailure } from "./subshell.ts";
import { fireDebugTrap, returned } from "./trap-handlers.ts";

/** Calls nest on the engine's stack this deep at most, and then go on from the scheduler's. */
const callsPerStack = 16;

export function defineFunction(shell: ShellState, definition: FunctionDefinition, body: Step, source: string): number {
  const old = shell.functions.get(definition.name);
  if (old?.readonly) return shell.fail(`${definition.name}: readonly function`);
  if (!old) shell.process.hold(1024 + 64 * (definition.end - definition.start));
  const exported = shell.options.allexport || (old?.exported ?? false);
  shell.functions.set(definition.name, {
    definition,
    body,
    source,
    exported,
    readonly: false,
    traced: old?.traced ?? false,
  });
  if (exported) shell.variables.forgetEnvironment();
  return 0;
}

/** A function, and what calling it has displaced. */
interface Call {
  readonly callee: ShellFunction;
  readonly frame: Frame | undefined;
  readonly positional: readonly string[];
  readonly loopDepth: number;
  readonly getoptsOffset: number;
  readonly site: ShellState["process"]["site"];
  readonly traps: readonly (readonly [TrapName, string])[] | undefined;
}

export function callFunction(shell: ShellState, callee: ShellFunction, args: readonly string[]): Outcome {
  const turnIsDue = shell.budget.tick();
  if (turnIsDue || shell.callDepth % callsPerStack === 0) return callOnFreshStack(shell, callee, args, turnIsDue);
  return enter(shell, callee, args);
}

function* callOnFreshStack(
  shell: ShellState,
  callee: ShellFunction,
  args: readonly string[],
  turnIsDue: boolean,
): Task<number> {
  if (turnIsDue) yield turn;
  return yield* call(enterLater(shell, callee, args));
}

function* enterLater(shell: ShellState, callee: ShellFunction, args: readonly string[]): Task<number> {
  const outcome = enter(shell, callee, args);
  return typeof outcome === "number" ? outcome : yield* outcome;
}

function enter(shell: ShellState, callee: ShellFunction, args: readonly string[]): Outcome {
  const { name } = callee.definition;
  const { frame, positional, loopDepth, getoptsOffset } = shell;
  const ceiling = Number(shell.variables.get("FUNCNEST") ?? 0);
  if (ceiling > 0 && shell.functionDepth >= ceiling) {
    throw new ExpansionError(`${name}: maximum function nesting level exceeded (${ceiling})`);
  }
  if (shell.callDepth >= shell.budget.limits.maxCallDepth) shell.budget.exceed("maxCallDepth");
  const traps = shell.traps.actions.size > 0 ? hideTraps(shell, callee) : undefined;
  const caller: Call = { callee, frame, positional, loopDepth, getoptsOffset, site: shell.process.site, traps };
  shell.frame = {
    name,
    source: callee.source,
    callLine: shell.line,
    args,
    debugged: shell.options.extdebug,
    caller: frame,
  };
  shell.positional = args;
  if (shell.compatibility > 43) shell.loopDepth = 0;
  shell.callDepth++;
  shell.functionDepth++;
  shell.variables.pushScope("function");
  return guarded(shell, runBody, leave, caller);
}

/** An expansion that fails is reported here, while the function's file and line are still the current ones. */
function runBody(shell: ShellState, { callee }: Call): Outcome {
  const { testing } = shell;
  try {
    const outcome = shell.traps.debugging ? runDebugged(shell, callee) : callee.body(shell);
    return typeof outcome === "number" ? returned(shell, outcome) : finishBody(shell, outcome, testing);
  } catch (error) {
    shell.testing = testing;
    return reportFailure(shell, error);
  }
}

function* finishBody(shell: ShellState, body: Task<number>, testing: number): Task<number> {
  try {
    const outcome = returned(shell, yield* body);
    return typeof outcome === "number" ? outcome : yield* outcome;
  } catch (error) {
    shell.testing = testing;
    return reportFailure(shell, error);
  }
}

function* runDebugged(shell: ShellState, { definition, body }: ShellFunction): Task<number> {
  shell.process.site = { line: definition.body.line, node: shell.process.site?.node };
  const verdict = yield* toTask(fireDebugTrap(shell));
  return verdict === 0 ? yield* toTask(body(shell)) : verdict;
}

/** A function sees its caller's `DEBUG`, `RETURN` and `ERR` traps only if an option says so. */
function hideTraps(shell: ShellState, callee: ShellFunction): [TrapName, string][] {
  const hidden: [TrapName, string][] = [];
  for (const name of ["DEBUG", "RETURN", "ERR"] as const) {
    const action = shell.traps.actions.get(name);
    if (action === undefined || (name === "ERR" ? shell.options.errtrace : shell.options.functrace || callee.traced))
      continue;
    hidden.push([name, action]);
    shell.traps.set(name, undefined);
  }
  return hidden;
}

function leave(shell: ShellState, caller: Call): void {
  if (shell.localOptions?.depth === shell.functionDepth) {
    const { options, outer } = shell.localOptions;
    for (const name of setOptionNames) if (shell.options[name] !== options[name]) shell.setOption(name, options[name]);
    shell.localOptions = outer;
  }
  shell.functionDepth--;
  shell.callDepth--;
  shell.frame = caller.frame;
  shell.positional = caller.positional;
  shell.loopDepth = caller.loopDepth;
  shell.process.site = caller.site;
  // A function with its own `OPTIND` leaves its caller's place in a cluster of options alone.
  const hadOwnIndex = caller.getoptsOffset > 0 && shell.variables.bindings.innermostNames.includes("OPTIND");
  shell.variables.popScope();
  if (hadOwnIndex) shell.getoptsOffset = caller.getoptsOffset;
  if (!caller.traps) return;
  for (const [name, action] of caller.traps) if (!shell.traps.actions.has(name)) shell.traps.set(name, action);
}
