import { makeDirectories } from "@x/fs";
import {
  attempt,
  type Command,
  type CommandTable,
  commandTable,
  createPipe,
  type Data,
  Descriptors,
  defaultLimits,
  done,
  type FileSystem,
  Kernel,
  type Process,
  Run,
  Sink,
  Stop,
  type Stream,
  SystemError,
  signals,
  streamOf,
  type Task,
  toBytes,
} from "@x/kernel";
import { countChanges, Review } from "@x/review";
import { gitControls } from "@x/review/listing";
import type { CallOptions, CallResult } from "../options.ts";
import { environment } from "./environment.ts";
import { CallGate } from "./gate.ts";
import type { Project } from "./project.ts";
import type { ConfinedStep } from "./sandbox.ts";
import { truncate } from "./truncate.ts";

export interface RunSettings {
  readonly project: Project;
  readonly fileSystem: FileSystem;
  readonly timeoutMs: number;
  readonly maxOutputLines: number;
  readonly umask: number;
}

const aborted = new Stop(130, "the call was aborted");
const cleanupMs = 15_000;

/** Runs the steps on a kernel that has no command but theirs, so that nothing in them can reach a shell. */
export async function runSteps(
  settings: RunSettings,
  steps: readonly ConfinedStep[],
  options: CallOptions,
): Promise<CallResult> {
  const { project, fileSystem, timeoutMs, maxOutputLines, umask } = settings;
  const { signal, onOutput } = options;
  const gate = new CallGate(project, options.permit ?? { default: "allow" });
  const unfinished = new Set<ConfinedStep>();
  const kernel = new Kernel({ fileSystem, commands: commandsFor(steps, fileSystem, unfinished) });
  const run = new Run(kernel, { limits: { ...defaultLimits, timeoutMs }, gate });
  const output = { stdout: "", stderr: "" };
  let bytes = 0;
  const sinkFor = (stream: keyof typeof output): Sink => {
    const decoder = new TextDecoder();
    return new Sink((data: Data) => {
      const chunk = toBytes(data);
      bytes += chunk.length;
      run.budget.require("maxOutputBytes", bytes);
      const text = decoder.decode(chunk, { stream: true });
      output[stream] += text;
      onOutput?.(text);
      return done;
    });
  };
  const descriptors = new Descriptors([
    [0, streamOf("")],
    [1, sinkFor("stdout")],
    [2, sinkFor("stderr")],
  ]);
  const setup = { argv: ["nacre"], env: new Map(), cwd: project.root, umask, descriptors };
  const abort = (): void => void run.budget.stop(aborted);
  const process = run.start(setup, (driver) => runChain(driver, gate, steps));
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  const status = await run.wait(process);
  signal?.removeEventListener("abort", abort);

  for (const confined of unfinished) await cleanUp(settings, confined);

  const { stopped } = run.budget;
  if (stopped) output.stderr += `nacre: ${stopped.message}\n`;
  const [stdout, stderr] = [truncate(output.stdout, maxOutputLines), truncate(output.stderr, maxOutputLines)];
  return {
    stdout,
    stderr,
    ...((stdout !== output.stdout || stderr !== output.stderr) && { whole: output }),
    exitCode: stopped?.status ?? status,
    ...(stopped?.limit && { limit: stopped.limit }),
    denials: run.denials,
    learnt: gate.permit.learnt,
  };
}

/** Two steps may run one program under different confinements, so each process finds its step by its very `argv`. */
function commandsFor(
  steps: readonly ConfinedStep[],
  fileSystem: FileSystem,
  unfinished: Set<ConfinedStep>,
): CommandTable {
  function* run(process: Process): Task<number> {
    const confined = steps.find(({ step }) => step.argv === process.argv)!;
    const { step, command } = confined;
    const obstacle = yield* stagedObstacle(confined, fileSystem);
    if (obstacle) {
      yield* process.stderr.write(`${step.tool}: ${obstacle}; apply or discard them first\n`);
      return 126;
    }
    // Compilers and test runners count on it. A shell has made it already, and a review leaves it out.
    if (step.origin === "program") yield* attempt(makeDirectories(fileSystem, "/tmp"));
    process.argv = step.launch;
    unfinished.add(confined);
    const status = yield* command.run(process);
    if (status < 128) unfinished.delete(confined);
    return status;
  }
  return commandTable(steps.map(({ step, command }): Command => ({ ...command, name: step.argv[0]!, run })));
}

/** Why a step must wait until the person has seen what is staged. */
function* stagedObstacle({ step, seesDisk }: ConfinedStep, fileSystem: FileSystem): Task<string | undefined> {
  if (seesDisk && (yield* countChanges(fileSystem)) > 0) return "a container would not see the staged changes";
  if (!step.needs.includes("credentials")) return undefined;
  const [control] = gitControls(yield* new Review(fileSystem).changes());
  return control && `${control.path} could make git run anything with the credentials, and is among the staged changes`;
}

/** A container outlives the client that started it. Removing it is part of what was approved, so no policy is asked. */
async function cleanUp(settings: RunSettings, { step, command, cleanup }: ConfinedStep): Promise<void> {
  if (!cleanup) return;
  const removal = { ...step, argv: cleanup, launch: cleanup, input: undefined, join: "and" } as const;
  await runSteps({ ...settings, timeoutMs: cleanupMs }, [{ step: removal, command, seesDisk: false }], {});
}

function* runChain(driver: Process, gate: CallGate, steps: readonly ConfinedStep[]): Task<number> {
  const pipelines: ConfinedStep[][] = [];
  for (const confined of steps) {
    if (confined.step.join === "and") pipelines.push([]);
    pipelines.at(-1)!.push(confined);
  }
  for (const pipeline of pipelines) {
    const status = yield* runPipeline(driver, gate, pipeline);
    if (status !== 0) return status;
  }
  return 0;
}

/** As under `pipefail`, except that a step which ended with `SIGPIPE` has not failed. */
function* runPipeline(driver: Process, gate: CallGate, pipeline: readonly ConfinedStep[]): Task<number> {
  const stages: Process[] = [];
  let stdin = streamOf(pipeline[0]!.step.input ?? "");
  for (const confined of pipeline) {
    const pipe = confined === pipeline.at(-1) ? undefined : createPipe();
    const descriptors = new Map<number, Stream>(
      pipe
        ? [
            [0, stdin],
            [1, pipe.writer],
          ]
        : [[0, stdin]],
    );
    stages.push(driver.fork((stage) => runStep(stage, gate, confined), { descriptors }));
    for (const stream of descriptors.values()) yield* stream.close();
    if (pipe) stdin = pipe.reader;
  }
  let failure = 0;
  for (const stage of stages) {
    const status = yield* driver.wait(stage);
    if (status !== 0 && (status !== 128 + signals.PIPE || stage === stages.at(-1))) failure = status;
  }
  return failure;
}

function* runStep(stage: Process, gate: CallGate, { step }: ConfinedStep): Task<number> {
  const env = new Map(Object.entries({ ...environment, ...step.env }));
  const program = yield* attempt(enterAndLaunch());
  if (!(program instanceof SystemError)) return yield* program(stage);
  yield* stage.stderr.write(`${step.argv[0]}: ${program.message}\n`);
  return 126;

  function* enterAndLaunch() {
    yield* stage.files.changeDirectory(step.cwd);
    gate.assign(stage, step);
    return yield* stage.replace(`/usr/bin/${step.argv[0]}`, step.argv, env);
  }
}
