import { readCommit, readTreePair, type Snapshot } from "@x/git/internal";
import { joinPath, parentOf, type Task } from "@x/kernel";
import { isChange, type Ledger, type Value } from "../staging/ledger.ts";
import { ifSound, readText } from "./inspect.ts";
import { placeOf } from "./places.ts";
import { setAside, showMove, unknown } from "./references.ts";
import { type StagedRepository, shortName } from "./staged-repository.ts";

/** The files that differ between a commit and the one that someone went on to. */
export interface Departure {
  readonly start: Snapshot;
  readonly end: Snapshot;
}

export interface Checkouts {
  /** The branches that someone has checked out on the disk. */
  readonly takenOver: Set<string>;
  /** By git directory: what the agent had committed where it was, which does not belong where the disk now is. */
  readonly departures: Map<string, Departure>;
}

function headsOf(repository: StagedRepository): ReturnType<StagedRepository["entries"]> {
  return repository.entries("reference").filter(([path]) => placeOf(repository.stage, path)!.name === "HEAD");
}

/** Follows a checkout on the disk. The agent's commits stay on their branch, and what it has not committed comes along. */
export function* mergeHeads(repository: StagedRepository, tell: (note: string) => void): Task<Checkouts> {
  const checkouts: Checkouts = { takenOver: new Set(), departures: new Map() };
  for (const [path, entry] of headsOf(repository)) {
    if (!entry.move) continue;
    // A rebase moves its branch when it ends, and fails if that has moved meanwhile, unless the agent has ended it.
    for (const folder of ["rebase-merge", "rebase-apply"]) {
      const file = joinPath(parentOf(path), `${folder}/head-name`);
      const branch = yield* readText(repository.stage.disk, file);
      const known = repository.stage.ledger.get(file);
      if (branch && !(known && !known.staged && !known.base)) checkouts.takenOver.add(branch.trim());
    }
    const { from, to } = entry.move;
    const now = yield* repository.valueOnDisk(path);
    if (now === from && to !== from) yield* showMove(repository, path, entry.move);
    if (now === from && !entry.base) continue;
    if (now === to) yield* repository.stage.revert(path);
    if (now === from || now === to) continue;
    const [start, end] = [yield* repository.commitOf(from, "from"), yield* repository.commitOf(to, "to")];
    const departure = start === end || start === unknown ? undefined : yield* ifSound(compare(repository, start, end));
    yield* repository.stage.revert(path);
    if (now?.startsWith("ref: ")) checkouts.takenOver.add(now.slice("ref: ".length));
    if (departure) checkouts.departures.set(parentOf(path), departure);
    if (departure) yield* leaveBehind(repository, parentOf(path), departure);
    const isAdrift = end !== undefined && end === to && end !== start;
    const home = isAdrift ? yield* setAside(repository, "refs/heads/detached", entry, end) : shortName(to ?? "");
    tell(
      `${shortName(now ?? "")} has been checked out on disk, and you are on it too${departure ? `; your commits are on ${home}` : ""}`,
    );
  }
  return checkouts;
}

export function* compare({ git }: StagedRepository, start: Value, end: Value): Task<Departure> {
  const trees = [start && (yield* readCommit(git, start)).tree, end && (yield* readCommit(git, end)).tree] as const;
  const sides = yield* readTreePair(git.objects, ...trees);
  return { start: sides[0], end: sides[1] };
}

/** Unstages the files that are just as the agent committed them. */
function* leaveBehind(repository: StagedRepository, directory: string, { start, end }: Departure): Task<void> {
  const tree = repository.workTreeOf(directory);
  for (const name of new Set([...start.keys(), ...end.keys()])) {
    const place = repository.stageOf(tree, name);
    if (!place?.stage.ledger.get(place.path) || (yield* repository.blobIdAt(place)) !== end.get(name)?.id) continue;
    const { stage, path } = place;
    yield* stage.revert(path);
    for (let parent = parentOf(path); isEmptied(stage.ledger, parent); parent = parentOf(parent))
      yield* stage.revert(parent);
  }
}

function isEmptied(ledger: Ledger, directory: string): boolean {
  return directory !== "/" && ledger.changed.has(directory) && ledger.childrenOf(directory).size === 0;
}

/** While git state is staged, each `HEAD` that it rests on is remembered, so that a checkout on the disk is noticed. */
export function* pinHeads(repository: StagedRepository): Task<void> {
  const { stage, own, common } = repository;
  const indexes = repository.entries("index").filter(([, entry]) => isChange(entry));
  const hasMoves = repository.entries("reference").some(([, { move }]) => move && move.from !== move.to);
  const directories = new Set([...indexes.map(([path]) => parentOf(path)), ...(hasMoves ? [own ?? common] : [])]);
  for (const [path, { move }] of headsOf(repository))
    if (move?.from === move?.to && !directories.has(parentOf(path))) yield* stage.revert(path);
  for (const path of [...directories].map((directory) => joinPath(directory, "HEAD"))) {
    if (stage.ledger.get(path)?.move) continue;
    const value = yield* repository.valueOnDisk(path);
    yield* stage.enter(path);
    stage.ledger.update(path, { move: { from: value, to: value } });
  }
}
