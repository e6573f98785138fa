// The parts of git that a workspace needs, to merge and to describe what is staged in a repository.
export { markConflicts, mergeLines, type Piece } from "./diff/merge.ts";
export { GitFailure } from "./failure.ts";
export { type Commit, parseHeaders, readCommit, subjectOf } from "./history/commits.ts";
export { mergeBases } from "./history/merge-bases.ts";
export { diverge } from "./history/walk.ts";
export {
  formatIndex,
  type IndexRow,
  indexFlags,
  parseIndex,
  plainlyDiffer,
  stampOf,
} from "./repository/index-format.ts";
export { idOf } from "./repository/objects.ts";
export { openRepositoryAt, type Repository } from "./repository/repository.ts";
export { type Entry, entryAt, modes, readTree, readTreePair, type Snapshot } from "./repository/trees.ts";
export { ignoredPartOf, loadIgnoreRules } from "./worktree/ignores.ts";
