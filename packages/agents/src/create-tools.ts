import { describeShell } from "@x/shell";
import { defaultRoom } from "./output/room.ts";
import { type AgentShell, type Call, failureOf, type Tool, type ToolResult } from "./tool.ts";
import { bashTool } from "./tools/bash.ts";
import { editFileTool, readFileTool, writeFileTool } from "./tools/files.ts";
import { globTool, grepTool } from "./tools/search.ts";

export interface ToolsOptions {
  /** The most characters in one result. The default is 30,000. */
  readonly maxOutputLength?: number;
  /** Added to the description of `bash`. */
  readonly instructions?: string;
}

/** A tool that is bound to a shell. As JSON it is `{ name, description, inputSchema }`. */
export interface ShellTool extends Omit<Tool, "run"> {
  /** Checks what the model sent, and runs the tool. It never rejects: a failure is told to the model. */
  call(input: unknown, options?: Pick<Call, "signal" | "onOutput">): Promise<ToolResult>;
}

export type ToolName = "bash" | "read_file" | "write_file" | "edit_file" | "grep" | "glob";

/** Tools for a model, all bound by the shell's permit and limits. */
export function createTools(shell: AgentShell, options?: ToolsOptions): Record<ToolName, ShellTool> {
  const setting = settingFor(shell, options);
  const maxTimeoutMs = deadlineOf(shell);
  return {
    bash: bind(bashTool({ description: describeBash(shell, options), maxTimeoutMs }), setting),
    read_file: bind(readFileTool, setting),
    write_file: bind(writeFileTool, setting),
    edit_file: bind(editFileTool, setting),
    grep: bind(grepTool, setting),
    glob: bind(globTool, setting),
  };
}

/** What all the calls on one shell have in common. Throws a `TypeError` for a wrong option. */
export function settingFor(shell: AgentShell, options: ToolsOptions = {}): Call {
  const { maxOutputLength: characters = defaultRoom.characters, instructions: _, ...unknown } = options;
  const [stray] = Object.keys(unknown);
  if (stray !== undefined) throw new TypeError(`there is no option ${stray}`);
  if (!(characters >= 2)) throw new TypeError("options.maxOutputLength: expected 2 or more");
  return { shell, root: shell.facts().cwd ?? "/", room: { ...defaultRoom, characters } };
}

/** A model may ask for less time than this, and no more. */
export function deadlineOf(shell: AgentShell): number {
  return shell.facts().timeoutMs ?? Infinity;
}

/** What a model should know of the shell. */
export function describeBash(shell: AgentShell, options: ToolsOptions = {}): string {
  const { maxOutputLength = defaultRoom.characters, instructions } = options;
  const cutting = maxOutputLength < Infinity ? [`Text past ${maxOutputLength} characters is cut in the middle.`] : [];
  return describeShell(shell.facts(), instructions ? [...cutting, instructions] : cutting);
}

export function bind({ run, ...listing }: Tool, setting: Call): ShellTool {
  return {
    ...listing,
    call: (input, options) => run(input, { ...setting, ...options }).catch((error) => failureOf(listing.name, error)),
  };
}
