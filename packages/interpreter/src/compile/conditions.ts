import {
  ArithmeticError,
  compileGlobPattern,
  compileRegexSource,
  compileString,
  type Expansion,
  evaluateArithmetic,
  type Integer,
} from "@x/expand";
import { abridge, andThen, compareText, type Eventually, patiently, type Task, toTask } from "@x/kernel";
import type { BinaryTest, Condition, ConditionalCommand, UnaryTest } from "@x/parser";
import { compileRegex, type Glob, PatternError, type Regex } from "@x/pattern";
import { compareFiles, testFile } from "@x/utility";
import { finish } from "../run/trap-handlers.ts";
import { traceLine } from "../run/xtrace.ts";
import { isOptionSet } from "../shell/options.ts";
import { type Outcome, type Step, statusOf } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { IndexedArray } from "../variables/arrays.ts";
import { isReferenceSet } from "../variables/assign.ts";
import { isArray } from "../variables/variable.ts";
import { announced } from "./announce.ts";
import { matchGlob } from "./branches.ts";

/** `[[ … ]]`. Each part of it is a step that gives 0 for true, 1 for false, or 2 for a bad regular expression. */
export function compileConditional(node: ConditionalCommand): Step {
  const test = compileCondition(node.condition, false);
  return announced(node, (shell) => andThen(test(shell), finish, shell));
}

function compileCondition(node: Condition, negated: boolean): Step {
  switch (node.type) {
    case "GroupedTest":
      return compileCondition(node.operand, false);
    case "NegatedTest": {
      const operand = compileCondition(node.operand, true);
      return (shell) => andThen(operand(shell), negate);
    }
    case "LogicalTest": {
      const left = compileCondition(node.left, false);
      const right = compileCondition(node.right, false);
      const decide = (result: number, shell: ShellState): Outcome =>
        (result === 0) === (node.operator === "&&") ? right(shell) : result;
      return (shell) => andThen(left(shell), decide, shell);
    }
    case "UnaryTest":
      return compileUnary(node, negated ? "! " : "");
    case "BinaryTest":
      return compileBinary(node, negated ? "! " : "");
  }
}

const negate = (result: number): number => Number(result === 0);
const statusUnless = (holds: boolean): number => statusOf(!holds);
const shown = (text: string): string => abridge(text) || "''";

function compileUnary({ operator, operand }: UnaryTest, prefix: string): Step {
  const expand = compileString(operand);
  const test = operator === "-v" && /^"?\w+\[/.test(operand.text) ? isElementSet : unaryTest(operator);
  const decide = (text: string, shell: ShellState): Outcome => andThen(test(shell, text), statusOf);
  const traceAndDecide = (text: string, shell: ShellState): Outcome =>
    andThen(traceLine(shell, `[[ ${prefix}${operator} ${shown(text)} ]]`), () => decide(text, shell));
  return (shell) => andThen(expand(shell), shell.options.xtrace ? traceAndDecide : decide, shell);
}

/** The key in `[[ -v map[$key] ]]` has had its one expansion, whatever is in it. */
function isElementSet(shell: ShellState, text: string): Eventually<boolean> {
  const [, name = "", key = ""] = /^(\w+)\[(.*)\]$/s.exec(text) ?? [];
  const value = shell.variables.get(name);
  return isArray(value) && value.associative ? value.get(key) !== undefined : isReferenceSet(shell, text);
}

function unaryTest(operator: string): (shell: ShellState, text: string) => Eventually<boolean> {
  if (operator === "-n") return (_, text) => text !== "";
  if (operator === "-z") return (_, text) => text === "";
  if (operator === "-v") return isReferenceSet;
  if (operator === "-o") return (shell, name) => isOptionSet(shell.options, name);
  if (operator === "-R") return (shell, name) => shell.referent(name) !== undefined;
  if (operator === "-t") return () => false;
  return (shell, path) => testFile(shell.process, operator, path);
}

const comparisons: ReadonlyMap<string, (left: Integer, right: Integer) => boolean> = new Map([
  ["-eq", (left, right) => left === right],
  ["-ne", (left, right) => left !== right],
  ["-lt", (left, right) => left < right],
  ["-le", (left, right) => left <= right],
  ["-gt", (left, right) => left > right],
  ["-ge", (left, right) => left >= right],
]);

function compileBinary(node: BinaryTest, prefix: string): Step {
  const { operator, right } = node;
  const bind = <T extends string | Glob>(
    expand: Expansion<T>,
    test: (shell: ShellState, left: string, right: T) => Outcome,
  ): Step => bindOperands(node, prefix, expand, test);
  if (operator === "=~") {
    const [quoted, plain] = [bind(compileRegexSource(right), matchRegex), bind(compileString(right), matchRegex)];
    return (shell) => (shell.compatibility > 31 ? quoted : plain)(shell);
  }
  if (operator === "=" || operator === "==" || operator === "!=") {
    const wanted = operator !== "!=";
    return bind(compileGlobPattern(right, { extglob: true }), (shell, text, glob) =>
      andThen(matchGlob(shell, glob, text), wanted ? statusOf : statusUnless),
    );
  }
  const text = compileString(right);
  if (operator === "<") return bind(text, (_, a, b) => statusOf(compareText(a, b) < 0));
  if (operator === ">") return bind(text, (_, a, b) => statusOf(compareText(a, b) > 0));
  const compare = comparisons.get(operator);
  if (compare) return bind(text, (shell, a, b) => compareNumbers(shell, a, b, compare));
  return bind(text, (shell, a, b) => andThen(compareFiles(shell.process, operator, a, b), statusOf));
}

function bindOperands<T extends string | Glob>(
  node: BinaryTest,
  prefix: string,
  expandRight: Expansion<T>,
  test: (shell: ShellState, left: string, right: T) => Outcome,
): Step {
  const expandLeft = compileString(node.left);
  const decide = (right: T, shell: ShellState, left: string): Outcome => test(shell, left, right);
  const traceAndDecide = (right: T, shell: ShellState, left: string): Outcome => {
    const source = typeof right === "string" ? right : right.source;
    const line = `[[ ${prefix}${shown(left)} ${node.operator} ${shown(source)} ]]`;
    return andThen(traceLine(shell, line), () => test(shell, left, right));
  };
  const withLeft = (left: string, shell: ShellState): Outcome =>
    andThen(expandRight(shell), shell.options.xtrace ? traceAndDecide : decide, shell, left);
  return (shell) => andThen(expandLeft(shell), withLeft, shell);
}

const plainNumber = /^(?:0|-?[1-9]\d{0,14})$/;

function compareNumbers(
  shell: ShellState,
  left: string,
  right: string,
  compare: (a: Integer, b: Integer) => boolean,
): Outcome {
  if (plainNumber.test(left) && plainNumber.test(right)) return statusOf(compare(Number(left), Number(right)));
  return compareExpressions(shell, left, right, compare);
}

function* compareExpressions(
  shell: ShellState,
  left: string,
  right: string,
  compare: (a: Integer, b: Integer) => boolean,
): Task<number> {
  try {
    return statusOf(
      compare(yield* toTask(evaluateArithmetic(left, shell)), yield* toTask(evaluateArithmetic(right, shell))),
    );
  } catch (error) {
    if (!(error instanceof ArithmeticError)) throw error;
    return shell.fail(`[[: ${error.message}`);
  }
}

function matchRegex(shell: ShellState, text: string, source: string): Outcome {
  let regex: Regex;
  try {
    regex = compileRegex(source, { dialect: "extended", ignoreCase: shell.options.nocasematch, dotAll: true });
  } catch (error) {
    if (error instanceof PatternError) return 2;
    throw error;
  }
  const findGroups = (): string[] => {
    const match = regex.exec(text, 0, shell.budget);
    return match ? Array.from({ length: regex.groupCount + 1 }, (_, group) => match.group(group) ?? "") : [];
  };
  return andThen(patiently(shell.budget, findGroups), storeGroups, shell);
}

function storeGroups(groups: string[], shell: ShellState): number {
  shell.variables.replace("BASH_REMATCH", 0, new IndexedArray(groups));
  return statusOf(groups.length > 0);
}
