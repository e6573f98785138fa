export { createTools, describeBash, type ShellTool, type ToolName, type ToolsOptions } from "./create-tools.ts";
export { readText } from "./files/text.ts";
export type { InputSchema } from "./schema.ts";
export type { AgentShell, Tool, ToolResult } from "./tool.ts";
