import { writeSeed } from "@x/fs";
import { journalPath } from "@x/fs/internal";
import { attempt, type FileSystem, parentOf, statIfReachable, type Task } from "@x/kernel";
import type { Difference } from "../compare/differences.ts";
import { fingerprintAt, fingerprintOf, readWhole } from "../compare/entry.ts";

/** One change that the filesystem makes whole or not at all. `slot` names its files in the journal. */
export type Step = { readonly path: string } & (
  | { readonly kind: "remove"; readonly slot: number }
  | { readonly kind: "add" | "replace"; readonly slot: number; readonly fingerprint: string }
  | { readonly kind: "mkdir" }
  | { readonly kind: "rmdir"; readonly mode: number }
  | { readonly kind: "chmod"; readonly from: number; readonly to: number }
);

const ownerBits = 0o700;

export const newFile = (slot: number): string => `${journalPath}/new-${slot}`;
const oldFile = (slot: number): string => `${journalPath}/old-${slot}`;

/** Opens closed directories, removes from the bottom up, adds from the top down, and sets directories' modes last. */
export function* planSteps(fileSystem: FileSystem, differences: readonly Difference[]): Task<Step[]> {
  const openings: Step[] = [];
  const removals: Step[] = [];
  const additions: Step[] = [];
  const closings = new Map<string, { from: number; to: number }>();
  for (const path of new Set(differences.map((difference) => parentOf(difference.path)))) {
    const stat = yield* statIfReachable(fileSystem, path);
    if (stat?.type !== "directory" || (stat.mode & ownerBits) === ownerBits) continue;
    openings.push({ kind: "chmod", path, from: stat.mode, to: stat.mode | ownerBits });
    closings.set(path, { from: stat.mode | ownerBits, to: stat.mode });
  }
  for (const [slot, { path, before, after }] of differences.entries()) {
    const [wasDirectory, isDirectory] = [before?.type === "directory", after?.type === "directory"];
    const mode = closings.get(path)?.from ?? before?.mode;
    closings.delete(path);
    if (wasDirectory && !isDirectory) removals.push({ kind: "rmdir", path, mode: mode! });
    else if (before && !wasDirectory && (!after || isDirectory)) removals.push({ kind: "remove", path, slot });
    if (after?.type === "directory") {
      if (!wasDirectory) additions.push({ kind: "mkdir", path });
      closings.set(path, { from: wasDirectory ? mode! : ownerBits, to: after.mode });
    } else if (after) {
      additions.push({
        kind: before && !wasDirectory ? "replace" : "add",
        path,
        slot,
        fingerprint: fingerprintOf(after),
      });
    }
  }
  const modes = [...closings]
    .sort(([a], [b]) => b.length - a.length)
    .map(([path, change]): Step => ({ kind: "chmod", path, ...change }));
  return [...openings, ...removals.reverse(), ...additions, ...modes];
}

export function* perform(fileSystem: FileSystem, step: Step): Task<void> {
  const { path } = step;
  switch (step.kind) {
    case "remove":
      return yield* fileSystem.rename(path, oldFile(step.slot));
    case "replace":
      yield* keepCopy(fileSystem, path, oldFile(step.slot));
      return yield* fileSystem.rename(newFile(step.slot), path);
    case "add":
      return yield* fileSystem.rename(newFile(step.slot), path);
    case "mkdir":
      return yield* fileSystem.create(path, { type: "directory", mode: ownerBits });
    case "rmdir":
      return yield* fileSystem.remove(path);
    case "chmod":
      return yield* fileSystem.setAttributes(path, { mode: step.to });
  }
}

/** Safe whether or not the step was made, and safe to repeat. It leaves alone what someone has changed since. */
export function* undo(fileSystem: FileSystem, step: Step): Task<void> {
  const { path } = step;
  const stat = yield* statIfReachable(fileSystem, path);
  switch (step.kind) {
    case "remove":
      if (!stat && (yield* fileSystem.stat(oldFile(step.slot)))) yield* fileSystem.rename(oldFile(step.slot), path);
      return;
    case "add":
    case "replace":
      if (!stat || (yield* fileSystem.stat(newFile(step.slot)))) return;
      if ((yield* fingerprintAt(fileSystem, path)) !== step.fingerprint) return;
      return yield* step.kind === "add" ? fileSystem.remove(path) : fileSystem.rename(oldFile(step.slot), path);
    case "mkdir":
      if (stat?.type === "directory" && (yield* fileSystem.list(path)).length === 0) yield* fileSystem.remove(path);
      return;
    case "rmdir":
      if (!stat) yield* fileSystem.create(path, { type: "directory", mode: step.mode });
      return;
    case "chmod":
      if (stat?.type === "directory" && stat.mode === step.to)
        yield* fileSystem.setAttributes(path, { mode: step.from });
  }
}

/** The file keeps its name meanwhile, so that a reader never finds it missing. */
function* keepCopy(fileSystem: FileSystem, path: string, copy: string): Task<void> {
  const failure = yield* attempt(fileSystem.link(path, copy));
  if (!failure) return;
  const stat = yield* fileSystem.stat(path);
  if (stat?.type !== "file") throw failure;
  yield* writeSeed(fileSystem, copy, yield* readWhole(fileSystem, path));
  yield* fileSystem.setAttributes(copy, { mode: stat.mode, mtime: stat.mtime });
}
