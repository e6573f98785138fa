export { type JsOptions, jsCommands } from "./commands.ts";
