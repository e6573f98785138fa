export { recoverApply } from "./apply/journal.ts";
export type { Change, ChangeSet, FileState } from "./change-set.ts";
export { contentHash } from "./compare/entry.ts";
export { ApplyError, type ApplyErrorCode } from "./errors.ts";
export { type ApplyOptions, Review, type Trial } from "./review.ts";
export { loadFiles, type SavedMount, saveFiles } from "./saved-files.ts";
export { countChanges } from "./stage.ts";
