import type { Tool } from "ai";
import { createTools, type ShellTool, type ToolName, type ToolsOptions } from "../create-tools.ts";
import { type InputSchema, standardSchema } from "../schema.ts";
import type { AgentShell, ToolResult } from "../tool.ts";

/** A tool in the AI SDK's shape. The program gets `{ text, failed }`, and the model only the text. */
export interface AiTool {
  readonly description: string;
  readonly inputSchema: InputSchema<unknown>;
  readonly execute: (
    input: unknown,
    options?: { readonly abortSignal?: AbortSignal | undefined },
  ) => Promise<ToolResult>;
  readonly toModelOutput: (result: { readonly output: ToolResult }) => {
    type: "text" | "error-text";
    value: string;
  };
}

export type AiTools = Record<ToolName, AiTool>;

/** The `tools` of `generateText`, `streamText` and `ToolLoopAgent`. */
export function createAiTools(shell: AgentShell, options?: ToolsOptions): AiTools {
  const tools = Object.entries(createTools(shell, options));
  return Object.fromEntries(tools.map(([name, tool]) => [name, adapt(tool) satisfies Tool])) as AiTools;
}

function adapt({ description, inputSchema, call }: ShellTool): AiTool {
  return {
    description,
    inputSchema: standardSchema(inputSchema),
    execute: (input, options) => call(input, { signal: options?.abortSignal }),
    toModelOutput: ({ output }) => ({ type: output.failed ? "error-text" : "text", value: output.text }),
  };
}
