export { shellCommands } from "./bash.ts";
export { type ScriptOptions, Session, type SessionOptions } from "./session.ts";
