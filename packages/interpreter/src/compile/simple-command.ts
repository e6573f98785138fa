import { andThen, type Eventually, start, type Task, toTask } from "@x/kernel";
import type { SimpleCommand } from "@x/parser";
import { dispatch } from "../run/dispatch.ts";
import { startSubshell, waitFor } from "../run/subshell.ts";
import { finish } from "../run/trap-handlers.ts";
import { traceWords } from "../run/xtrace.ts";
import { Jump, type Outcome, type Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { Flag, type Value } from "../variables/variable.ts";
import { announced } from "./announce.ts";
import { type Argv, compileWords, shownWords } from "./arguments.ts";
import { type Assign, compileAssignment, compileTemporaryAssignment, inOrder } from "./assignments.ts";
import { succeed } from "./lists.ts";
import { compileRedirections, type Redirections, runRedirected, withInputRedirected } from "./redirections.ts";

/** The parts of a simple command, ready to run. */
interface Parts {
  readonly node: SimpleCommand;
  readonly expandWords: ((shell: ShellState) => Eventually<Argv>) | undefined;
  readonly assignForCommand: Assign | undefined;
  /** The same assignments, for when the words give no command. */
  assignForGood: Assign | undefined;
  readonly redirections: Redirections | undefined;
}

export function compileSimpleCommand(node: SimpleCommand): Step {
  const { words, assignments, redirections } = node;
  const hasWords = words.length > 0;
  const parts: Parts = {
    node,
    expandWords: hasWords ? compileWords(words) : undefined,
    assignForCommand:
      hasWords && assignments.length > 0 ? inOrder(assignments.map(compileTemporaryAssignment)) : undefined,
    assignForGood: undefined,
    redirections: redirections.length > 0 ? compileRedirections(redirections) : undefined,
  };
  return announced(node, (shell) => {
    shell.substitutionStatus = undefined;
    return parts.expandWords ? andThen(parts.expandWords(shell), run, shell, parts) : runWithoutName(shell, parts);
  });
}

/** A command's life once its words are expanded. Most have nothing to prepare, and so need no generator. */
function run(argv: Argv, shell: ShellState, parts: Parts): Outcome {
  if (argv.length === 0) return runWithoutName(shell, parts);
  const isBare = !parts.assignForCommand && !parts.redirections && !shell.options.xtrace;
  const outcome = isBare ? invoke(shell, parts, argv) : start(prepareAndInvoke(shell, parts, argv));
  return andThen(outcome, conclude, shell, shownWords(argv)[argv.length - 1]!);
}

/** Bash's order: the assignments, the trace, the redirections, and then the command. */
function* prepareAndInvoke(shell: ShellState, parts: Parts, argv: Argv): Task<number> {
  const { assignForCommand, redirections } = parts;
  const { variables } = shell;
  let assigned: Assigned | undefined;
  if (assignForCommand) openScope(shell, argv);
  try {
    const assigning = assignForCommand?.(shell);
    if (assigning) yield* assigning;
    if (shell.options.xtrace) yield* traceWords(shell, shownWords(argv));
    if (!redirections) {
      const outcome = invoke(shell, parts, argv);
      return typeof outcome === "number" ? outcome : yield* outcome;
    }
    // The redirections do not see the assignments, which are therefore put aside until the command starts.
    if (assignForCommand)
      assigned = variables.bindings.innermostNames.map((name) => [name, variables.bindings.find(name)?.value]);
  } finally {
    if (assignForCommand) variables.popScope();
  }

  const body: Step = (inside) => invokeRedirected(inside, parts, argv, assigned);
  const onFailure = isSpecialInPosixMode(shell, argv) ? exitFailing : fail;
  if (shell.functions.get(argv[0]!))
    return yield* runRedirected(
      shell,
      redirections,
      redirections.feedInput ? withInputRedirected(body) : body,
      onFailure,
    );
  if (shell.builtins.has(argv[0]!)) return yield* runRedirected(shell, redirections, body, onFailure);
  // A program's redirections are made in its own process, so what they assign, as in `cat >file$((n++))`, is lost.
  const inProcess: Step = (inside) => runRedirected(inside, redirections, body, onFailure, true);
  return yield* redirections.mayAssign ? apart(shell, inProcess) : toTask(inProcess(shell));
}

type Assigned = readonly (readonly [name: string, value: Value | undefined])[];

function* invokeRedirected(shell: ShellState, parts: Parts, argv: Argv, assigned: Assigned | undefined): Task<number> {
  const { variables } = shell;
  if (assigned) openScope(shell, argv);
  try {
    if (assigned)
      for (const [name, value] of assigned) variables.replace(name, variables.bindings.depth, value, Flag.exported);
    const result = yield* toTask(invoke(shell, parts, argv));
    if (isBareExec(argv)) shell.keepRedirections = result === 0 && !shell.functions.get("exec");
    return result;
  } finally {
    if (assigned) variables.popScope();
  }
}

function invoke(shell: ShellState, { node, assignForCommand }: Parts, argv: Argv): Outcome {
  if (assignForCommand && isSpecialInPosixMode(shell, argv)) keepAssignments(shell);
  return dispatch(shell, argv, argv.arrays, shell.lastCommand === node && !shell.traps.needsShell);
}

function conclude(result: number, shell: ShellState, lastArgument: string): Outcome {
  shell.lastArgument = lastArgument;
  return finish(result, shell);
}

/** With no command, assignments last, redirections are only tried, and the status is the last substitution's. */
function runWithoutName(shell: ShellState, parts: Parts): Outcome {
  parts.assignForGood ??= inOrder(parts.node.assignments.map(compileAssignment));
  return andThen(parts.assignForGood(shell), tryRedirections, shell, parts);
}

function tryRedirections(_: unknown, shell: ShellState, { redirections }: Parts): Outcome {
  shell.lastArgument = "";
  if (!redirections) return finish(substitutionStatus(shell), shell);
  // Bash tries these in a subshell, so whatever they assign is lost.
  const forks = redirections.nameDescriptor || (redirections.feedInput && redirections.mayAssign);
  const outcome = forks
    ? apart(shell, (subshell) => runRedirected(subshell, redirections, succeed, fail, true))
    : runRedirected(shell, redirections, substitutionStatus, fail);
  return andThen(outcome, finish, shell);
}

function substitutionStatus(shell: ShellState): number {
  return shell.substitutionStatus ?? 0;
}

/** Opens the scope for the assignments before a command. */
function openScope({ variables, functions }: ShellState, argv: Argv): void {
  const name = argv[0]!;
  const runsText = name === "eval" || name === "source" || name === ".";
  variables.pushScope(functions.get(name) ? "call" : runsText ? "text" : "temporary");
}

/** Moves the innermost scope's variables out to where plain assignments would have put them. */
function keepAssignments({ variables }: ShellState): void {
  const { bindings } = variables;
  for (const name of bindings.innermostNames) {
    const value = bindings.remove(name, bindings.depth)?.value;
    variables.replace(name, bindings.find(name)?.depth ?? 0, value, Flag.exported);
  }
}

/** Runs a step in a subshell, and leaves the `ERR` trap to the parent. */
function apart(shell: ShellState, step: Step): Task<number> {
  const whole: Step = (subshell) =>
    andThen(step(subshell), (result) => {
      subshell.testing++;
      return finish(result, subshell);
    });
  return waitFor(shell, startSubshell(shell, whole).process);
}

/** `exec` or `command exec`, with no command after it. */
function isBareExec(argv: Argv): boolean {
  if (argv.length > 3 || !argv.includes("exec")) return false;
  return argv.filter((word, index) => word !== "--" && (index > 0 || word !== "command")).length === 1;
}

function isSpecialInPosixMode(shell: ShellState, argv: Argv): boolean {
  return shell.options.posix && shell.builtins.get(argv[0]!)?.special === true;
}

function fail(): number {
  return 1;
}

function exitFailing(shell: ShellState): number {
  shell.status = 1;
  return Jump.exit;
}
