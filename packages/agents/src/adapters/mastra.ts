import type { ToolsInput } from "@mastra/core/agent";
import type { WorkspaceSandbox } from "@mastra/core/workspace";
import { inSingleQuotes } from "@x/expand";
import { describeFacts } from "@x/shell";
import { createTools, settingFor, type ToolName, type ToolsOptions } from "../create-tools.ts";
import { type InputSchema, standardSchema } from "../schema.ts";
import type { AgentShell } from "../tool.ts";
import { type CommandOutcome, runCommand } from "./run-command.ts";

export interface MastraCommandOptions {
  /** In milliseconds. */
  readonly timeout?: number;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly cwd?: string;
  readonly onStdout?: (text: string) => unknown;
  readonly onStderr?: (text: string) => unknown;
  readonly abortSignal?: AbortSignal;
}

export interface MastraCommandResult extends CommandOutcome {
  readonly success: boolean;
  readonly killed: boolean;
  readonly executionTimeMs: number;
}

export interface MastraSandbox {
  readonly id: string;
  readonly name: string;
  readonly provider: string;
  status: "running";
  getInstructions(): string;
  /** `command` is a script, and each of the `args` is one more word of it, as it is. */
  executeCommand(
    command: string,
    args?: readonly string[],
    options?: MastraCommandOptions,
  ): Promise<MastraCommandResult>;
  snapshot(): Promise<void>;
}

/** The `sandbox` of a Mastra `Workspace`. The shell stays yours to close. */
export function createMastraSandbox(shell: AgentShell, options: ToolsOptions = {}): MastraSandbox {
  const call = settingFor(shell, options);
  const sandbox: MastraSandbox = {
    id: `nacre-${crypto.randomUUID()}`,
    name: "nacre",
    provider: "nacre",
    status: "running",
    getInstructions: () =>
      ["Commands run in bash, with the usual utilities.", ...describeFacts(shell.facts()), options.instructions ?? ""]
        .join(" ")
        .trim(),
    async executeCommand(
      command,
      args = [],
      { timeout: timeoutMs, env = {}, cwd, onStdout, onStderr, abortSignal: signal } = {},
    ) {
      const start = performance.now();
      const script = [command, ...args.map((word) => inSingleQuotes(word))].join(" ");
      const variables = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
      const how = { timeoutMs, env: Object.fromEntries(variables), cwd, onStdout, onStderr, signal };
      const outcome = await runCommand(script, how, call);
      const killed = outcome.timedOut || (outcome.exitCode === 130 && signal?.aborted === true);
      return { ...outcome, success: outcome.exitCode === 0, killed, executionTimeMs: performance.now() - start };
    },
    // Mastra requires the method, and lets a sandbox without `supportsCheckpoints` do nothing in it.
    snapshot: async () => {},
  };
  return sandbox satisfies WorkspaceSandbox;
}

export interface MastraTool {
  readonly id: string;
  readonly description: string;
  readonly inputSchema: InputSchema<unknown>;
  readonly execute: (input: unknown, context?: { readonly abortSignal?: AbortSignal | undefined }) => Promise<string>;
}

export type MastraFileTools = Record<Exclude<ToolName, "bash">, MastraTool>;

/** The `tools` of an agent whose workspace has that sandbox. They read, write, edit and search the same files. */
export function createMastraFileTools(shell: AgentShell, options?: ToolsOptions): MastraFileTools {
  const { bash: _, ...fileTools } = createTools(shell, options);
  const entries = Object.values(fileTools).map(({ name: id, description, inputSchema, call }): [string, MastraTool] => [
    id,
    {
      id,
      description,
      inputSchema: standardSchema(inputSchema),
      execute: async (input, context) => (await call(input, { signal: context?.abortSignal })).text,
    },
  ]);
  return Object.fromEntries(entries) as MastraFileTools satisfies ToolsInput;
}
