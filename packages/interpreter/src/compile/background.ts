import { createPipe, type Process, type Stream, signals, streamOf } from "@x/kernel";
import type { Background, Coprocess, Statement } from "@x/parser";
import { isName } from "@x/parser";
import { connect, startSubshell } from "../run/subshell.ts";
import { freeHighDescriptor } from "../run/substitution.ts";
import { finish } from "../run/trap-handlers.ts";
import type { Outcome, Step } from "../shell/outcome.ts";
import type { ShellState } from "../shell/state.ts";
import { IndexedArray } from "../variables/arrays.ts";
import { announced } from "./announce.ts";
import { compileList } from "./lists.ts";
import { compileStages, startStages } from "./stages.ts";
import { lastCommandOf } from "./statements.ts";

/** Without job control, a job ignores the keyboard's signals, and reads nothing unless its input was redirected. */
export function compileBackground({ body }: Background): Step {
  const start = compileStart(body);
  const step: Step = (shell) => {
    const processes = start(shell, shell.options.monitor || shell.inputRedirected ? undefined : streamOf(""));
    for (const { dispositions } of shell.options.monitor ? [] : processes) {
      dispositions.set(signals.INT, "ignore").set(signals.QUIT, "ignore");
    }
    return addJob(shell, processes, body);
  };
  return body.type === "SimpleCommand" ? announced(body, step) : step;
}

function compileStart(node: Background["body"]): (shell: ShellState, input: Stream | undefined) => Process[] {
  if (node.type === "Pipeline" && node.commands.length > 1 && !node.negated && !node.timed) {
    const stages = compileStages(node);
    return (shell, input) => startStages(shell, stages, stages.length, input).processes;
  }
  const start = compileJob(node);
  return (shell, input) => [start(shell, input)];
}

/** The job takes over the streams. It is itself the subshell that `( … ) &` asks for, so that `$!` names that. */
function compileJob(node: Statement): (shell: ShellState, input: Stream | undefined, output?: Stream) => Process {
  const statements = node.type === "Subshell" && node.redirections.length === 0 ? node.body : [node];
  const step = compileList(statements);
  return (shell, input, output) => {
    const subshell = startSubshell(shell, step);
    subshell.subshellDepth++;
    subshell.loopDepth = 0;
    subshell.parentJobs = undefined;
    subshell.lastCommand = lastCommandOf(statements);
    if (node.type === "SimpleCommand") subshell.traps.handledByParent = node;
    connect(subshell.process, 0, input);
    connect(subshell.process, 1, output);
    return subshell.process;
  };
}

function addJob(shell: ShellState, processes: readonly Process[], node: Statement, cleanUp?: () => void): Outcome {
  shell.jobs.add(processes, node, shell.options.pipefail).cleanUp = cleanUp;
  shell.lastBackground = processes.at(-1)!.pid;
  // A job can outlive the process that started it, since a session has a new one for each run.
  for (const { ended } of processes) ended.watch(() => shell.process.events.notify());
  return finish(0, shell);
}

export function compileCoprocess(node: Coprocess): Step {
  const { name = "COPROC" } = node;
  const start = compileJob(node.body);
  return (shell) => {
    shell.process.site = { line: node.line, node };
    if (!isName(name)) return finish(shell.fail(`\`${name}': not a valid identifier`), shell);
    const [input, output] = [createPipe(), createPipe()];
    const process = start(shell, input.reader, output.writer);
    // In bash the two descriptors between these are the coprocess's own ends.
    const ends = new Map([
      [freeHighDescriptor(shell), output.reader],
      [freeHighDescriptor(shell, 3), input.writer],
    ]);
    for (const [descriptor, stream] of ends) shell.process.descriptors.swap(descriptor, stream);
    shell.variables.setArray(name, new IndexedArray([...ends.keys()].map(String)));
    shell.variables.set(`${name}_PID`, process.pid);
    return addJob(shell, [process], node, () => forgetCoprocess(shell, name, process, ends));
  };
}

/** Closes and unsets what still belongs to a coprocess that has ended. */
function forgetCoprocess(shell: ShellState, name: string, { pid }: Process, ends: ReadonlyMap<number, Stream>): void {
  const { variables, process } = shell;
  for (const [descriptor, stream] of ends) {
    if (process.descriptors.get(descriptor) === stream)
      shell.finishSoon(process.descriptors.set(descriptor, undefined));
  }
  if (variables.text(`${name}_PID`) !== `${pid}`) return;
  for (const variable of [name, `${name}_PID`])
    if (!shell.attributes(variable)?.includes("r")) variables.unset(variable);
}
