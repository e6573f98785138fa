import { mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { WorkspaceError } from "../errors.ts";
import { Lock } from "../owner/lock.ts";
import { shelfOf, stateDirectory } from "../owner/state.ts";
import type { Setting } from "./calls.ts";
import { dayMs, UndoRecord } from "./record.ts";

/** A record that this process owns. */
export interface Taken {
  readonly record: UndoRecord;
  readonly lock: Lock;
}

const suffix = ".calls";

function recordsIn(shelf: string): string[] {
  const names = (ifPossible(() => readdirSync(shelf)) ?? []).filter((name) => name.endsWith(suffix));
  return names.sort().map((name) => join(shelf, name));
}

/** The records of the project that has this real path. It has one for each workspace that has written to it at once. */
export function recordsOf(root: string): string[] {
  return recordsIn(shelfOf("undo", root));
}

/** Where the copy for real programs lies. */
export function copyPathOf(record: string): string {
  return `${record.slice(0, -suffix.length)}.copy`;
}

/** What sets the ids of this record's calls apart from those of the project's others. */
export function idPrefixOf(record: string): string {
  return record.endsWith(`/a${suffix}`) ? "" : basename(record, suffix);
}

/** The names are a to z, then aa, and so on. */
function nameAt(index: number): string {
  return (index < 26 ? "" : nameAt(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));
}

/** Gives `undefined` if it is held. */
export function takeRecord(path: string, isLasting: boolean, setting?: Setting): Taken | undefined {
  const lock = Lock.take(path, isLasting);
  try {
    return lock && { lock, record: new UndoRecord(path, setting) };
  } catch (error) {
    lock!.release();
    throw error;
  }
}

/** Takes the project's first record that nobody holds. A damaged one is left for `nacre log` to name. */
export function takeFreeRecord(root: string, isLasting: boolean, setting: Setting): Taken {
  sweep();
  const shelf = shelfOf("undo", root);
  mkdirSync(shelf, { recursive: true, mode: 0o700 });
  for (let index = 0; ; index++) {
    try {
      const taken = takeRecord(join(realpathSync(shelf), nameAt(index) + suffix), isLasting, setting);
      if (taken) return taken;
    } catch (error) {
      if (!(error instanceof WorkspaceError)) throw error;
    }
  }
}

/** Once a day, removes the records of any project that nobody has written to for longer than they keep calls. */
function sweep(): void {
  const top = join(stateDirectory(), "undo");
  const mark = join(top, "swept");
  const ageOf = (path: string): number => (Date.now() - (ifPossible(() => statSync(path).mtimeMs) ?? 0)) / dayMs;
  if (ageOf(mark) < 1) return;
  rmSync(mark, { recursive: true, force: true });
  mkdirSync(mark, { recursive: true, mode: 0o700 });
  for (const shelf of readdirSync(top).map((name) => join(top, name))) {
    const idle = recordsIn(shelf).filter((path) => ageOf(path) > 1);
    for (const path of idle) {
      const age = ageOf(path);
      const taken = ifPossible(() => takeRecord(path, false));
      if (taken && age > taken.record.summary.setting.maxDays)
        for (const file of [copyPathOf(path), path]) rmSync(file, { force: true });
      taken?.record.contents.close();
      taken?.lock.release();
    }
    if (idle.length > 0) ifPossible(() => rmdirSync(shelf));
  }
}
