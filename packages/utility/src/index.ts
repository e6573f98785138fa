export { type ParsedDate, parseDate } from "./dates/parse.ts";
export { applyMode, formatMode, formatPermissions, type ModeChanges, parseMode } from "./modes.ts";
