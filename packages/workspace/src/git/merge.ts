import { decode, encode, isWithin, joinPath, parentOf, type Task } from "@x/kernel";
import { childrenFirst } from "../paths.ts";
import { mergeSettings } from "../policy/git-config.ts";
import { isDirectory } from "../staging/file-state.ts";
import { baseOf, type Entry } from "../staging/ledger.ts";
import { mergePath } from "../staging/merge.ts";
import { type Departure, mergeHeads, pinHeads } from "./heads.ts";
import { mergeIndex } from "./index-merge.ts";
import { ifSound, readText, succeeds } from "./inspect.ts";
import { placeOf } from "./places.ts";
import { mergeReferences, noteMoves } from "./references.ts";
import { useSpares } from "./spares.ts";
import type { StagedRepository } from "./staged-repository.ts";

/** What has happened since the last merge. */
export interface Events {
  readonly written: ReadonlySet<string>;
  readonly moved: ReadonlySet<string>;
  readonly serial: number;
  /** The files whose changes have been dropped, as scripts spell them. They leave the index too. */
  readonly discarded: ReadonlySet<string>;
  readonly committed: Departure | undefined;
  /** See `IndexMerge`. */
  readonly prefix: string | undefined;
  tell(note: string): void;
}

/** git needs these even when they are empty. */
const framework = /^(objects(\/.*)?|(logs\/)?refs(\/[^/]+)?|logs)$/;

/** Brings what is staged in a repository that the disk has too into step with it. Each kind of file has its own way. */
export function* mergeRepository(repository: StagedRepository, events: Events): Task<void> {
  const { stage } = repository;
  const { written, moved, discarded, tell } = events;
  const isAffected = ([path]: [string, Entry]): boolean => written.has(path) || moved.has(path);
  const mergeAsFile = (path: string): Task<void> =>
    mergePath(stage, path, { diskMoved: moved.has(path), serial: events.serial });

  const isOurs = (path: string): boolean =>
    isWithin(path, repository.common) && placeOf(stage, path)!.common === repository.common;
  const affected = childrenFirst([...new Set([...written, ...moved])].filter(isOurs));

  // Objects only accumulate.
  for (const path of affected.filter((one) => placeOf(stage, one)!.kind === "object")) {
    const entry = stage.ledger.get(path);
    if (entry?.disk || !entry?.staged) yield* stage.revert(path);
  }
  yield* ifSound(useSpares(repository));
  yield* noteMoves(repository, written, events.serial);
  for (const [path, entry] of repository.entries("log").filter(isAffected)) yield* mergeLog(repository, path, entry);
  const { takenOver, departures } = yield* mergeHeads(repository, tell);
  yield* mergeReferences(repository, takenOver, tell);

  const sparse = events.prefix === undefined || !repository.own ? undefined : joinPath(repository.own, "index");
  const isNew = sparse !== undefined && !stage.view.memo(sparse);
  if (sparse) yield* stage.enter(sparse);
  for (const found of repository.entries("index")) {
    const [path, { staged }] = found;
    const departure = departures.get(parentOf(path));
    const committed = parentOf(path) === repository.own ? events.committed : undefined;
    if (!isAffected(found) && !departure && !committed && discarded.size === 0 && !(isNew && path === sparse)) continue;
    const tree = repository.workTreeOf(parentOf(path));
    const isDiscarded =
      discarded.size === 0 ? undefined : (name: string) => discarded.has(repository.locate(tree, name) ?? "");
    const how = { departure, committed, isDiscarded, prefix: path === sparse ? events.prefix : undefined, tell };
    if (!staged || !(yield* succeeds(mergeIndex(repository, path, how)))) yield* mergeAsFile(path);
  }
  yield* pinHeads(repository);

  for (const [path] of repository.entries("config").filter(isAffected)) {
    yield* mergeAsFile(path);
    if (stage.ledger.get(path)?.clash) yield* ifSound(mergeConfig(repository, path));
  }
  for (const [path, { base, staged, disk }] of repository.entries("draft", "lock"))
    if (base || !staged || (disk && placeOf(stage, path)!.kind === "lock")) yield* stage.revert(path);
  for (const path of affected.filter((one) => stage.ledger.get(one) && placeOf(stage, one)!.kind === "other")) {
    const { staged, disk } = stage.ledger.get(path) ?? {};
    if (isDirectory(disk) && !staged && framework.test(placeOf(stage, path)!.name)) yield* stage.revert(path);
    // A packed reference that is deleted has an entry even where it has no directory.
    else if (staged || disk || stage.ledger.childrenOf(path).size === 0) yield* mergeAsFile(path);
  }
}

/** Logs are appended to. Only the stash's loses lines, and another goes only with its reference. */
function* mergeLog(repository: StagedRepository, path: string, entry: Entry): Task<void> {
  const { stage } = repository;
  const { directory, name } = placeOf(stage, path)!;
  const linesOf = (text = ""): string[] => text.split("\n").filter(Boolean);
  const textOf = (bytes: Uint8Array | undefined): string | undefined => bytes && decode(bytes);
  const move = stage.ledger.get(joinPath(directory, name.slice("logs/".length)))?.move;
  const isStash = name === "logs/refs/stash";
  if (!entry.staged && !isStash) return yield* move && !move.to ? stage.restage(path, undefined) : stage.revert(path);
  const theirs = linesOf(yield* readText(stage.disk, path));
  const ours = linesOf(yield* readText(stage.view, path));
  const base = entry.base ? linesOf(textOf(yield* stage.bytesOf(baseOf(entry)))) : theirs;
  const [inOurs, inBase, inTheirs] = [holds(ours), holds(base), holds(theirs)];
  const kept = isStash ? theirs.filter((line) => inOurs(line) || !inBase(line)) : theirs;
  const added = ours.filter((line) => !inBase(line) && !inTheirs(line));
  if (added.length === 0 && kept.length === theirs.length) return yield* stage.revert(path);
  const lines = isStash ? chained([...kept, ...added]) : [...kept, ...added];
  yield* lines.length === 0
    ? stage.restage(path, undefined)
    : stage.restageBytes(path, encode(`${lines.join("\n")}\n`));
}

/** A line of a log starts with the old value, which `chained` may change. */
function holds(lines: readonly string[]): (line: string) => boolean {
  const events = new Set(lines.map((line) => line.slice(line.indexOf(" "))));
  return (line) => events.has(line.slice(line.indexOf(" ")));
}

/** git finds `stash@{1}` by the old value in the line after it, so each must be the new value of the line before. */
function chained(lines: readonly string[]): string[] {
  return lines.map((line, index) =>
    line.replace(/^\w+/, (old) => lines[index - 1]?.split(" ")[1] ?? "0".repeat(old.length)),
  );
}

function* mergeConfig({ stage }: StagedRepository, path: string): Task<void> {
  const entry = stage.ledger.get(path)!;
  const [base, ours, theirs] = [
    yield* stage.bytesOf(baseOf(entry)),
    yield* stage.bytesOf(entry.staged),
    yield* stage.bytesOf(entry.disk),
  ];
  if (!base || !ours || !theirs) return;
  const text = mergeSettings(decode(base), decode(ours), decode(theirs));
  if (text === undefined) return;
  yield* text === decode(theirs) ? stage.revert(path) : stage.restageBytes(path, encode(text));
}
