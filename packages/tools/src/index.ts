export {
  type Approval,
  type ApprovalRequest,
  createExecutor,
  type Executor,
  type ExecutorOptions,
} from "./executor.ts";
export { parseJson, stringifyJson } from "./json.ts";
export type { InlineTool, StandardSchema, Validation } from "./sources/inline.ts";
export type {
  GraphQlSource,
  OpenApiSource,
  RemoteMcpSource,
  RemoteSource,
  StdioMcpSource,
  ToolSource,
} from "./sources/source.ts";
export type { Elicitation, ElicitationAnswer, JsonSchema, Tool, ToolArguments, ToolContext } from "./tool.ts";
