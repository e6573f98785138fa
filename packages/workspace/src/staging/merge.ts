import { attempt, joinPath, SystemError, type Task } from "@x/kernel";
import { directoriesAbove } from "../paths.ts";
import { type FileState, isDirectory, isSame } from "./file-state.ts";
import { baseOf, type Entry, isChange } from "./ledger.ts";
import { type Conflict, conflictsIn, mergeBytes, oursOf, type Piece, unsharedLines } from "./merge-text.ts";
import type { Stage } from "./stage.ts";

/** Why a path is looked at. */
export interface Cause {
  readonly diskMoved: boolean;
  /** That of what the agent has just changed. */
  readonly serial: number;
}

/** Brings one path into step with the disk, as git would merge it. What lies beneath it must have been done first. */
export function* mergePath(stage: Stage, path: string, cause: Cause): Task<void> {
  const entry = stage.ledger.get(path);
  if (!entry) return;
  const { staged, disk } = entry;
  const base = baseOf(entry);
  if (isDirectory(staged)) return yield* mergeDirectory(stage, path, entry);
  if (isDirectory(disk) && isDirectory(base)) return yield* mergeRemoval(stage, path, entry);
  // A file that was only touched stays staged, since its time matters to `make`.
  if (!entry.base) return staged || disk ? undefined : yield* stage.revert(path);
  if (isSame(staged, disk)) return yield* stage.revert(path);
  if (entry.base === "unknown") return yield* mergeFile(stage, path, entry, cause);
  if (isSame(base, disk)) return yield* stage.restage(path, staged);
  if (base?.type === staged?.type && base?.hash === staged?.hash) {
    const keepsMode = disk?.type === "file" && staged?.type === "file" && staged.mode !== base!.mode;
    return yield* keepsMode ? stage.restage(path, { ...disk, mode: staged.mode }) : stage.revert(path);
  }
  if (!staged && base?.type === "file" && (yield* followMove(stage, path, base, disk))) return;
  yield* mergeFile(stage, path, entry, cause);
}

function* mergeDirectory(stage: Stage, path: string, entry: Entry): Task<void> {
  const { staged, disk } = entry;
  const base = baseOf(entry);
  const children = stage.ledger.childrenOf(path);
  if (!entry.base) return children.size === 0 && !isChange(entry) ? yield* stage.revert(path) : undefined;
  if (isDirectory(disk)) {
    const hasNewMode = isDirectory(base) && base!.mode !== staged!.mode;
    return yield* hasNewMode ? stage.restage(path, staged) : stage.revert(path);
  }
  const isNeeded = !isDirectory(base) || [...children].some((child) => stage.ledger.get(child)!.staged);
  if (!isNeeded) return yield* stage.revert(path);
  if (!disk || isSame(base, disk)) return yield* stage.restage(path, staged);
  markClash(stage, path, []);
}

/** A directory that was to go stays, if someone has put something in it that the agent never saw. */
function* mergeRemoval(stage: Stage, path: string, { staged, base }: Entry): Task<void> {
  const listing = yield* attempt(stage.disk.list(path));
  const isNew = ({ name }: { name: string }): boolean => !stage.ledger.get(joinPath(path, name));
  if (listing instanceof SystemError || !listing.some(isNew)) return base && (yield* stage.restage(path, staged));
  const obstacle = [path, ...directoriesAbove(path)].find((place) => {
    const state = stage.ledger.get(place)!.staged;
    return state && !isDirectory(state);
  });
  if (obstacle === undefined) return yield* stage.revert(path);
  stage.ledger.update(obstacle, { base: stage.ledger.get(obstacle)!.disk });
  markClash(stage, obstacle, []);
}

/** An edit on the disk to a file that the agent has moved goes to where the file is now. */
function* followMove(stage: Stage, path: string, base: FileState, disk: FileState | undefined): Task<boolean> {
  const [destination, moved] = [...stage.ledger.all].find(([, { from }]) => from === path) ?? [];
  if (!destination || moved?.staged?.type !== "file" || moved.base || disk?.type !== "file") return false;
  const current = yield* attempt(stage.contents.addFile(stage.disk, path, disk.size));
  if (current instanceof SystemError || current.hash !== disk.hash) return false;
  const mode = mergeMode(base, moved.staged, disk);
  if (moved.staged.hash === base.hash) yield* stage.restage(destination, { ...disk, mode }, { news: "merged" });
  else {
    const pieces = yield* mergeStates(stage, base, moved.staged, disk);
    if (!pieces || conflictsIn(pieces).length > 0) return false;
    yield* stage.restageBytes(destination, oursOf(pieces), { news: "merged" }, mode);
  }
  yield* stage.restage(path, undefined);
  return true;
}

/** Once it has been told of a clash, the agent settles it by changing the lines in question or, without any, the file. */
function* mergeFile(stage: Stage, path: string, entry: Entry, { diskMoved, serial }: Cause): Task<void> {
  const { staged, disk, clash } = entry;
  const base = baseOf(entry);
  const isAnswer = clash !== undefined && entry.serial === serial && !diskMoved && !entry.news;
  const areFiles = base?.type === "file" && staged?.type === "file" && disk?.type === "file";
  const mode = areFiles ? mergeMode(base, staged, disk) : undefined;
  if (areFiles && (disk.hash === base.hash || disk.hash === staged.hash)) {
    yield* stage.restage(path, { ...staged, mode: mode! });
  } else {
    const pieces = areFiles ? yield* mergeStates(stage, base, staged, disk) : undefined;
    if (!pieces) return yield* clashWithoutBase(stage, path, entry, isAnswer, diskMoved);
    const conflicts = conflictsIn(pieces);
    if (conflicts.some((conflict) => !isAnswer || stands(conflict, clash))) {
      const lines = conflicts.map(({ ours }) => ours.join(""));
      return markClash(stage, path, lines, diskMoved);
    }
    const outcome = conflicts.length > 0 ? { overrides: true } : ({ news: "merged" } as const);
    yield* stage.restageBytes(path, oursOf(pieces), outcome, mode);
  }
  if (!isChange(stage.ledger.get(path)!)) yield* stage.revert(path);
}

/** Two texts with no base differ in the agent's own edits too, so it is enough that one line differs no longer. */
function* clashWithoutBase(stage: Stage, path: string, entry: Entry, isAnswer: boolean, isNews: boolean): Task<void> {
  const { staged, disk, clash = [] } = entry;
  const differing = unsharedLines(conflictsIn((yield* mergeStates(stage, undefined, staged, disk)) ?? []));
  const standsStill = clash.length > 0 && clash.every((line) => differing.has(line));
  if (isAnswer && !standsStill) return yield* stage.restage(path, staged, { overrides: true });
  markClash(stage, path, entry.clash && !isNews ? clash : [...differing], isNews);
}

/** Whether the agent still has the lines that clashed, and has not taken in the disk's. */
function stands({ ours, theirs }: Conflict, clashed: readonly string[]): boolean {
  const [mine, other] = [ours.join(""), theirs.join("")];
  const hasLines = (lines: string): boolean => (lines === "" ? mine === "" : `\n${mine}`.includes(`\n${lines}`));
  return clashed.some(hasLines) && !(other !== "" && hasLines(other));
}

export function markClash(stage: Stage, path: string, clash: readonly string[], isNews = false): void {
  const entry = stage.ledger.get(path)!;
  stage.ledger.update(path, { clash, news: isNews || !entry.clash ? "clash" : entry.news });
}

function mergeMode(base: FileState, staged: FileState, disk: FileState): number {
  return staged.mode === base.mode ? disk.mode : staged.mode;
}

/** Merges three files of the store. With no base, the two others conflict wherever they differ. */
export function* mergeStates(
  stage: Stage,
  base: FileState | undefined,
  ours: FileState | undefined,
  theirs: FileState | undefined,
): Task<Piece[] | undefined> {
  const original = base ? yield* stage.bytesOf(base) : new Uint8Array();
  return yield* mergeBytes(original, yield* stage.bytesOf(ours), yield* stage.bytesOf(theirs));
}
