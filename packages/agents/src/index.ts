export {
  createTools,
  describeBash,
  type ShellTool,
  settingFor,
  type ToolName,
  type ToolsOptions,
} from "./create-tools.ts";
export { readText, wellFormed, writeWithParents } from "./files/text.ts";
export { beforeRemarks, cutMiddle, defaultRoom, fits, type Room } from "./output/room.ts";
export { shorten } from "./output/shorten.ts";
export { Transcript } from "./output/transcript.ts";
export { type InputSchema, portableSchema, standardSchema } from "./schema.ts";
export {
  type AgentShell,
  type Call,
  type Declaration,
  defineTool,
  type FileCall,
  failureOf,
  type Tool,
  type ToolResult,
} from "./tool.ts";
export { bashTool } from "./tools/bash.ts";
export { editFileTool, readFileTool, writeFileTool } from "./tools/files.ts";
export { globTool, grepTool } from "./tools/search.ts";
