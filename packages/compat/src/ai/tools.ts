import { describeBash, readText, type ToolsOptions } from "@x/agents";
import { cutMiddle, settingFor, wellFormed, writeWithParents } from "@x/agents/internal";
import { byteLength } from "@x/kernel";
import type { Shell } from "@x/shell";
import { type InputSchema, textFields } from "./input-schema.ts";

/** A tool in the AI SDK's shape. */
export interface ShellTool<Input, Output> {
  readonly description: string;
  readonly inputSchema: InputSchema<Input>;
  readonly execute: (input: Input, options?: { readonly abortSignal?: AbortSignal | undefined }) => Promise<Output>;
}

export interface BashOutput {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

export type ShellTools = {
  readonly bash: ShellTool<{ command: string }, BashOutput>;
  readonly readFile: ShellTool<{ path: string }, { content: string }>;
  readonly writeFile: ShellTool<{ path: string; content: string }, { bytesWritten: number }>;
};

/** Tools with the names and the results of `bash-tool`'s. All three are bound by the shell's permit and limits. */
export function createTools(shell: Shell, options?: ToolsOptions): ShellTools {
  const { root, room } = settingFor(shell, options);
  const path = `Absolute, or from ${root}`;
  return {
    bash: {
      description: describeBash(shell, options),
      inputSchema: textFields({ command: "The script to run" }),
      async execute({ command }, { abortSignal: signal } = {}) {
        const { stdout, stderr, exitCode } = await shell.run(command, { signal });
        return { stdout: cutMiddle(stdout, room), stderr: cutMiddle(stderr, room), exitCode };
      },
    },
    readFile: {
      description: "Reads a text file, as bash sees it. A long one is cut in the middle.",
      inputSchema: textFields({ path }),
      async execute({ path }, { abortSignal: signal } = {}) {
        const content = await shell.withFiles((files) => readText(files, path), { signal });
        return { content: cutMiddle(wellFormed(content), room) };
      },
    },
    writeFile: {
      description: "Makes or replaces a file, and makes its missing parents.",
      inputSchema: textFields({ path, content: "All of the file's text" }),
      async execute({ path, content }, { abortSignal: signal } = {}) {
        await shell.withFiles((files) => writeWithParents(files, path, content), { signal });
        return { bytesWritten: byteLength(content) };
      },
    },
  };
}
