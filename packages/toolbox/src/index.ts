export { blocklistRules, defaultBlocklist } from "@x/workspace";
export { describeTools, type ParameterDescription, type ToolDescription } from "./catalog/describe.ts";
export type { Domain } from "./declare/tool.ts";
export { detectEcosystems, type Ecosystem, ecosystems } from "./ecosystems.ts";
export { hostPrograms } from "./host/host-programs.ts";
export {
  type CallResult,
  type PreparedCall,
  type PreparedStep,
  type Programs,
  type SandboxLevel,
  sandboxLevels,
  type Toolbox,
  type ToolboxOptions,
} from "./options.ts";
export { ToolError } from "./tool-error.ts";
export { createToolbox } from "./toolbox.ts";
