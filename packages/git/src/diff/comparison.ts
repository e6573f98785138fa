import { diffLinesLikeGit, type LineChange, splitLines } from "@x/diff";
import { decode, type Task } from "@x/kernel";
import type { Repository } from "../repository/repository.ts";
import { isBinary } from "../text.ts";
import type { AttributeLookup } from "../worktree/rules.ts";
import type { DiffSettings } from "./options.ts";
import { contentOf, type Pair } from "./pairs.ts";

/** The contents of a pair. A binary one has no lines. */
export interface Comparison {
  readonly isBinary: boolean;
  readonly contents: readonly [Uint8Array, Uint8Array];
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly changes: readonly LineChange[];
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
  { text, spaces, histogram }: DiffSettings,
  attributesOf?: AttributeLookup,
): Task<Comparison> {
  const contents = [yield* contentOf(objects, pair.old), yield* contentOf(objects, pair.now)] as const;
  const attribute = attributesOf && (yield* attributesOf(pair.path)).get("diff");
  if (!text && (attribute === "unset" || (attribute !== "set" && contents.some(isBinary)))) {
    return { isBinary: true, contents, before: [], after: [], changes: [] };
  }
  const [before, after] = [splitLines(decode(contents[0])), splitLines(decode(contents[1]))];
  const changes = yield* diffLinesLikeGit(before, after, process.budget, {
    key: spaces && lineKeys[spaces],
    histogram,
  });
  return { isBinary: false, contents, before, after, changes };
}
