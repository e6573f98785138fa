import { decode } from "@x/kernel";
import { createShell } from "@x/shell";
import type { Answer } from "./format.ts";

const timeoutMs = 20_000;

/** Runs a script in a new shell. */
export async function askNacre(script: string): Promise<Answer> {
  const shell = createShell({ limits: { timeoutMs } });
  try {
    const { stdoutBytes, stderrBytes, exitCode } = await shell.run(script);
    return { stdout: decode(stdoutBytes), stderr: decode(stderrBytes), status: exitCode };
  } finally {
    shell.dispose();
  }
}
