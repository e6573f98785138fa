import { compileGlobPattern, compileString, type Expansion } from "@x/expand";
import { andThen, type Eventually, isLong, isTask, patiently, type Task, toTask } from "@x/kernel";
import type { Case, CaseClause, If } from "@x/parser";
import type { Glob } from "@x/pattern";
import type { Outcome, Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { announced } from "./announce.ts";
import { compileList, succeed, tested } from "./lists.ts";

interface Branch {
  readonly condition: Step;
  readonly body: Step;
  readonly otherwise: Step;
}

export function compileIf({ branches, otherwise }: If): Step {
  let step = otherwise ? compileList(otherwise) : succeed;
  for (const { condition, body } of branches.toReversed()) {
    const branch = { condition: compileList(condition), body: compileList(body), otherwise: step };
    step = (shell) => andThen(tested(shell, branch.condition), choose, shell, branch);
  }
  return step;
}

function choose(result: number, shell: ShellState, { body, otherwise }: Branch): Outcome {
  if (result < 0) return result;
  return result === 0 ? body(shell) : otherwise(shell);
}

interface Clause {
  readonly patterns: readonly Expansion<Glob>[];
  readonly body: Step;
  readonly terminator: CaseClause["terminator"];
}

export function compileCase(node: Case): Step {
  const subject = compileString(node.subject);
  const clauses = node.clauses.map(({ patterns, body, terminator }) => ({
    patterns: patterns.map((pattern) => compileGlobPattern(pattern)),
    body: compileList(body),
    terminator,
  }));
  const start = (text: string, shell: ShellState): Outcome => select(shell, clauses, text, 0, false);
  const step: Step = (shell) => andThen(subject(shell), start, shell);
  return announced(node, step, () => `case ${node.subject.text} in`);
}

/** Runs the first clause from `from` on that matches. `hasRun` tells whether an earlier one did, and set `$?`. */
function select(shell: ShellState, clauses: readonly Clause[], text: string, from: number, hasRun: boolean): Outcome {
  for (let index = from; index < clauses.length; index++) {
    const found = matchesAny(shell, clauses[index]!.patterns, text, 0);
    if (found === true) return runClause(shell, clauses, text, index);
    if (found !== false) return selectLater(shell, clauses, text, index, hasRun, found);
  }
  return hasRun ? shell.status : succeed(shell);
}

function* selectLater(
  shell: ShellState,
  clauses: readonly Clause[],
  text: string,
  index: number,
  hasRun: boolean,
  found: Task<boolean>,
): Task<number> {
  return yield* toTask(
    (yield* found) ? runClause(shell, clauses, text, index) : select(shell, clauses, text, index + 1, hasRun),
  );
}

function matchesAny(
  shell: ShellState,
  patterns: readonly Expansion<Glob>[],
  text: string,
  from: number,
): Eventually<boolean> {
  for (let index = from; index < patterns.length; index++) {
    const glob = patterns[index]!(shell);
    if (isTask(glob) || isLong(text)) return matchesLater(shell, patterns, text, index, glob);
    if (glob.matches(text, shell.budget)) return true;
  }
  return false;
}

function* matchesLater(
  shell: ShellState,
  patterns: readonly Expansion<Glob>[],
  text: string,
  index: number,
  glob: Eventually<Glob>,
): Task<boolean> {
  return (
    (yield* toTask(matchGlob(shell, yield* toTask(glob), text))) ||
    (yield* toTask(matchesAny(shell, patterns, text, index + 1)))
  );
}

export function matchGlob({ budget }: ShellState, glob: Glob, text: string): Eventually<boolean> {
  return isLong(text) ? patiently(budget, glob.matches.bind(glob), text, budget) : glob.matches(text, budget);
}

function runClause(shell: ShellState, clauses: readonly Clause[], text: string, index: number): Outcome {
  const { body, terminator } = clauses[index]!;
  if (terminator === ";;" || index === clauses.length - 1) return body(shell);
  return andThen(body(shell), (result) => {
    if (result < 0) return result;
    return terminator === ";&"
      ? runClause(shell, clauses, text, index + 1)
      : select(shell, clauses, text, index + 1, true);
  });
}
