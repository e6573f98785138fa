import * as z from "zod";
import { Transcript } from "../output/transcript.ts";
import { type Call, defineTool, type Tool, type ToolResult } from "../tool.ts";

export interface BashSettings {
  readonly description: string;
  /** The longest `timeout` that the model gets. One that it leaves out is the shell's own limit. */
  readonly maxTimeoutMs: number;
}

export function bashTool({ description, maxTimeoutMs }: BashSettings): Tool {
  const most = maxTimeoutMs < Infinity ? `, up to ${maxTimeoutMs}` : "";
  return defineTool({
    name: "bash",
    description,
    input: {
      command: z.string().optional().describe("The script to run. It is required, except with `restart`"),
      description: z.string().optional().describe("What it does, in a few words, for the user"),
      timeout: z.number().min(0).optional().describe(`Stop it after this many milliseconds${most}`),
      restart: z.boolean().optional().describe("First end all jobs and start a new shell. Files are kept"),
    },
    async run({ command, timeout, restart }, call) {
      if (restart) await call.shell.restart();
      if (restart && !command) return { text: "The shell has been restarted." };
      if (command === undefined) throw new Error("wrong arguments: `command` is required");
      return runScript(command, timeout ? Math.min(timeout, maxTimeoutMs) : undefined, call);
    },
  });
}

/** To make a job of a script that only waits would give the model two jobs for one. */
const onlyWaits = /^\s*wait(\s+%?\d+)*\s*$/;

async function runScript(script: string, timeoutMs: number | undefined, call: Call): Promise<ToolResult> {
  const { shell, signal, overdue } = call;
  const transcript = new Transcript(call);
  const options = { timeoutMs, onStdout: transcript.hear, onStderr: transcript.hear };
  if (overdue && onlyWaits.test(script)) {
    // The job has a deadline of its own.
    const either = AbortSignal.any([overdue, ...(signal ? [signal] : [])]);
    const result = await shell.run(script, { ...options, timeoutMs: timeoutMs ?? Infinity, signal: either });
    if (!overdue.aborted || result.exitCode !== 130) return transcript.conclude(result);
    transcript.dropStopMessage();
    const advice = `still running; run \`${script.trim()}\` again for the rest`;
    return transcript.conclude({ exitCode: 0, notes: [advice, ...(result.notes ?? [])] });
  }
  const { exitCode, job, notes = [] } = await shell.run(script, { ...options, signal, detach: overdue });
  return transcript.conclude({ exitCode, notes: job === undefined ? notes : [describeJob(job), ...notes] });
}

function describeJob(job: number): string {
  return (
    `still running, as job %${job} with its own directory and variables. ` +
    `In bash, \`wait %${job}\` gives the rest of its output and its exit status, and \`kill %${job}\` stops it`
  );
}
