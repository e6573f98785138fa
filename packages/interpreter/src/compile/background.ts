import { createPipe, type Process, type Stream, signals, streamOf } from "@x/kernel";
import type { Background, Coprocess, Statement } from "@x/parser";
import { startSubshell } from "../run/subshell.ts";
import { freeHighDescriptor } from "../run/substitution.ts";
import { finish } from "../run/trap-handlers.ts";
import type { Outcome, Step } from "../shell/outcome.ts";
import type { Shell } from "../shell/shell.ts";
import { IndexedArray } from "../variables/arrays.ts";
import { compileList } from "./lists.ts";
import { compileStages, startStages } from "./pipelines.ts";
import { lastCommandOf } from "./statements.ts";

/** Without job control, a job reads nothing and ignores the keyboard's signals. */
export function compileBackground({ body }: Background): Step {
  const start = compileStart(body);
  return (shell) => {
    const processes = start(shell, shell.options.monitor ? undefined : streamOf(""));
    for (const { dispositions } of shell.options.monitor ? [] : processes) {
      dispositions.set(signals.INT, "ignore").set(signals.QUIT, "ignore");
    }
    return addJob(shell, processes, body);
  };
}

function compileStart(node: Background["body"]): (shell: Shell, input: Stream | undefined) => Process[] {
  if (node.type === "Pipeline" && node.commands.length > 1 && !node.negated && !node.timed) {
    const stages = compileStages(node);
    return (shell, input) => startStages(shell, stages, stages.length, input).processes;
  }
  const start = compileJob(node);
  return (shell, input) => [start(shell, new Map(input && [[0, input]]))];
}

/** The job takes over the streams. It is itself the subshell that `( … ) &` asks for, so that `$!` names that. */
function compileJob(node: Statement): (shell: Shell, descriptors: ReadonlyMap<number, Stream>) => Process {
  const statements = node.type === "Subshell" && node.redirections.length === 0 ? node.body : [node];
  const step = compileList(statements);
  const prepare = (subshell: Shell): void => {
    subshell.subshellDepth++;
    subshell.loopDepth = 0;
    subshell.parentJobs = undefined;
    subshell.lastCommand = lastCommandOf(statements);
  };
  return (shell, descriptors) => {
    const process = startSubshell(shell, step, { descriptors, prepare });
    for (const stream of descriptors.values()) shell.finishSoon(stream.close());
    return process;
  };
}

function addJob(shell: Shell, processes: readonly Process[], node: Statement): Outcome {
  shell.jobs.add(processes, node, shell.options.pipefail);
  shell.lastBackground = processes.at(-1)!.pid;
  // A job can outlive the process that started it, since a session has a new one for each run.
  for (const { ended } of processes) ended.watch(() => shell.process.events.notify());
  return finish(shell, 0);
}

export function compileCoprocess(node: Coprocess): Step {
  const { name = "COPROC" } = node;
  const start = compileJob(node.body);
  return (shell) => {
    const [input, output] = [createPipe(), createPipe()];
    const process = start(
      shell,
      new Map([
        [0, input.reader],
        [1, output.writer],
      ]),
    );
    const numbers = [output.reader, input.writer].map((stream) => {
      const descriptor = freeHighDescriptor(shell);
      shell.process.descriptors.swap(descriptor, stream);
      return `${descriptor}`;
    });
    shell.variables.setArray(name, new IndexedArray(numbers));
    shell.variables.set(`${name}_PID`, process.pid);
    return addJob(shell, [process], node);
  };
}
