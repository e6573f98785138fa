export { shellCommands } from "./bash.ts";
export { hasBuiltin } from "./builtins/table.ts";
export {
  type CompiledScript,
  type Departures,
  type ScriptOptions,
  Session,
  type SessionOptions,
  type SessionState,
} from "./session.ts";
export { isOptionName, type OptionName } from "./shell/options.ts";
export { checkSavedShell, type SavedFunction, type SavedShell, type SavedVariable } from "./shell/saved-state.ts";
