import { outerPath } from "@x/fs/internal";
import { markConflicts } from "@x/git/internal";
import type { Task } from "@x/kernel";
import { spellPath } from "@x/review/listing";
import { placeOf } from "../git/places.ts";
import { listed, staleReads } from "../wording.ts";
import { baseOf, type Entry } from "./ledger.ts";
import { mergeStates } from "./merge.ts";
import { conflictsIn } from "./merge-text.ts";
import type { Stage } from "./stage.ts";

const maxClashes = 5;
const maxExcerpt = 1500;

/** Words what has happened on the disk for the agent, who is then taken to know. */
export function* takeNews(stages: readonly Stage[], root: string, mayRead: (path: string) => boolean): Task<string[]> {
  const names = { clash: [] as string[], merged: [] as string[], read: [] as string[] };
  const notes: string[] = [];
  for (const stage of stages) {
    const { ledger, reads, mount } = stage;
    const spell = (path: string): string => spellPath(outerPath(mount.point, path), root);
    for (const path of [...ledger.news].sort()) {
      const entry = ledger.get(path)!;
      ledger.update(path, { news: undefined });
      if (entry.news === "clash" && notes.length < maxClashes)
        notes.push(`${spell(path)} ${yield* describeClash(stage, path, entry, mayRead(outerPath(mount.point, path)))}`);
      else names[entry.news!].push(spell(path));
    }
    names.read.push(
      ...reads
        .takeOutdated()
        .filter((path) => !ledger.changed.has(path))
        .map(spell),
    );
  }
  if (names.clash.length > 0) notes.push(`these clash with the disk too: ${listed(names.clash)}`);
  if (names.merged.length > 0)
    notes.push(`changed on disk, and merged with your staged version: ${listed(names.merged)}`);
  if (names.read.length > 0) notes.push(staleReads(names.read));
  return notes;
}

function* describeClash(stage: Stage, path: string, entry: Entry, isReadable: boolean): Task<string> {
  const { staged, disk, clash = [] } = entry;
  if (placeOf(stage, path)?.kind === "index")
    return "cannot be applied, since it changes files outside the project or cannot be merged; undo that, or discard .git";
  const event = disk ? "has changed on disk" : "has been deleted on disk";
  const yours = staged ? "your staged version" : "your deleting it";
  const pieces = isReadable ? yield* mergeStates(stage, baseOf(entry), staged, disk) : undefined;
  const excerpt = markConflicts(conflictsIn(pieces ?? []), ["yours", "on disk"]);
  const shown = excerpt.length > maxExcerpt ? `${excerpt.slice(0, maxExcerpt)}…\n` : excerpt;
  const remedy = clash.length > 0 ? "Rewrite those lines as they should be" : "Change it to what it should be";
  const advice = `${staged ? `${remedy}, or discard` : "Discard"} it to take the disk's version. Until then it cannot be applied or committed`;
  return `${event}, which clashes with ${yours}. Both are kept, and you still see yours.${shown ? `\n${shown}` : " "}${advice}`;
}
