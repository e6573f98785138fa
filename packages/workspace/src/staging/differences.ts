import { compareText, encode, just, noBytes } from "@x/kernel";
import { contentAt, type Entry as Side } from "@x/review/content";
import type { Difference } from "@x/review/internal";
import { placeOf } from "../git/places.ts";
import type { Content } from "../store/content.ts";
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
    const [before, after] = [sideIn(stage, path, disk), sideIn(stage, path, staged)];
    differences.push({ path, before, after, conflict: clash !== undefined, inode: numbers.get(from), inGit: !!place });
  }
  return differences;
}

/** A file that the store lacks is the disk's. */
function sideIn({ contents, disk }: Stage, path: string, state: FileState | undefined): Side | undefined {
  if (state?.type !== "file") return sideOf(state);
  const content = contents.get(state.hash);
  return content ? sideOf(state, content) : { ...state, ...contentAt(disk, path, state.hash) };
}

/** A state in the form that describes and writes it. */
export function sideOf(state: FileState | undefined, content?: Content): Side | undefined {
  if (!state) return undefined;
  if (content) return { ...state, read: () => content.read(), stream: (use) => content.stream(use) };
  return { ...state, read: () => just(state.target === undefined ? noBytes : encode(state.target)) };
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
