import { compileAssignmentValue, compileFields } from "@x/expand";
import { andThen, type Eventually, isTask } from "@x/kernel";
import type { Assignment, SimpleCommand, Word } from "@x/parser";
import { dispatch } from "../run/dispatch.ts";
import { finish } from "../run/trap-handlers.ts";
import { traceLine, traceWords } from "../run/xtrace.ts";
import { after, guarded, Jump, type Outcome, type Step } from "../shell/outcome.ts";
import type { Shell } from "../shell/shell.ts";
import { type ArrayItem, compileArrayLiteral, isAssociative } from "../variables/assign.ts";
import { Flag } from "../variables/variable.ts";
import { announced } from "./announce.ts";
import {
  type Assign,
  arrayText,
  compileAssignment,
  compileTemporaryAssignment,
  inOrder,
  leftSide,
} from "./assignments.ts";
import { compileRedirections } from "./redirections.ts";

/** A command's expanded words. */
type Argv = string[] & { arrays?: Map<number, readonly ArrayItem[]> };

/** Bash's order: words, then assignments, then the trace, then redirections, and then the command. */
export function compileSimpleCommand(node: SimpleCommand): Step {
  const runWithoutName = compileWithoutName(node);
  if (node.words.length === 0) {
    return announced(node, (shell) => {
      shell.substitutionStatus = undefined;
      return after(shell, runWithoutName(shell), finish, undefined);
    });
  }
  const expand = compileWords(node.words);
  const invoke = compileInvocation(node);
  const run = (shell: Shell, argv: Argv): Outcome => {
    if (argv.length === 0) return after(shell, runWithoutName(shell), finish, undefined);
    return after(shell, invoke(shell, argv), finishWith, argv[argv.length - 1]!);
  };
  return announced(node, (shell) => {
    shell.substitutionStatus = undefined;
    const argv = expand(shell);
    return Array.isArray(argv) ? run(shell, argv) : andThen(argv, (ready) => run(shell, ready));
  });
}

function finishWith(shell: Shell, result: number, lastArgument: string): Outcome {
  shell.lastArgument = lastArgument;
  return finish(shell, result);
}

/** With no command, assignments last, redirections are only tried, and the status is the last substitution's. */
function compileWithoutName({ assignments, redirections }: SimpleCommand): Step {
  const assign = inOrder(assignments.map(compileAssignment));
  const redirect = redirections.length > 0 ? compileRedirections(redirections) : undefined;
  const conclude: Step = (shell) => {
    shell.lastArgument = "";
    return redirect ? redirect(shell, substitutionStatus, () => 1) : substitutionStatus(shell);
  };
  return (shell) => {
    const pending = assign(shell);
    return pending ? andThen(pending, () => conclude(shell)) : conclude(shell);
  };
}

function substitutionStatus(shell: Shell): number {
  return shell.substitutionStatus ?? 0;
}

type Invoke = (shell: Shell, argv: Argv) => Outcome;

function compileInvocation(node: SimpleCommand): Invoke {
  const direct: Invoke = (shell, argv) =>
    dispatch(shell, argv, argv.arrays, shell.lastCommand === node && !shell.traps.needsShell);
  if (node.assignments.length > 0) return compileWithAssignments(node, direct);
  const redirected = withRedirections(node, direct);
  return (shell, argv) =>
    shell.options.xtrace ? andThen(traceWords(shell, argv), () => redirected(shell, argv)) : redirected(shell, argv);
}

function withRedirections({ redirections }: SimpleCommand, invoke: Invoke): Invoke {
  if (redirections.length === 0) return invoke;
  const redirect = compileRedirections(redirections);
  return (shell, argv) => {
    const body: Step = () => {
      const outcome = invoke(shell, argv);
      return keepsRedirections(argv) ? andThen(outcome, (result) => keepIfSucceeded(shell, result)) : outcome;
    };
    return redirect(shell, body, () => (isSpecialInPosixMode(shell, argv) ? exitFailing(shell) : 1));
  };
}

/** `exec` or `command exec`, with no command after it. */
function keepsRedirections(argv: Argv): boolean {
  const words =
    argv.length <= 3 ? argv.filter((word, index) => word !== "--" && (index > 0 || word !== "command")) : argv;
  return words.length === 1 && words[0] === "exec";
}

function keepIfSucceeded(shell: Shell, result: number): number {
  shell.keepRedirections = result === 0 && !shell.functions.get("exec");
  return result;
}

function isSpecialInPosixMode(shell: Shell, argv: Argv): boolean {
  return shell.options.posix && shell.builtins.get(argv[0]!)?.special === true;
}

function exitFailing(shell: Shell): number {
  shell.status = 1;
  return Jump.exit;
}

function compileWithAssignments(node: SimpleCommand, direct: Invoke): Invoke {
  const temporary = inOrder(node.assignments.map(compileTemporaryAssignment));
  const inScope = (shell: Shell, assign: Assign, body: Step): Outcome => {
    shell.variables.pushScope("temporary");
    return guarded(shell, () => andThen(assign(shell), () => body(shell)), popScope, undefined);
  };
  const traced = (shell: Shell, argv: Argv, next: Step): Outcome =>
    shell.options.xtrace ? andThen(traceWords(shell, argv), () => next(shell)) : next(shell);
  const run: Invoke = (shell, argv) => {
    if (isSpecialInPosixMode(shell, argv)) makeLasting(shell);
    return direct(shell, argv);
  };
  if (node.redirections.length === 0)
    return (shell, argv) => inScope(shell, temporary, () => traced(shell, argv, () => run(shell, argv)));

  // The redirections do not see the assignments, so the scope is made twice: to expand them, and around the command.
  const redirect = compileRedirections(node.redirections);
  return (shell, argv) => {
    let restore: Assign;
    const expanded = inScope(shell, temporary, () => {
      restore = copyScope(shell);
      return traced(shell, argv, () => 0);
    });
    const body: Step = () =>
      andThen(
        inScope(shell, restore, () => run(shell, argv)),
        (result) => (keepsRedirections(argv) ? keepIfSucceeded(shell, result) : result),
      );
    return andThen(expanded, () => redirect(shell, body, () => 1));
  };
}

function popScope(shell: Shell): void {
  shell.variables.popScope();
}

/** Gives an assignment that makes the innermost scope's variables again. */
function copyScope({ variables }: Shell): Assign {
  const values = variables.bindings.innermostNames.map((name) => [name, variables.bindings.find(name)?.value] as const);
  return () => {
    for (const [name, value] of values) variables.replace(name, variables.bindings.depth, value, Flag.exported);
  };
}

/** Moves the innermost scope's variables out to where plain assignments would have put them. */
function makeLasting({ variables }: Shell): void {
  const { bindings } = variables;
  for (const name of bindings.innermostNames) {
    const value = bindings.remove(name, bindings.depth)?.value;
    variables.replace(name, bindings.find(name)?.depth ?? 0, value, Flag.exported);
  }
}

function compileWords(words: SimpleCommand["words"]): (shell: Shell) => Eventually<Argv> {
  if (words.every((word): word is Word => word.type === "Word")) return compileFields(words);
  const add = inOrderWith(
    words.map((word) => (word.type === "Word" ? compilePlainArgument(word) : compileDeclaration(word))),
  );
  return (shell) => add(shell, [], 0);
}

type AddArgument = (shell: Shell, argv: Argv) => Eventually<unknown>;

function inOrderWith(steps: readonly AddArgument[]): (shell: Shell, argv: Argv, from: number) => Eventually<Argv> {
  const add = (shell: Shell, argv: Argv, from: number): Eventually<Argv> => {
    for (let index = from; index < steps.length; index++) {
      const pending = steps[index]!(shell, argv);
      if (isTask(pending)) return andThen(pending, () => add(shell, argv, index + 1));
    }
    return argv;
  };
  return add;
}

function compilePlainArgument(word: Word): AddArgument {
  const expand = compileFields([word]);
  return (shell, argv) =>
    andThen(expand(shell), (fields) => {
      for (const field of fields) argv.push(field);
    });
}

/** An argument of `declare` and its kin that is written as an assignment is expanded as one, without splitting. */
function compileDeclaration(node: Assignment): AddArgument {
  const prefix = leftSide(node);
  const { name, value } = node;
  if (value.type === "Word") {
    const expand = compileAssignmentValue(value);
    return (shell, argv) => andThen(expand(shell), (text) => argv.push(prefix + text));
  }
  const expand = compileArrayLiteral(value);
  return (shell, argv) => {
    const options = argv.filter((word) => word.startsWith("-")).join("");
    const associative = options.includes("A") || (!options.includes("a") && isAssociative(shell, name));
    const tracing = shell.options.xtrace ? traceLine(shell, prefix + arrayText(value)) : undefined;
    return andThen(
      andThen(tracing, () => expand(shell, associative)),
      (items) => {
        argv.arrays ??= new Map();
        argv.arrays.set(argv.length - 1, items);
        argv.push(prefix);
      },
    );
  };
}
