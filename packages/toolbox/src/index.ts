export { blocklistRules, defaultBlocklist } from "@x/workspace";
export { describeTools, type ParameterDescription, type ToolDescription } from "./catalog/describe.ts";
export type { ParameterKind } from "./declare/parameters.ts";
export type { Annotations, Domain, Need, TypedTool } from "./declare/tool.ts";
export { detectEcosystems, type Ecosystem, ecosystems } from "./ecosystems.ts";
export { type HostProgramsOptions, hostPrograms } from "./host/host-programs.ts";
export {
  type CallOptions,
  type CallResult,
  type ConfinementRequest,
  type ContainerDomain,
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
