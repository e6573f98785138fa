import { writeWithParents } from "@x/agents/internal";
import type { Shell } from "@x/shell";
import type { BashOutput } from "./tools.ts";

/** What `createBashTool` takes as its `sandbox`. It has no `exec`, by which that would take it for just-bash. */
export interface BashToolSandbox {
  executeCommand(command: string): Promise<BashOutput>;
  readFile(path: string): Promise<string>;
  writeFiles(files: readonly { readonly path: string; readonly content: string | Uint8Array }[]): Promise<void>;
}

/**
 * `bash-tool` enters `/workspace` before each command, so that is made if the shell allows it. Its uploads and the
 * model's writes arrive by the same method, so both are bound by the permit.
 */
export function createBashToolSandbox(shell: Shell): BashToolSandbox {
  // A failure shows later, in bash's words, and only to those who kept the default destination.
  shell
    .withFiles(async (files) => (await files.exists("/workspace")) || files.makeDirectory("/workspace"))
    .catch(() => {});
  return {
    async executeCommand(command) {
      const { stdout, stderr, exitCode } = await shell.run(command);
      return { stdout, stderr, exitCode };
    },
    readFile: (path) => shell.withFiles((files) => files.readFile(path)),
    writeFiles: (list) =>
      shell.withFiles(async (files) => {
        for (const { path, content } of list) await writeWithParents(files, path, content);
      }),
  };
}
