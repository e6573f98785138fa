export {
  type Approval,
  type ApprovalRequest,
  createExecutor,
  type Executor,
  type ExecutorOptions,
} from "./executor.ts";
export type { InlineTool, StandardSchema, Validation } from "./sources/inline.ts";
export type {
  GraphQlSource,
  OpenApiSource,
  RemoteMcpSource,
  RemoteSource,
  Source,
  StdioMcpSource,
} from "./sources/source.ts";
export type { Arguments, Elicitation, ElicitationAnswer, JsonSchema, Tool, ToolContext } from "./tool.ts";
