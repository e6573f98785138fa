export { type Change, type DiffOptions, diffLines, splitLines } from "./changes.ts";
export { groupHunks, type Hunk } from "./hunks.ts";
export { formatLine, formatUnifiedHunk, unifiedDiff } from "./unified.ts";
