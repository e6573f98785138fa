export { type DiffOptions, diffLines, type LineChange } from "./changes.ts";
export { groupHunks, type Hunk } from "./hunks.ts";
export { diffLinesLikeGit, type GitDiffOptions } from "./like-git.ts";
export { EncodedLines, type LineList, splitLines } from "./lines.ts";
export { formatLine, formatUnifiedHunk, unifiedDiff } from "./unified.ts";
