export { recover } from "./apply/journal.ts";
export type { Change, ChangeSet, FileState } from "./change-set.ts";
export { hashOf } from "./compare/entry.ts";
export { ApplyError, type ApplyErrorCode } from "./errors.ts";
export { formatLiteral } from "./patch/binary.ts";
export { quotePath } from "./patch/quote-path.ts";
export { type ApplyOptions, Review, type Trial } from "./review.ts";
export {
  loadFiles,
  type SavedEntry,
  type SavedFiles,
  type SavedMount,
  type SavedPath,
  saveFiles,
} from "./saved-files.ts";
export { countChanges } from "./stage.ts";
