import { decode, encode, type Task } from "@x/kernel";
import { mergeText } from "../diff/merge.ts";
import { contentOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import type { Conflict } from "../repository/staging.ts";
import { differingPaths, type Entry, isSame, modes, type Snapshot } from "../repository/trees.ts";
import { isBinary } from "../text.ts";
import { ancestorsOf } from "./paths.ts";

export interface Merge {
  /** What the work tree should hold, conflict markers included. New blobs are drafts. */
  readonly files: Snapshot;
  readonly conflicts: ReadonlyMap<string, Conflict>;
  readonly messages: readonly string[];
}

type Labels = readonly [ours: string, theirs: string];

/** Merges file by file. A rename counts as a deletion and an addition. */
export function* mergeSnapshots(
  repository: Repository,
  sides: readonly [base: Snapshot, ours: Snapshot, theirs: Snapshot],
  labels: Labels,
): Task<Merge> {
  const files = new Map(sides[1]);
  const conflicts = new Map<string, Conflict>();
  const messages: string[] = [];
  for (const path of differingPaths(sides[0], sides[2])) {
    const stages = sides.map((side) => side.get(path));
    const [base, ours, theirs] = stages;
    if (isSame(base, ours) || isSame(ours, theirs)) {
      if (theirs) files.set(path, theirs);
      else files.delete(path);
    } else if (ours && theirs) {
      if (ours.id !== base?.id && theirs.id !== base?.id) messages.push(`Auto-merging ${path}`);
      const { entry, isClean } = yield* mergeFile(repository, base, ours, theirs, labels);
      files.set(path, entry);
      if (isClean) continue;
      conflicts.set(path, stages);
      messages.push(`CONFLICT (${base ? "content" : "add/add"}): Merge conflict in ${path}`);
    } else {
      const [kept, deleted] = ours ? labels : labels.toReversed();
      files.set(path, (ours ?? theirs)!);
      conflicts.set(path, stages);
      messages.push(
        `CONFLICT (modify/delete): ${path} deleted in ${deleted} and modified in ${kept}.  Version ${kept} of ${path} left in tree.`,
      );
    }
  }
  const clash = [...files.keys()].flatMap(ancestorsOf).find((directory) => files.has(directory));
  if (clash) throw fatal(`'${clash}' is a file on one side and a directory on the other, which this git cannot merge`);
  return { files, conflicts, messages };
}

function* mergeFile(
  { objects, process }: Repository,
  base: Entry | undefined,
  ours: Entry,
  theirs: Entry,
  labels: Labels,
): Task<{ entry: Entry; isClean: boolean }> {
  if ([ours, theirs].some(({ mode }) => mode !== modes.file && mode !== modes.executable))
    return { entry: ours, isClean: false };
  const mode = ours.mode === base?.mode ? theirs.mode : ours.mode;
  if (ours.id === base?.id || theirs.id === base?.id)
    return { entry: { mode, id: ours.id === base.id ? theirs.id : ours.id }, isClean: true };
  const contents = [
    yield* contentOf(objects, base),
    yield* contentOf(objects, ours),
    yield* contentOf(objects, theirs),
  ] as const;
  if (contents.some(isBinary)) return { entry: ours, isClean: false };
  const { text, isClean } = yield* mergeText(
    [decode(contents[0]), decode(contents[1]), decode(contents[2])],
    labels,
    process.budget,
  );
  return { entry: { mode, id: objects.draft(encode(text)) }, isClean };
}
