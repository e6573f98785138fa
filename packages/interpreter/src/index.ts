export { shellCommands } from "./bash.ts";
export { hasBuiltin } from "./builtins/table.ts";
export {
  type CompiledScript,
  type Departures,
  type ScriptOptions,
  Session,
  type SessionSetup,
  type SessionState,
} from "./session.ts";
export { isOptionName } from "./shell/options.ts";
export { checkSavedShell } from "./shell/saved-state.ts";
