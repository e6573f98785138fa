export type { StagedWork } from "./owner/desk.ts";
export { type FoundWork, findStagedWork, openStagedWork } from "./owner/staged-work.ts";
export type { RecordedWork } from "./undo/joint-history.ts";
export { findRecordedWork } from "./undo/recorded-work.ts";
