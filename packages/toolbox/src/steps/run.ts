import {
  attempt,
  type Command,
  commandTable,
  createPipe,
  type Data,
  Descriptors,
  defaultLimits,
  defaultPath,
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
import { Permit, type Policy } from "@x/permit";
import { blocklistRules } from "../blocklist.ts";
import type { CallOptions, CallResult } from "../options.ts";
import type { Project } from "./project.ts";
import type { ConfinedStep } from "./sandbox.ts";
import { truncate } from "./truncate.ts";

export interface RunSettings {
  readonly project: Project;
  readonly fileSystem: FileSystem;
  readonly timeoutMs: number;
  readonly maxOutputLines: number;
}

const aborted = new Stop(130, "the call was aborted");
const environment = { HOME: "/home/user", USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };

/** Runs the steps on a kernel that has no command but theirs, so that nothing in them can reach a shell. */
export async function runSteps(
  settings: RunSettings,
  steps: readonly ConfinedStep[],
  options: CallOptions,
): Promise<CallResult> {
  const { project, fileSystem, timeoutMs, maxOutputLines } = settings;
  const { signal, onOutput } = options;
  const permit = new Permit(withBlocklist(options.permit ?? { default: "allow" }, project));
  const kernel = new Kernel({ fileSystem, commands: commandsFor(steps) });
  const run = new Run(kernel, { limits: { ...defaultLimits, timeoutMs }, gate: permit });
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
  const setup = { argv: ["nacre"], env: new Map(), cwd: project.root, umask: 0o022, descriptors };
  const abort = (): void => void run.budget.stop(aborted);
  const process = run.start(setup, (driver) => runChain(driver, steps));
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  const status = await run.wait(process);
  signal?.removeEventListener("abort", abort);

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
    learnt: permit.learnt,
  };
}

function withBlocklist({ rules, rulesets = rules ? [rules] : [], ...policy }: Policy, project: Project): Policy {
  return {
    ...policy,
    rulesets: [...rulesets, { name: "the toolbox", rules: blocklistRules(project.root, project.blocklist) }],
  };
}

/** Two steps may run one program under different confinements, so each process finds its step by its very `argv`. */
function commandsFor(steps: readonly ConfinedStep[]): ReturnType<typeof commandTable> {
  function run(process: Process): Task<number> {
    const { step, command } = steps.find((confined) => confined.step.argv === process.argv)!;
    process.argv = step.launch;
    return command.run(process);
  }
  return commandTable(steps.map(({ step, command }): Command => ({ ...command, name: step.argv[0]!, run })));
}

function* runChain(driver: Process, steps: readonly ConfinedStep[]): Task<number> {
  const pipelines: ConfinedStep[][] = [];
  for (const confined of steps) {
    if (confined.step.join === "and") pipelines.push([]);
    pipelines.at(-1)!.push(confined);
  }
  for (const pipeline of pipelines) {
    const status = yield* runPipeline(driver, pipeline);
    if (status !== 0) return status;
  }
  return 0;
}

/** As under `pipefail`, except that a step whose reader had heard enough has not failed. */
function* runPipeline(driver: Process, pipeline: readonly ConfinedStep[]): Task<number> {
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
    stages.push(driver.fork((stage) => runStep(stage, confined), { descriptors }));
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

function* runStep(stage: Process, { step }: ConfinedStep): Task<number> {
  const env = new Map(Object.entries({ ...environment, ...step.env }));
  const program = yield* attempt(enterAndLaunch());
  if (!(program instanceof SystemError)) return yield* program(stage);
  yield* stage.stderr.write(`${step.argv[0]}: ${program.message}\n`);
  return 126;

  function* enterAndLaunch() {
    yield* stage.files.changeDirectory(step.cwd);
    return yield* stage.replace(`/usr/bin/${step.argv[0]}`, step.argv, env);
  }
}
