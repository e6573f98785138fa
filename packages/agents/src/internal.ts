// For nacre's other packages. Any of it may change in any release.

export { settingFor } from "./create-tools.ts";
export { wellFormed, writeWithParents } from "./files/text.ts";
export { beforeRemarks, cutMiddle, defaultRoom, fits, type Room } from "./output/room.ts";
export { shorten } from "./output/shorten.ts";
export { Transcript } from "./output/transcript.ts";
export { portableSchema, standardSchema } from "./schema.ts";
export { type Call, type Declaration, defineTool, type FileCall, failureOf } from "./tool.ts";
export { bashTool } from "./tools/bash.ts";
export { editFileTool, readFileTool, writeFileTool } from "./tools/files.ts";
export { globTool, grepTool } from "./tools/search.ts";
