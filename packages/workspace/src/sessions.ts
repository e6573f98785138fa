export type { StagedWork } from "./owner/desk.ts";
export { type FoundWork, findStagedWork, openStagedWork } from "./owner/staged-work.ts";
