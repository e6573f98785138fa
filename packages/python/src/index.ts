export { type PythonOptions, pythonCommands } from "./commands.ts";
