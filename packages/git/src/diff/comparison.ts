import { diffLinesLikeGit, EncodedLines, type GitDiffOptions, type LineChange, type LineList } from "@x/diff";
import type { Budget, Task } from "@x/kernel";
import { isSameBytes } from "../repository/bytes.ts";
import type { Repository } from "../repository/repository.ts";
import { type AttributeLookup, countsAsBinary } from "../worktree/attributes.ts";
import type { DiffSettings } from "./options.ts";
import { contentOf, type Pair } from "./pairs.ts";

export interface LineComparison {
  readonly before: LineList;
  readonly after: LineList;
  readonly changes: readonly LineChange[];
}

/** The contents of a pair. A binary one has no lines. */
export interface Comparison extends LineComparison {
  readonly isBinary: boolean;
  readonly contents: readonly [Uint8Array, Uint8Array];
}

/** What is compared of a line, by the white space that is ignored. */
export const lineKeys = {
  all: (line: string) => line.replace(/[ \t\r\n]+/g, ""),
  amount: (line: string) => line.replace(/[ \t\r\n]+/g, " ").trimEnd(),
  trailing: (line: string) => line.trimEnd(),
  returns: (line: string) => line.replace(/\r?\n$/, ""),
};

export function* compareContents(
  { objects, process }: Repository,
  pair: Pair,
  { text, spaces, histogram, context }: DiffSettings,
  attributesOf?: AttributeLookup,
): Task<Comparison> {
  const contents = [yield* contentOf(objects, pair.old), yield* contentOf(objects, pair.now)] as const;
  const attribute = attributesOf && (yield* attributesOf(pair.path)).get("diff");
  if (!text && countsAsBinary(attribute, contents)) {
    return { isBinary: true, contents, before: [], after: [], changes: [] };
  }
  const options = { key: spaces && lineKeys[spaces], histogram, hasContext: context !== 0 };
  return { isBinary: false, contents, ...(yield* compareLines(...contents, process.budget, options)) };
}

/** If no context is wanted, git leaves the last equal kilobytes out of a comparison, and that can decide where a hunk lies. */
export function* compareLines(
  old: Uint8Array,
  now: Uint8Array,
  budget: Budget,
  options: GitDiffOptions & { readonly hasContext: boolean },
): Task<LineComparison> {
  const [before, after] = [new EncodedLines(old), new EncodedLines(now)];
  const tail = options.hasContext ? 0 : sharedTail(old, now);
  const [left, right] =
    tail === 0 ? [before, after] : [old, now].map((bytes) => new EncodedLines(bytes.subarray(0, -tail)));
  return { before, after, changes: yield* diffLinesLikeGit(left!, right!, budget, options) };
}

/** The size of the whole lines in the last equal kilobytes. */
function sharedTail(one: Uint8Array, other: Uint8Array): number {
  const block = (bytes: Uint8Array, tail: number) => bytes.subarray(bytes.length - tail - 1024, bytes.length - tail);
  const most = Math.min(one.length, other.length);
  let tail = 0;
  while (tail + 1024 <= most && isSameBytes(block(one, tail), block(other, tail))) tail += 1024;
  const lineEnd = one.indexOf(0x0a, one.length - tail);
  return lineEnd < 0 ? 0 : one.length - lineEnd - 1;
}
