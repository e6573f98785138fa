export type { ToolsOptions } from "@x/agents";
export { type BashToolSandbox, createBashToolSandbox } from "./bash-tool-sandbox.ts";
export { type ToolDefinition, toolDefinitions } from "./definitions.ts";
export type { InputSchema, ObjectSchema } from "./input-schema.ts";
export { type BashOutput, createTools, type ShellTool, type ShellTools } from "./tools.ts";
