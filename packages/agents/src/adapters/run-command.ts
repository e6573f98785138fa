import type { RunOptions } from "@x/shell";
import { deadlineOf } from "../create-tools.ts";
import { locate } from "../files/text.ts";
import { endLine } from "../output/room.ts";
import { shorten } from "../output/shorten.ts";
import type { Call } from "../tool.ts";

export interface CommandOutcome {
  readonly stdout: string;
  /** It ends with a workspace's notes. */
  readonly stderr: string;
  readonly exitCode: number;
  readonly timedOut: boolean;
}

/**
 * Runs a script for a framework whose own shell is a new process each time. Its model expects to start in the root again
 * after a `cd`. The two streams share the room.
 */
export async function runCommand(
  script: string,
  { cwd, timeoutMs, ...options }: RunOptions,
  call: Call,
): Promise<CommandOutcome> {
  const { shell, root, room } = call;
  const {
    stdout,
    stderr,
    exitCode,
    limit,
    notes = [],
  } = await shell.run(script, {
    ...options,
    cwd: cwd ? locate(cwd, root) : root,
    timeoutMs: Math.min(timeoutMs || Infinity, deadlineOf(shell)),
  });
  const fit = (text: string, other: string): Promise<string> => {
    const characters = Math.max(room.characters - other.length, Math.floor(room.characters / 2));
    return shorten(text, { ...call, room: { ...room, characters } });
  };
  const [output, errors] = [await fit(stdout, stderr), await fit(stderr, stdout)];
  const remarks = notes.map((note) => `[${note}]\n`).join("");
  return {
    stdout: output,
    stderr: remarks ? endLine(errors) + remarks : errors,
    exitCode,
    timedOut: limit === "timeoutMs",
  };
}
