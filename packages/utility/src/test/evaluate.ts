import { type Eventually, isTask, type Process, type Task, toTask } from "@x/kernel";
import { compareWords, type TestDialect } from "./comparisons.ts";
import { Expression, type Question } from "./expression.ts";
import { compareFiles, isFileOperator, testFile } from "./files.ts";

export interface TestContext {
  readonly process: Process;
  readonly dialect: TestDialect;
  /** Whether the command was `[`, whose `]` the caller has removed. */
  readonly bracketed?: boolean;
  /** Answers bash's `-o`, `-v` and `-R`. */
  testShell?(operator: string, operand: string): Eventually<boolean>;
}

/** Evaluates the arguments of `test`, and throws a `Failure` with status 2 for bad ones. It waits only for files. */
export function evaluateTest(args: readonly string[], context: TestContext): Eventually<boolean> {
  if (args.length === 3) {
    const value = compareWords(args[0]!, args[1]!, args[2]!, context.dialect);
    if (value !== undefined) return value;
  } else if (args.length === 2) {
    const operator = args[0]!;
    if (operator === "-n") return args[1] !== "";
    if (operator === "-z") return args[1] === "";
    if (context.dialect === "bash" && isFileOperator(operator)) return testFile(context.process, operator, args[1]!);
  }
  return evaluateExpression(args, context);
}

/** An expression asks the same questions whatever the answers, so one pass gathers them and a second uses them. */
function evaluateExpression(args: readonly string[], context: TestContext): Eventually<boolean> {
  const { dialect, bracketed = false, process } = context;
  const settings = { dialect, bracketed, budget: process.budget };
  const questions: Question[] = [];
  const value = new Expression(args, settings, (question) => questions.push(question) > 0).evaluate();
  if (questions.length === 0) return value;

  const answers: boolean[] = [];
  const conclude = (): boolean => {
    let next = 0;
    return new Expression(args, settings, () => answers[next++]!).evaluate();
  };
  for (const question of questions) {
    const reply = answer(question, context);
    if (isTask(reply)) return answerRest(reply, questions, answers, context, conclude);
    answers.push(reply);
  }
  return conclude();
}

function* answerRest(
  pending: Task<boolean>,
  questions: readonly Question[],
  answers: boolean[],
  context: TestContext,
  conclude: () => boolean,
): Task<boolean> {
  answers.push(yield* pending);
  for (const question of questions.slice(answers.length)) answers.push(yield* toTask(answer(question, context)));
  return conclude();
}

function answer({ operator, operand, other }: Question, context: TestContext): Eventually<boolean> {
  if (other !== undefined) return compareFiles(context.process, operator, operand, other);
  if (isFileOperator(operator)) return testFile(context.process, operator, operand);
  return context.testShell?.(operator, operand) ?? false;
}
