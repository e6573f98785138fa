import { compareText, encode, just, noBytes } from "@x/kernel";
import { contentAt, type Entry as Side } from "@x/review/content";
import type { Difference } from "@x/review/plumbing";
import { placeOf } from "../git/places.ts";
import { hashOf } from "../store/hash.ts";
import { type FileState, isDirectory } from "./file-state.ts";
import { authorshipOf, type Entry, isChange } from "./ledger.ts";
import type { Stage } from "./stage.ts";

/** A stage's changes in the form that describes and writes them. Parents come first. */
export function differencesOf(stage: Stage): Difference[] {
  const { ledger } = stage;
  const numbers = new Map<string, number>();
  const differences: Difference[] = [];
  for (const path of [...ledger.changed].sort(compareText)) {
    const place = placeOf(stage, path);
    if (place?.kind === "lock") continue;
    const { disk, staged, clash, from = path } = ledger.get(path)!;
    // The two halves of a move share a number.
    if (!numbers.has(from)) numbers.set(from, numbers.size);
    const [before, after] = [sideOf(stage, path, disk), sideOf(stage, path, staged)];
    differences.push({ path, before, after, conflict: clash !== undefined, inode: numbers.get(from), inGit: !!place });
  }
  return differences;
}

function sideOf({ contents, disk }: Stage, path: string, state: FileState | undefined): Side | undefined {
  if (!state) return undefined;
  if (state.type !== "file")
    return { ...state, read: () => just(state.target === undefined ? noBytes : encode(state.target)) };
  const content = contents.get(state.hash);
  if (!content) return { ...state, ...contentAt(disk, path, state.hash) };
  return { ...state, read: () => content.read(), stream: (use) => content.stream(use) };
}

/** The entries that stand for a decision of the agent's. git's objects, logs and drafts only follow from those. */
export function decisionsOf(stage: Stage): [path: string, entry: Entry][] {
  return [...stage.ledger.all].filter(([path, entry]) => {
    if (entry.serial === 0 || !(entry.move ? entry.move.from !== entry.move.to : isChange(entry))) return false;
    const kind = placeOf(stage, path)?.kind;
    if (kind === "other") return !isDirectory(entry.staged ?? entry.disk);
    return kind === undefined || kind === "reference" || kind === "index" || kind === "config";
  });
}

/** It changes when the agent changes anything, and when something on the disk comes to be in its way. */
export function idOf(stages: readonly Stage[]): string {
  const facts = stages.flatMap((stage) =>
    decisionsOf(stage).map(([path, entry]) => {
      const overwritten = entry.clash ? JSON.stringify(entry.disk?.hash ?? null) : "";
      return `${stage.mount.point} ${authorshipOf(path, entry)}${overwritten}`;
    }),
  );
  return hashOf(encode(facts.sort().join("\n")));
}
