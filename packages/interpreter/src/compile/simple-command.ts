import { andThen, start } from "@x/kernel";
import type { Assignment, Redirection, SimpleCommand, Word, WordPart } from "@x/parser";
import { dispatch } from "../run/dispatch.ts";
import { startSubshell, waitFor } from "../run/subshell.ts";
import { finish } from "../run/trap-handlers.ts";
import { traceWords } from "../run/xtrace.ts";
import { after, guarded, Jump, type Outcome, type Step, withValue } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import type { Scope } from "../variables/bindings.ts";
import { Flag } from "../variables/variable.ts";
import { announced } from "./announce.ts";
import { type Argv, compileWords, shownWords, withKeywordAssignments } from "./arguments.ts";
import { type Assign, compileAssignment, compileTemporaryAssignment, inOrder } from "./assignments.ts";
import { succeed } from "./lists.ts";
import { compileRedirections, redirectsInput, withInputRedirected } from "./redirections.ts";

/** Bash's order: words, then assignments, then the trace, then redirections, and then the command. */
export function compileSimpleCommand(node: SimpleCommand): Step {
  if (node.words.length === 0) return announced(node, compileWithoutName(node));
  const step = announced(node, compileWithName(node));
  return node.words.some(mayBeKeywordAssignment) ? underKeywordOption(node, step) : step;
}

function compileWithName(node: SimpleCommand): Step {
  const expand = compileWords(node.words);
  const invoke = node.assignments.length > 0 ? compileWithAssignments(node) : compileInvocation(node);
  let withoutName: Step | undefined;
  const run = (shell: ShellState, argv: Argv): Outcome => {
    if (argv.length > 0) return after(shell, invoke(shell, argv, node), finishWith, shownWords(argv)[argv.length - 1]!);
    withoutName ??= compileEffects(node);
    return after(shell, withoutName(shell), finish, undefined);
  };
  return (shell) => {
    shell.substitutionStatus = undefined;
    const argv = expand(shell);
    return Array.isArray(argv) ? run(shell, argv) : withValue(shell, argv, run, undefined);
  };
}

function compileWithoutName(node: SimpleCommand): Step {
  const run = compileEffects(node);
  return (shell) => {
    shell.substitutionStatus = undefined;
    return after(shell, run(shell), finish, undefined);
  };
}

function mayBeKeywordAssignment(word: Word | Assignment): boolean {
  return word.type === "Assignment" || word.text.includes("=");
}

/** Under `set -k`, arguments that look like assignments are. */
function underKeywordOption(node: SimpleCommand, step: Step): Step {
  let keywordStep: Step | undefined;
  return (shell) => {
    if (!shell.options.keyword) return step(shell);
    const changed = keywordStep ? undefined : withKeywordAssignments(node);
    keywordStep ??= changed ? compileSimpleCommand(changed) : step;
    return keywordStep(shell);
  };
}

function finishWith(shell: ShellState, result: number, lastArgument: string): Outcome {
  shell.lastArgument = lastArgument;
  return finish(shell, result);
}

/** With no command, assignments last, redirections are only tried, and the status is the last substitution's. */
function compileEffects({ assignments, redirections }: SimpleCommand): Step {
  const assign = inOrder(assignments.map(compileAssignment));
  const redirect = redirections.length > 0 ? compileRedirections(redirections) : undefined;
  // Bash tries these in a subshell, so whatever they assign is lost.
  const forks = redirections.some(namesDescriptor) || (redirectsInput(redirections) && redirections.some(mayAssign));
  const conclude: Step = (shell) => {
    shell.lastArgument = "";
    if (!redirect) return substitutionStatus(shell);
    if (!forks) return redirect(shell, substitutionStatus, () => 1);
    return apart(shell, (subshell) => redirect(subshell, succeed, () => 1, true));
  };
  return (shell) => {
    const pending = assign(shell);
    return pending ? withValue(shell, pending, conclude, undefined) : conclude(shell);
  };
}

function substitutionStatus(shell: ShellState): number {
  return shell.substitutionStatus ?? 0;
}

type Invoke = (shell: ShellState, argv: Argv, node: SimpleCommand) => Outcome;

function direct(shell: ShellState, argv: Argv, node: SimpleCommand): Outcome {
  return dispatch(shell, argv, argv.arrays, shell.lastCommand === node && !shell.traps.needsShell);
}

function traced(invoke: Invoke): Invoke {
  return (shell, argv, node) =>
    shell.options.xtrace ? traceAndInvoke(shell, argv, node, invoke) : invoke(shell, argv, node);
}

function traceAndInvoke(shell: ShellState, argv: Argv, node: SimpleCommand, invoke: Invoke): Outcome {
  return andThen(traceWords(shell, shownWords(argv)), () => invoke(shell, argv, node));
}

const tracedDirect = traced(direct);

function compileInvocation({ redirections }: SimpleCommand): Invoke {
  return redirections.length === 0 ? tracedDirect : traced(withRedirections(redirections));
}

function withRedirections(redirections: readonly Redirection[]): Invoke {
  const redirect = compileCommandRedirections(redirections);
  return (shell, argv, node) => {
    const body: Step = (inside) => {
      const outcome = direct(inside, argv, node);
      return keepsRedirections(argv) ? andThen(outcome, (result) => keepIfSucceeded(shell, result)) : outcome;
    };
    return redirect(shell, argv, body);
  };
}

function compileCommandRedirections(
  redirections: readonly Redirection[],
): (shell: ShellState, argv: Argv, body: Step) => Outcome {
  const redirect = compileRedirections(redirections);
  const assigns = redirections.some(mayAssign);
  const feeds = redirectsInput(redirections);
  return (shell, argv, body) => {
    const isFunction = shell.functions.get(argv[0]!) !== undefined;
    const isProgram = !isFunction && !shell.builtins.has(argv[0]!);
    const onFailure = isSpecialInPosixMode(shell, argv) ? exitFailing : () => 1;
    if (isFunction && feeds) return redirect(shell, withInputRedirected(body), onFailure);
    if (!isProgram) return redirect(shell, body, onFailure);
    if (!assigns) return start(redirect(shell, body, onFailure, true));
    // What a program's redirections assign, as in `cat >file$((n++))`, is lost with its process.
    return apart(shell, (subshell) => redirect(subshell, body, onFailure, true));
  };
}

function apart(shell: ShellState, step: Step): Outcome {
  const whole: Step = (subshell) => after(subshell, step(subshell), finishApart, undefined);
  return waitFor(shell, startSubshell(shell, whole));
}

/** The parent runs the `ERR` trap, once. */
function finishApart(subshell: ShellState, result: number): Outcome {
  subshell.testing++;
  return finish(subshell, result);
}

function namesDescriptor({ descriptor }: Redirection): boolean {
  return typeof descriptor === "string";
}

function mayAssign(redirection: Redirection): boolean {
  if (namesDescriptor(redirection)) return true;
  return (redirection.type === "HereDocument" ? redirection.body : redirection.target).parts.some(partMayAssign);
}

function partMayAssign(part: WordPart): boolean {
  if (part.type === "DoubleQuoted") return part.parts.some(partMayAssign);
  if (part.type === "ArithmeticExpansion") return /=|\+\+|--/.test(part.expression.text);
  return part.type === "Parameter" && part.operation?.kind === "Default" && part.operation.operator === "=";
}

/** `exec` or `command exec`, with no command after it. */
function keepsRedirections(argv: Argv): boolean {
  if (argv.length > 3 || !argv.includes("exec")) return false;
  return argv.filter((word, index) => word !== "--" && (index > 0 || word !== "command")).length === 1;
}

function keepIfSucceeded(shell: ShellState, result: number): number {
  shell.keepRedirections = result === 0 && !shell.functions.get("exec");
  return result;
}

function isSpecialInPosixMode(shell: ShellState, argv: Argv): boolean {
  return shell.options.posix && shell.builtins.get(argv[0]!)?.special === true;
}

function exitFailing(shell: ShellState): number {
  shell.status = 1;
  return Jump.exit;
}

function compileWithAssignments(node: SimpleCommand): Invoke {
  const temporary = inOrder(node.assignments.map(compileTemporaryAssignment));
  const run: Invoke = (shell, argv) => {
    if (isSpecialInPosixMode(shell, argv)) makeLasting(shell);
    return direct(shell, argv, node);
  };
  const tracedRun = traced(run);
  if (node.redirections.length === 0) return (shell, argv) => inScope(shell, argv, node, temporary, tracedRun);

  // The redirections do not see the assignments, so the scope is made twice: to expand them, and around the command.
  const redirect = compileCommandRedirections(node.redirections);
  return (shell, argv) => {
    let restore: Assign;
    const expanded = inScope(shell, argv, node, temporary, () => {
      restore = copyScope(shell);
      return traced(() => 0)(shell, argv, node);
    });
    const body: Step = (inside) =>
      andThen(inScope(inside, argv, node, restore, run), (result) =>
        keepsRedirections(argv) ? keepIfSucceeded(shell, result) : result,
      );
    return andThen(expanded, () => redirect(shell, argv, body));
  };
}

function inScope(shell: ShellState, argv: Argv, node: SimpleCommand, assign: Assign, invoke: Invoke): Outcome {
  shell.variables.pushScope(scopeFor(shell, argv[0]!));
  const step: Step = () => {
    const pending = assign(shell);
    return pending ? andThen(pending, () => invoke(shell, argv, node)) : invoke(shell, argv, node);
  };
  return guarded(shell, step, popScope, undefined);
}

function scopeFor(shell: ShellState, name: string): Scope["kind"] {
  if (shell.functions.get(name)) return "call";
  return name === "eval" || name === "source" || name === "." ? "text" : "temporary";
}

function popScope(shell: ShellState): void {
  shell.variables.popScope();
}

/** Gives an assignment that makes the innermost scope's variables again. */
function copyScope({ variables }: ShellState): Assign {
  const values = variables.bindings.innermostNames.map((name) => [name, variables.bindings.find(name)?.value] as const);
  return (shell) => {
    for (const [name, value] of values)
      shell.variables.replace(name, shell.variables.bindings.depth, value, Flag.exported);
  };
}

/** Moves the innermost scope's variables out to where plain assignments would have put them. */
function makeLasting({ variables }: ShellState): void {
  const { bindings } = variables;
  for (const name of bindings.innermostNames) {
    const value = bindings.remove(name, bindings.depth)?.value;
    variables.replace(name, bindings.find(name)?.depth ?? 0, value, Flag.exported);
  }
}
