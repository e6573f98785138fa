import { innerPath } from "@x/fs/internal";
import { DiskFileSystem } from "@x/host-node";
import { effectOn, ifPossible, type LiveSandbox } from "@x/host-node/internal";
import { attempt, type FileSystem, type HostAccess, nameOf, parentOf, SystemError, type Task } from "@x/kernel";
import type { Rule } from "@x/permit";
import { overwriteConfig, readConfig } from "../git/config-file.ts";
import type { Geography } from "../layout/geography.ts";
import { changedSettings, isHarmlessChange, mergeSettings } from "../policy/git-config.ts";
import { whyHostRuns } from "../policy/host-runs.ts";
import { lastingStampOf, stampOf, statOf } from "../staging/file-state.ts";
import { place, removeTree } from "./copy.ts";

/** `git init` gives the draft this mode, finds the link's unchanged, and wrongly turns off `core.filemode`. */
const probedMode = 0o677;

interface Draft {
  /** Where it lies among the drafts. */
  readonly copy: string;
  readonly disk: FileSystem;
  readonly original: string;
  /** What it was copied from. */
  base: string;
  /** Of both files, when they were last looked at. */
  stamp: string;
}

/**
 * Lets real git change the configuration of a repository whose writes are not staged. git follows a link before it
 * takes its lock, so programs find one that leads to a draft, and only harmless keys pass from there to the disk.
 */
export class ConfigDrafts {
  readonly #place: LiveSandbox["drafts"];
  readonly #geography: Geography;
  readonly #foresee: HostAccess["foresee"];
  readonly #drafts = new Map<string, Draft>();

  constructor(place: LiveSandbox["drafts"], geography: Geography, foresee: HostAccess["foresee"]) {
    this.#place = place;
    this.#geography = geography;
    this.#foresee = foresee;
  }

  /** Where programs find the draft of a file that they may not write, if it is to have one. */
  *draftOf(path: string): Task<string | undefined> {
    const mount = this.#geography.mountOf(path);
    if (nameOf(path) !== "config" || mount?.writes !== "direct") return undefined;
    const forecast = this.#foresee(effectOn(path, "write"));
    if (forecast?.action !== "allow" && (forecast?.rule as Rule | undefined)?.reason !== whyHostRuns.git)
      return undefined;
    if (!this.#drafts.has(path)) {
      const disk = new DiskFileSystem(mount.host, { writable: true });
      const [copy, original] = [`/${this.#drafts.size}/config`, innerPath(mount.point, path)];
      const draft: Draft = { copy, disk, original, base: "", stamp: "" };
      if ((yield* attempt(this.#renew(draft))) instanceof SystemError) return undefined;
      this.#drafts.set(path, draft);
    }
    return this.#place.point + this.#drafts.get(path)!.copy;
  }

  /** Brings the drafts and the disk into step, and gives complaints. */
  *settle(): Task<string[]> {
    const { files } = this.#place;
    const complaints: string[] = [];
    for (const [path, draft] of this.#drafts) {
      const stats = [yield* statOf(files, draft.copy), yield* statOf(draft.disk, draft.original)];
      if (stats.map(stampOf).join() === draft.stamp) continue;
      const edited = yield* attempt(readConfig(files, draft.copy));
      const isProbed = stats[0]?.mode === probedMode;
      const obstacle = edited instanceof SystemError ? edited : yield* attempt(takeIn(draft, edited, isProbed));
      const reason = obstacle instanceof SystemError ? obstacle.message : obstacle;
      if (reason) complaints.push(`its change to ${path} was dropped: ${reason}`);
      draft.stamp = stats.map(lastingStampOf).join();
      yield* attempt(this.#renew(draft, isProbed ? undefined : edited));
    }
    return complaints;
  }

  /** A draft that says what the disk does is left alone, since a program may be changing it again. */
  *#renew(draft: Draft, edited?: string | SystemError): Task<void> {
    const { files } = this.#place;
    const { disk, original, copy } = draft;
    draft.base = yield* readConfig(disk, original);
    if (edited === draft.base) return;
    const fresh = `${copy}.new`;
    yield* place(files, parentOf(copy), { type: "directory" });
    yield* removeTree(files, fresh);
    yield* files.create(fresh, { type: "file", mode: 0o644 });
    yield* overwriteConfig(files, fresh, draft.base);
    if ((yield* files.stat(copy))?.type === "directory") yield* removeTree(files, copy);
    yield* files.rename(fresh, copy);
  }
}

/** Gives the reason if the draft's change cannot be made. */
function* takeIn({ disk, original, base }: Draft, edited: string, isProbed: boolean): Task<string | undefined> {
  if (edited === base) return undefined;
  if (isProbed && ifPossible(() => [...changedSettings(base, edited).keys()].join()) === "core.filemode")
    return undefined;
  const lock = `${original}.lock`;
  const failure = yield* attempt(disk.create(lock, { type: "file", mode: 0o600 }));
  if (failure instanceof SystemError) return `${nameOf(lock)} could not be made (${failure.message})`;
  try {
    const current = yield* readConfig(disk, original);
    const merged = current === base ? edited : ifPossible(() => mergeSettings(base, edited, current));
    if (merged === undefined) return "it cannot be merged with a change that was made on disk";
    if (!isHarmlessChange(current, merged)) return whyHostRuns.git;
    // The lock keeps a whole copy meanwhile.
    for (const path of [lock, original]) yield* overwriteConfig(disk, path, merged);
    return undefined;
  } finally {
    yield* disk.remove(lock);
  }
}
