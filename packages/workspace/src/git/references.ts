import { decode, encode, nameOf, type Task } from "@x/kernel";
import { baseOf, type Entry, type Value } from "../staging/ledger.ts";
import { hashOf } from "../store/hash.ts";
import { ifSound, readText } from "./inspect.ts";
import { takeSpares } from "./spares.ts";
import { parsePackedReferences, type StagedRepository, shortName } from "./staged-repository.ts";

/** Stands for a value that the agent moved a reference from, and that is no longer known. No reference has it. */
export const unknown = "unknown";

/**
 * Works out which references the agent has moved, from what it has written. A reference may be loose or packed on
 * either side, and to go from one to the other is no move.
 */
export function* noteMoves(repository: StagedRepository, written: ReadonlySet<string>, serial: number): Task<void> {
  const { stage } = repository;
  const packedPath = repository.at("packed-refs");
  const paths = new Set(
    repository.entries("reference").flatMap(([path, { move }]) => (!move || written.has(path) ? path : [])),
  );
  // Once the agent's list has been read, the one that is staged is ours.
  const isRepacked = (stage.ledger.get(packedPath)?.serial ?? 0) > 0;
  if (paths.size === 0 && !isRepacked) return;
  const packedBefore = yield* textBefore(repository, packedPath);
  const before = packedBefore === unknown ? yield* repository.packedOnDisk() : parsePackedReferences(packedBefore);
  const after = parsePackedReferences(yield* readText(stage.view, packedPath));
  for (const name of isRepacked ? new Set([...before.keys(), ...after.keys()]) : []) {
    const isSound = /^refs(\/[^./\0][^/\0]*)+$/.test(name);
    if (isSound && before.get(name) !== after.get(name)) paths.add(repository.at(name));
  }
  for (const path of paths) {
    yield* stage.enter(path);
    const { move } = stage.ledger.get(path)!;
    const name = repository.nameAt(path);
    const to = (yield* readText(stage.view, path))?.trim() ?? after.get(name);
    const packed = packedBefore === unknown ? unknown : before.get(name);
    const from = move ? move.from : ((yield* textBefore(repository, path))?.trim() ?? packed);
    const authorship = move?.to === to && move ? {} : { serial, authored: JSON.stringify([path, to]) };
    const spares = to === undefined || to === from ? undefined : yield* ifSound(takeSpares(repository, to));
    stage.ledger.update(path, { move: { from, to }, spares, ...authorship });
  }
}

/** What a file held when the agent changed it. */
function* textBefore({ stage }: StagedRepository, path: string): Task<string | undefined> {
  const entry = stage.ledger.get(path);
  if (!entry?.base) return yield* readText(stage.disk, path);
  if (entry.base === "absent") return undefined;
  const bytes = yield* stage.bytesOf(baseOf(entry));
  return bytes ? decode(bytes) : unknown;
}

/**
 * Holds each of the agent's moves to compare-and-swap. Where the disk has moved too, it wins, and the agent's commits
 * get a branch of their own. `takenOver` has the branches that someone has checked out since the agent moved them.
 */
export function* mergeReferences(
  repository: StagedRepository,
  takenOver: ReadonlySet<string>,
  tell: (note: string) => void,
): Task<void> {
  const { stage } = repository;
  for (const [path, entry] of repository.entries("reference")) {
    if (!entry.move || (nameOf(path) === "HEAD" && !path.startsWith(repository.at("refs/")))) continue;
    const { from, to } = entry.move;
    const name = repository.nameAt(path);
    const now = yield* repository.valueOnDisk(path);
    if (to === now || to === from) yield* stage.revert(path);
    else if (to === undefined && (yield* isCheckedOut(repository, name))) {
      yield* withdraw(repository, path);
      tell(`the branch ${shortName(name)} is checked out on disk, so it is no longer deleted`);
    } else if (now !== from && name === "refs/stash") yield* mergeStash(repository, path, now);
    else if (!takenOver.has(name) && (now === from || (yield* isOvertaken(repository, entry.move, now))))
      yield* showMove(repository, path, { from: now, to });
    else {
      yield* withdraw(repository, path);
      if (name.startsWith("refs/remotes/")) continue;
      const isLost = to !== undefined && !(yield* repository.isAncestor(to, now));
      const rest = isLost ? `; your commits are on ${yield* setAside(repository, name, entry, to)}` : "";
      tell(
        `${shortName(name)} has ${takenOver.has(name) ? "been checked out" : "moved"} on disk, and stays as it is there${rest}`,
      );
    }
  }
  yield* showDeletions(repository);
}

/** Whether the disk has only moved on along the way that the agent went. */
function* isOvertaken(
  repository: StagedRepository,
  { from, to }: NonNullable<Entry["move"]>,
  now: Value,
): Task<boolean> {
  const hasAdvanced = from === undefined || from === unknown || (yield* repository.isAncestor(from, now));
  return hasAdvanced && (yield* repository.isAncestor(now, to));
}

function* isCheckedOut(repository: StagedRepository, name: string): Task<boolean> {
  const linked = (yield* ifSound(repository.stage.disk.list(repository.at("worktrees")))) ?? [];
  for (const head of ["HEAD", ...linked.map((tree) => `worktrees/${tree.name}/HEAD`)])
    if ((yield* repository.valueAt(repository.at(head), "to")) === `ref: ${name}`) return true;
  return false;
}

function* withdraw(repository: StagedRepository, path: string): Task<void> {
  yield* repository.stage.revert(path);
  yield* repository.stage.revert(repository.at(`logs/${repository.nameAt(path)}`));
}

/** The stash is its log, which has been merged already. */
function* mergeStash(repository: StagedRepository, path: string, now: Value): Task<void> {
  const log = yield* readText(repository.stage.view, repository.at("logs/refs/stash"));
  const to = log?.trimEnd().split("\n").at(-1)?.split(" ")[1];
  yield* to === now ? repository.stage.revert(path) : showMove(repository, path, { from: now, to });
}

/** Gives a commit a name that is free, and returns that. */
export function* setAside(repository: StagedRepository, name: string, entry: Entry, to: string): Task<string> {
  const isTaken = function* (candidate: string): Task<boolean> {
    const path = repository.at(candidate);
    return (
      (yield* repository.valueAt(path, "to")) !== undefined || (yield* repository.stage.view.stat(path)) !== undefined
    );
  };
  let aside = `${name}-nacre`;
  for (let number = 2; yield* isTaken(aside); number++) aside = `${name}-nacre-${number}`;
  const { serial, authored, spares } = entry;
  yield* repository.stage.restageBytes(repository.at(aside), encode(`${to}\n`), {
    serial,
    authored,
    spares,
    move: { from: undefined, to },
  });
  return shortName(aside);
}

/** A moved reference is always staged loose. */
export function* showMove({ stage }: StagedRepository, path: string, move: NonNullable<Entry["move"]>): Task<void> {
  const entry = stage.ledger.get(path)!;
  const bytes = move.to === undefined ? undefined : encode(`${move.to}\n`);
  const isShown = !entry.base && entry.move?.from === move.from && entry.staged?.hash === (bytes && hashOf(bytes));
  if (!isShown) yield* bytes ? stage.restageBytes(path, bytes, { move }) : stage.restage(path, undefined, { move });
}

/** The staged list of packed references is the disk's, less those that the agent has deleted. */
function* showDeletions(repository: StagedRepository): Task<void> {
  const path = repository.at("packed-refs");
  const deleted = repository.entries("reference").filter(([, { move }]) => move && move.to === undefined);
  const names = new Set(deleted.map(([reference]) => repository.nameAt(reference)));
  const text = names.size > 0 ? ((yield* readText(repository.stage.disk, path)) ?? "") : "";
  // A line that starts with a caret belongs to the tag before it.
  const kept = text.split(/^(?!\^)/m).filter((record) => !names.has(/^[0-9a-f]+ (.+)/.exec(record)?.[1] ?? ""));
  if (kept.join("") === text) return yield* repository.stage.revert(path);
  yield* repository.stage.restageBytes(path, encode(kept.join("")), { serial: 0 });
}
