export { type DiffOptions, diffLines, type LineChange } from "./changes.ts";
export { parseBinaryLine } from "./git-patch/binary.ts";
export { type FileChange, formatGitPatch, type PatchBody } from "./git-patch/format.ts";
export { quotePath, unquotePath } from "./git-patch/quoting.ts";
export { groupHunks, type Hunk } from "./hunks.ts";
export { diffLinesLikeGit, type GitDiffOptions } from "./like-git.ts";
export { EncodedLines, type LineList, splitLines } from "./lines.ts";
export { formatLine, formatUnifiedHunk, unifiedDiff } from "./unified.ts";
