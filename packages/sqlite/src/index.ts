export { type SqliteOptions, sqliteCommands } from "./commands.ts";
