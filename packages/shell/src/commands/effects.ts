import { done, type Process, Sink, type Stream, streamOf, type Task } from "@x/kernel";
import { Capture } from "../output/capture.ts";
import { CapturedOutcome, type ExecResult } from "../result.ts";
import { promised } from "./bridge.ts";
import type { CommandContext, CommandFiles, ExecOptions } from "./context.ts";
import { withPromises } from "./files.ts";
import { copyOf } from "./streams.ts";

export function filesOf(process: Process): CommandFiles {
  return withPromises(process.files, (path, task) => promised(process, task, path));
}

export function execOf(process: Process): CommandContext["exec"] {
  return (argv, options = {}) => {
    if (!Array.isArray(argv) || argv.length === 0 || argv.some((word) => typeof word !== "string")) {
      throw new TypeError('exec: expected an array of words, such as ["bash", "-c", script]');
    }
    return promised(process, execute(process, argv, options), argv[0]);
  };
}

function* execute(process: Process, argv: readonly string[], { stdin = "", env, cwd }: ExecOptions): Task<ExecResult> {
  const stdout = new Capture();
  const stderr = new Capture();
  let held = 0;
  const into = (capture: Capture): Stream =>
    new Sink((data) => {
      held += data.length;
      process.budget.require("maxOutputBytes", held);
      capture.add(data);
      return done;
    });
  const streams = [streamOf(copyOf(stdin)), into(stdout), into(stderr)];
  // The child in between sends the reason why a command could not start to the captured stderr.
  const child = process.fork((forked) => forked.execute(argv, { cwd }), {
    descriptors: new Map(streams.entries()),
    env: new Map([...process.env, ...Object.entries(env ?? {})]),
  });
  for (const stream of streams) yield* stream.close();
  const status = yield* process.wait(child);
  return new CapturedOutcome(stdout, stderr, status);
}

export function fetchOf(process: Process): CommandContext["fetch"] {
  return async (target, init) => {
    const request = new Request(target, { ...init, duplex: "half" } as RequestInit);
    const body = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
    const { url, method } = request;
    return promised(process, process.fetch({ url, method, headers: [...request.headers], body }), url);
  };
}
