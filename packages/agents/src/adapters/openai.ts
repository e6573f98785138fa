import type { Editor, Shell } from "@openai/agents";
import { settingFor, type ToolsOptions } from "../create-tools.ts";
import { endLine } from "../output/room.ts";
import type { AgentShell, Call } from "../tool.ts";
import { runCommand } from "./run-command.ts";

export interface OpenAIShellAction {
  readonly commands: readonly string[];
  readonly timeoutMs?: number | undefined;
  readonly maxOutputLength?: number | undefined;
}

export type OpenAIShellOutput = {
  stdout: string;
  stderr: string;
  outcome: { type: "timeout" } | { type: "exit"; exitCode: number };
};

export interface OpenAIShell {
  run(action: OpenAIShellAction): Promise<{ output: OpenAIShellOutput[]; maxOutputLength: number | undefined }>;
}

/** The `shell` of `shellTool`. Each command starts in the root, and one that runs out of time is the last. */
export function createOpenAIShell(shell: AgentShell, options?: Omit<ToolsOptions, "instructions">): OpenAIShell {
  const setting = settingFor(shell, options);
  const adapter: OpenAIShell = {
    async run({ commands, timeoutMs, maxOutputLength }) {
      const characters = Math.min(maxOutputLength || Infinity, setting.room.characters);
      const call = { ...setting, room: { ...setting.room, characters } };
      const output: OpenAIShellOutput[] = [];
      for (const command of commands) {
        const { stdout, stderr, exitCode, timedOut } = await runCommand(command, { timeoutMs }, call);
        output.push({ stdout, stderr, outcome: timedOut ? { type: "timeout" } : { type: "exit", exitCode } });
        if (timedOut) break;
      }
      return { output, maxOutputLength };
    },
  };
  return adapter satisfies Shell;
}

export interface OpenAIEdit {
  readonly path: string;
  readonly diff?: string;
  readonly moveTo?: string | undefined;
}

export type OpenAIEditor = Record<
  "createFile" | "updateFile" | "deleteFile",
  (operation: OpenAIEdit) => Promise<{ status: "completed" | "failed"; output: string }>
>;

/** The `editor` of `applyPatchTool`. It is the shell's own `apply_patch`, one file at a time. */
export function createOpenAIEditor(shell: AgentShell): OpenAIEditor {
  const call = settingFor(shell);
  const editor: OpenAIEditor = {
    createFile: (operation) => applyPatch("Add", operation, call),
    updateFile: (operation) => applyPatch("Update", operation, call),
    deleteFile: (operation) => applyPatch("Delete", operation, call),
  };
  return editor satisfies Editor;
}

async function applyPatch(
  kind: string,
  { path, diff = "", moveTo }: OpenAIEdit,
  { shell, root }: Call,
): ReturnType<OpenAIEditor["updateFile"]> {
  const body = endLine(diff.replace(/(^|\n)\*\*\* End Patch\s*$/, "$1"));
  // The program may have had this operation approved by its paths, so it must touch no others.
  if ([path, moveTo ?? ""].some((name) => /[\n\r\0]|\s$/.test(name)) || /(^|\n)\*\*\* (?!End of File)/.test(body))
    return {
      status: "failed",
      output: "An operation is for one file: its path is one line, and its diff has no headings.",
    };
  const move = moveTo ? `*** Move to: ${moveTo}\n` : "";
  const stdin = `*** Begin Patch\n*** ${kind} File: ${path}\n${move}${body}*** End Patch\n`;
  const { stdout, stderr, exitCode } = await shell.withFiles((_, exec) => exec(["apply_patch"], { stdin, cwd: root }));
  return { status: exitCode === 0 ? "completed" : "failed", output: stdout + stderr };
}
