import { andThen, type Stream, type Task, toTask } from "@x/kernel";
import type { Pipeline } from "@x/parser";
import { reportKilled } from "../run/job-reports.ts";
import { statusOfChild } from "../run/subshell.ts";
import { runTimed } from "../run/time.ts";
import { finishPipeline, fireDebugTrap } from "../run/trap-handlers.ts";
import { pipelineStatus } from "../shell/jobs.ts";
import { guarded, type Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { succeed, tested } from "./lists.ts";
import { compileStages, findPrograms, type Stage, startStages } from "./stages.ts";
import { compileStatement } from "./statements.ts";

export function compilePipeline(node: Pipeline): Step {
  const only = node.commands.length === 1 ? node.commands[0] : undefined;
  if (node.timed && !node.negated && only?.type === "Subshell" && only.redirections.length > 0) {
    // Bash times `( … )` from inside, so the report obeys its redirections.
    const inner: Pipeline = { ...node, commands: [{ ...only, type: "Group", redirections: [] }] };
    return compileStatement({ ...only, body: [inner] });
  }
  const stages = compileStages(node);
  const plain: Step = stages.length > 1 ? (shell) => runPipeline(shell, node, stages) : (stages[0]?.step ?? succeed);
  const step: Step = node.negated ? compileNegation(node, plain) : plain;
  const { timed } = node;
  return timed ? (shell) => runTimed(shell, step, timed) : step;
}

const commandsWithOwnStatus = new Set(["SimpleCommand", "Subshell", "ArithmeticCommand", "ConditionalCommand"]);

/** `!` shields all that it runs only if `errexit` is already on. Otherwise it shields just the command's own status. */
function compileNegation({ commands }: Pipeline, plain: Step): Step {
  const hasOwnStatus = commands.length > 1 || commands.some(({ type }) => commandsWithOwnStatus.has(type));
  const run: Step = (shell) => {
    if (shell.options.errexit) return tested(shell, plain);
    if (!hasOwnStatus) return plain(shell);
    const before = shell.negatedAt;
    shell.negatedAt = shell.callDepth;
    return guarded(shell, plain, endNegation, before);
  };
  return (shell) => andThen(run(shell), invert, shell);
}

function endNegation(shell: ShellState, before: number): void {
  shell.negatedAt = before;
}

function invert(result: number, shell: ShellState): number {
  if (result < 0) return result;
  shell.status = Number(result === 0);
  return shell.status;
}

function* runPipeline(shell: ShellState, pipeline: Pipeline, stages: readonly Stage[]): Task<number> {
  const inShell = shell.options.lastpipe && !shell.options.monitor;
  const forked = inShell ? stages.length - 1 : stages.length;
  for (let index = 0; index < forked; index++) {
    const { node } = stages[index]!;
    if (node.type !== "SimpleCommand") continue;
    shell.process.site = { line: node.line, node };
    shell.command = node;
    const verdict = shell.traps.debugging ? yield* toTask(fireDebugTrap(shell)) : 0;
    if (verdict < 0) return verdict;
  }
  const programs = yield* findPrograms(shell, stages, forked);
  const { processes, output } = startStages(shell, stages, forked, undefined, programs);
  const last = output ? yield* runReading(shell, stages.at(-1)!.step, output) : undefined;
  if (last !== undefined && last < 0) return last;
  for (let index = 0; index < processes.length; index++) {
    while (statusOfChild(shell, processes[index]!) === undefined) yield shell.process.events;
  }
  const statuses = processes.map((process) => statusOfChild(shell, process)!);
  if (last !== undefined) statuses.push(last);
  else reportKilled(shell, processes, pipeline);
  shell.pipeStatus = statuses;
  const outcome = finishPipeline(pipelineStatus(statuses, shell.options.pipefail), shell);
  return typeof outcome === "number" ? outcome : yield* outcome;
}

function* runReading(shell: ShellState, step: Step, input: Stream): Task<number> {
  const { descriptors } = shell.process;
  const saved = descriptors.swap(0, input);
  try {
    return yield* toTask(step(shell));
  } finally {
    yield* descriptors.set(0, saved);
  }
}
