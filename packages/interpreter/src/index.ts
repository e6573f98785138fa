export { shellCommands } from "./bash.ts";
export { hasBuiltin } from "./builtins/table.ts";
export { type ScriptOptions, Session, type SessionOptions } from "./session.ts";
export type { TranslatedScript } from "./translated/contract.ts";
