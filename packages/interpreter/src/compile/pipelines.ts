import { createPipe, type Process, type Stream, type Task, toTask } from "@x/kernel";
import type { Command, Pipeline } from "@x/parser";
import { reportKilled } from "../run/job-reports.ts";
import { startSubshell, waitFor } from "../run/subshell.ts";
import { runTimed } from "../run/time.ts";
import { finishPipeline, fireDebugTrap } from "../run/trap-handlers.ts";
import { pipelineStatus } from "../shell/jobs.ts";
import { after, type Step } from "../shell/outcome.ts";
import type { Shell } from "../shell/shell.ts";
import { succeed, tested } from "./lists.ts";
import { compileStatement } from "./statements.ts";

export interface Stage {
  readonly node: Command;
  readonly step: Step;
}

export function compilePipeline(node: Pipeline): Step {
  const [only, ...others] = node.commands;
  if (node.timed && !node.negated && only?.type === "Subshell" && only.redirections.length > 0 && others.length === 0) {
    // Bash times `( … )` from inside, so the report obeys its redirections.
    const inner: Pipeline = { ...node, commands: [{ ...only, type: "Group", redirections: [] }] };
    return compileStatement({ ...only, body: [inner] });
  }
  const stages = compileStages(node);
  const plain: Step = stages.length > 1 ? (shell) => runPipeline(shell, node, stages) : (stages[0]?.step ?? succeed);
  const step: Step = node.negated ? (shell) => after(shell, tested(shell, plain), invert, undefined) : plain;
  const { timed } = node;
  return timed ? (shell) => runTimed(shell, step, timed) : step;
}

function invert(shell: Shell, result: number): number {
  if (result < 0) return result;
  shell.status = Number(result === 0);
  return shell.status;
}

/** `a |& b` is `a 2>&1 | b`. */
export function compileStages({ commands, operators }: Pipeline): Stage[] {
  return commands.map((command, index) => {
    const node = operators[index] === "|&" && "redirections" in command ? withErrorsJoined(command) : command;
    return { node, step: compileStatement(node) };
  });
}

function withErrorsJoined<T extends Extract<Command, { redirections: unknown }>>(command: T): T {
  const span = { start: command.end, end: command.end };
  const target = { type: "Word", text: "1", parts: [{ type: "Literal", value: "1", ...span }], ...span } as const;
  return {
    ...command,
    redirections: [...command.redirections, { type: "Redirect", descriptor: 2, operator: ">&", target, ...span }],
  };
}

/**
 * Starts the first `count` stages, each in a subshell, the first reading `input` if that is given. If a stage is left,
 * `output` is what it should read, and the caller's to close.
 */
export function startStages(
  shell: Shell,
  stages: readonly Stage[],
  count: number,
  input?: Stream,
): { processes: Process[]; output: Stream | undefined } {
  const processes: Process[] = [];
  let previous = input;
  // Worked out here, the environment is shared by the stages instead of made by each.
  shell.variables.environment();
  for (const { node, step } of stages.slice(0, count)) {
    const pipe = processes.length < stages.length - 1 ? createPipe() : undefined;
    const descriptors = new Map<number, Stream>();
    const readsPipe = processes.length > 0;
    if (previous) descriptors.set(0, previous);
    if (pipe) descriptors.set(1, pipe.writer);
    processes.push(
      startSubshell(shell, step, { descriptors, prepare: (subshell) => prepareStage(subshell, node, readsPipe) }),
    );
    for (const stream of descriptors.values()) shell.finishSoon(stream.close());
    previous = pipe?.reader;
  }
  return { processes, output: previous };
}

function prepareStage(subshell: Shell, node: Command, readsPipe: boolean): void {
  subshell.inputRedirected ||= readsPipe;
  subshell.lastCommand = node;
  subshell.inPipeline = true;
  if (node.type !== "SimpleCommand" && node.type !== "Subshell") subshell.subshellDepth++;
  if (node.type === "SimpleCommand") subshell.traps.handledByParent = node;
}

function* runPipeline(shell: Shell, pipeline: Pipeline, stages: readonly Stage[]): Task<number> {
  const inShell = shell.options.lastpipe && !shell.options.monitor;
  const forked = stages.length - Number(inShell);
  for (const { node } of stages.slice(0, forked)) {
    if (node.type !== "SimpleCommand") continue;
    shell.process.site = { line: node.line, node };
    shell.command = node;
    const verdict = shell.traps.debugging ? yield* toTask(fireDebugTrap(shell)) : 0;
    if (verdict < 0) return verdict;
  }
  const { processes, output } = startStages(shell, stages, forked);
  const last = output ? yield* runReading(shell, stages.at(-1)!.step, output) : undefined;
  if (last !== undefined && last < 0) return last;
  const statuses: number[] = [];
  for (const process of processes) statuses.push(yield* waitFor(shell, process));
  if (last !== undefined) statuses.push(last);
  else reportKilled(shell, processes, pipeline);
  shell.pipeStatus = statuses;
  return yield* toTask(finishPipeline(shell, pipelineStatus(statuses, shell.options.pipefail)));
}

function* runReading(shell: Shell, step: Step, input: Stream): Task<number> {
  const { descriptors } = shell.process;
  const saved = descriptors.swap(0, input);
  try {
    return yield* toTask(step(shell));
  } finally {
    yield* descriptors.set(0, saved);
  }
}
