import { compileFields, type Expansion, ExpansionError } from "@x/expand";
import { andThen, type Task, turn } from "@x/kernel";
import {
  type ArithmeticCommand,
  type ArithmeticFor,
  type ArithmeticText,
  type For,
  isName,
  type Select,
  type While,
} from "@x/parser";
import { finish } from "../run/trap-handlers.ts";
import { Jump, type Outcome, type Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { Flag } from "../variables/variable.ts";
import { announced } from "./announce.ts";
import { arithmeticFailed, compileArithmeticTest } from "./arithmetic.ts";
import { compileList, tested } from "./lists.ts";

/** Readies a round of a loop. Gives 0 to run the body, `loopEnds`, `loopFails`, or a jump. */
export type Advance = Step;
export const loopEnds = 1;
export const loopFails = 2;

/** The one loop under `while`, `until`, `for` and `select`. */
export function* runLoop(shell: ShellState, advance: Advance, body: Step): Task<number> {
  const { budget } = shell;
  let status = 0;
  let rounds = 0;
  shell.loopDepth++;
  try {
    while (true) {
      if (budget.iterate()) yield turn;
      let outcome = advance(shell);
      let result = typeof outcome === "number" ? outcome : yield* outcome;
      if (result > 0) {
        shell.status = result === loopEnds ? status : 1;
        return shell.status;
      }
      if (++rounds > budget.limits.maxShellRounds) budget.exceed("maxShellRounds");
      if (result === 0) {
        outcome = body(shell);
        result = typeof outcome === "number" ? outcome : yield* outcome;
      }
      status = shell.status;
      if (result >= 0) continue;
      if ((result !== Jump.break && result !== Jump.continue) || --shell.loopsToLeave > 0) return result;
      if (result === Jump.break) return status;
    }
  } finally {
    shell.loopDepth--;
  }
}

export function compileWhile({ keyword, condition, body }: While): Step {
  const test = compileList(condition);
  const step = compileList(body);
  const decide = (result: number, shell: ShellState): number => {
    // To bash, a `continue` in the condition is also a command that succeeded.
    if (keyword === "until" && result === Jump.continue && shell.loopsToLeave === 1) return loopEnds;
    return result < 0 ? result : (result === 0) === (keyword === "while") ? 0 : loopEnds;
  };
  const advance: Advance = (shell) => andThen(tested(shell, test), decide, shell);
  return (shell) => runLoop(shell, advance, step);
}

/** Expands the words of a `for` or a `select`, and hands them to the loop. */
export function compileWordLoop(
  node: For | Select,
  loop: (values: readonly string[], shell: ShellState) => Task<number>,
): Step {
  const words: Expansion<readonly string[]> = node.words ? compileFields(node.words) : (context) => context.positional;
  const site = { line: node.line, node };
  return (shell) => {
    shell.process.site = site;
    if (!isName(node.name)) return rejectName(shell, node.name);
    return andThen(words(shell), loop, shell);
  };
}

function rejectName(shell: ShellState, name: string): Outcome {
  shell.warn(`\`${name}': not a valid identifier`);
  if (!shell.options.posix || shell.interactive) return finish(1, shell);
  shell.status = 2;
  return Jump.exit;
}

export function loopHeading({ type, name, words }: For | Select): string {
  return `${type.toLowerCase()} ${name} in ${words?.map(({ text }) => text).join(" ") ?? '"$@"'}`;
}

/** What comes before each round of a `for`. */
export function announceRound(node: For): Step {
  return announced(
    node,
    () => 0,
    () => loopHeading(node),
  );
}

export function compileFor(node: For): Step {
  const body = compileList(node.body);
  const announce = announceRound(node);
  return compileWordLoop(node, (values, shell) => {
    let index = 0;
    const assign = (result: number): number =>
      result < 0 ? result : setLoopVariable(shell, node.name, values[index++]!);
    return runLoop(shell, () => (index < values.length ? andThen(announce(shell), assign) : loopEnds), body);
  });
}

/** A `for` over a nameref points it at each name in turn, where a `select` assigns through it. */
export function setLoopVariable(shell: ShellState, name: string, value: string, repoints = true): number {
  const variable = shell.variables.bindings.find(name);
  try {
    if (repoints && variable && variable.flags & Flag.nameref) shell.variables.replace(name, variable.depth, value);
    else shell.variables.set(name, value);
    return 0;
  } catch (error) {
    if (!(error instanceof ExpansionError) || error.aborts === "input" || shell.options.posix) throw error;
    return shell.fail(error.message, loopFails);
  }
}

/** One of the three parts of `for ((…))`. An empty one is true. */
export function compileLoopArithmetic(node: ArithmeticCommand): Step {
  return announced(node, node.expression.text.trim() === "" ? () => 0 : compileArithmeticTest(node.expression));
}

export function compileArithmeticFor(node: ArithmeticFor): Step {
  const { line, start, end } = node;
  const part = (expression: ArithmeticText): Step =>
    compileLoopArithmetic({ type: "ArithmeticCommand", expression, line, start, end, redirections: [] });
  const [initial, condition, increment] = [part(node.initial), part(node.condition), part(node.step)];
  const body = compileList(node.body);
  return (shell) => {
    let change = initial;
    const test = (result: number): Outcome => {
      change = increment;
      return result < 0 || result === arithmeticFailed ? result : condition(shell);
    };
    return runLoop(shell, () => andThen(change(shell), test), body);
  };
}
