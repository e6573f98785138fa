import { realpathSync, rmSync } from "node:fs";
import { journalPath } from "@x/fs/internal";
import { ifPossible } from "@x/host-node/internal";
import { isWithin, parentOf, runTaskSync, type Stat } from "@x/kernel";
import type { Watcher } from "../disk/watcher.ts";
import { Doubts } from "../doubts.ts";
import type { Geography } from "../layout/geography.ts";
import { stateDirectory } from "../owner/state.ts";
import { isWithinAny } from "../paths.ts";
import { findIgnored } from "../review/ignored.ts";
import { type FileState, isDirectory, isSame, lastingStampOf, stampOf } from "../staging/file-state.ts";
import { ContentStore } from "../store/content-store.ts";
import { Journal } from "../store/journal.ts";
import type { Setting } from "./calls.ts";
import { format, requireFormat } from "./record.ts";
import { closed, type Territory } from "./territory.ts";

interface Entry {
  readonly state: FileState;
  readonly stamp: string;
  /** The outermost ignored path that it lies in. Of such files, it is only known whether they change. */
  readonly ignored?: string | undefined;
}

/** What one save adds to those before it. `null` takes an entry away. */
interface Save {
  readonly undo: number;
  /** The block-list, the directories and the bound with which it was made. */
  readonly terms: string;
  readonly entries: readonly (readonly [path: string, entry: Entry | null])[];
}

/** A path that is no longer as the baseline had it. */
export interface Drift {
  readonly path: string;
  readonly before: FileState | undefined;
  /** Set if git ignores it, to the outermost path that git ignores. */
  readonly ignored: string | undefined;
  /** Whether it was a directory that was not looked into. */
  readonly isUnlisted: boolean;
}

export interface Surroundings {
  readonly territory: Territory;
  readonly geography: Geography;
  readonly watcher: Watcher;
  readonly setting: Setting;
  isBlocked(path: string): boolean;
}

/** So many directories of each ignored tree are looked into, nearest the top first. */
const maxIgnoredDirectories = 500;
const minCompactedBytes = 2 ** 24;
const decidesIgnoring = /\/(\.gitignore|info\/exclude|index|config)$/;

/** A copy of all that git does not ignore, since a real program gives no warning before it writes. */
export class Baseline {
  contents = new ContentStore();
  readonly doubts = new Doubts();
  readonly #around: Surroundings;
  readonly #entries = new Map<string, Entry>();
  readonly #children = new Map<string, Set<string>>();
  /** For each ignored tree, the directories that are looked into. */
  readonly #opened = new Map<string, Set<string>>();
  readonly #unsaved = new Set<string>();
  /** nacre's own state may lie in the project, and changes all the time. */
  readonly #ownDirectory = realpathSync(stateDirectory());
  #journal: Journal<Save>;
  /** The size of the files whose content it has. */
  #bytes = 0;
  #mayIgnoreOthers = true;

  /** A copy that is damaged, or that may hold what is blocked now, is made anew. */
  constructor(path: string, around: Surroundings) {
    this.#around = around;
    this.#journal = new Journal(path, this.contents);
    const saves = ifPossible(() => {
      const found = this.#journal.load(true);
      requireFormat(found[0]?.undo);
      return found;
    });
    if (saves?.[0]?.terms === this.#terms) {
      for (const { entries } of saves) for (const [name, entry] of entries) this.#set(name, entry ?? undefined);
      this.#unsaved.clear();
      return;
    }
    this.contents.close();
    rmSync(path, { force: true });
    this.contents = new ContentStore();
    this.#journal = new Journal(path, this.contents);
  }

  get isEmpty(): boolean {
    return this.#entries.size === 0;
  }

  /** Brings the copy up to date before a program starts. */
  refresh(): void {
    if (!this.#journal.isOpen) this.save();
    this.survey(() => {});
    if (this.#mayIgnoreOthers) this.#reconsiderIgnored();
    this.save();
  }

  /** Brings it up to date, and tells of each difference. What it held stays readable until the next `save`. */
  survey(tell: (drift: Drift) => void): void {
    const { territory } = this.#around;
    const roots = territory.areas.map(({ host }) => host);
    const isFollowed = (path: string): boolean => roots.includes(path) || this.#isOpened(parentOf(path));
    this.doubts.settle((doubts) => {
      const starts = doubts
        ? [...doubts].filter((path) => isFollowed(path) && !isWithinAny(parentOf(path), doubts))
        : roots;
      // A write through one name of a file is told of under that name alone.
      if (this.#walk(starts, tell) && doubts) this.#walk(roots, tell);
      for (const root of roots) this.#look(root, runTaskSync(territory.stat(root)), undefined, tell);
    });
  }

  /** The files that are not as it has them, each with the time of its last change. It looks at every one. */
  findOutdated(): Map<string, number> {
    const outdated = new Map<string, number>();
    for (const [path, { state, stamp }] of this.#entries) {
      const stat = state.type === "file" ? runTaskSync(this.#around.territory.stat(path)) : undefined;
      if (stat && stamp !== stampOf(stat)) outdated.set(path, stat.ctime);
    }
    return outdated;
  }

  save(): void {
    const { size } = this.contents;
    const isWhole = !this.#journal.isOpen || size > minCompactedBytes + 1.5 * (this.#bytes + 500 * this.#entries.size);
    if (!isWhole && this.#unsaved.size === 0) return;
    const paths = [...(isWhole ? this.#entries.keys() : this.#unsaved)];
    const entries = paths.map((path) => [path, this.#entries.get(path) ?? null] as const);
    const save = { undo: format, terms: this.#terms, entries };
    if (isWhole)
      this.#journal.rewrite(save, new Set(entries.flatMap(([, entry]) => this.contents.get(entry!.state.hash) ?? [])));
    // What has not been flushed is hashed again by the next process to open the file.
    else this.#journal.append(save, paths.length > 1000);
    this.#unsaved.clear();
  }

  get #terms(): string {
    const { blocklist, unblock, mounts, maxBytes } = this.#around.setting;
    return JSON.stringify([blocklist, unblock, mounts.map(({ host }) => host), maxBytes]);
  }

  /** Goes level by level, so that git's rules are read once for each. It tells whether a changed file has other names. */
  #walk(starts: readonly string[], tell: (drift: Drift) => void): boolean {
    const { territory, watcher } = this.#around;
    const objects: [string, Stat | undefined][] = [];
    let hasLinks = false;
    for (let level = starts; level.length > 0; ) {
      const stats = new Map(level.map((path) => [path, runTaskSync(territory.stat(path))]));
      const newlyIgnored = this.#ignoredAmong([...stats].filter(([path]) => this.#needsJudging(path, stats.get(path))));
      const next: string[] = [];
      for (const [path, stat] of stats) {
        if (path.endsWith(journalPath) || (stat?.type === "file" && territory.gitPlaceOf(path)?.kind === "lock"))
          continue;
        const known = this.#needsJudging(path, stat) ? undefined : this.#entries.get(path)?.ignored;
        const ignored =
          this.#entries.get(parentOf(path))?.ignored ?? known ?? (newlyIgnored.has(path) ? path : undefined);
        if (!ignored && stat?.type === "file" && territory.gitPlaceOf(path)?.kind === "object")
          objects.push([path, stat]);
        else if (this.#look(path, stat, ignored, tell) && !ignored)
          hasLinks ||= stat?.type === "file" && stat.links > 1;
        if (stat?.type !== "directory" || !this.#open(path, ignored)) continue;
        watcher.watch(path);
        const listing = runTaskSync(territory.list(path));
        for (const child of listing ? new Set([...listing, ...(this.#children.get(path) ?? [])]) : []) next.push(child);
      }
      level = next;
    }
    // If there is not room for all, the work tree comes before the history.
    for (const [path, stat] of objects) this.#look(path, stat, undefined, tell);
    return hasLinks;
  }

  #needsJudging(path: string, stat: Stat | undefined): boolean {
    const isNew = stat !== undefined && this.#entries.get(path)?.state.type !== stat.type;
    // A file that gives way to a directory must be able to come back, so the two go together.
    const isKept = this.#entries.has(path) && this.#entries.get(path)!.ignored === undefined;
    return isNew && !isKept && this.#entries.get(parentOf(path))?.ignored === undefined;
  }

  /** Tells whether the path has changed. */
  #look(path: string, stat: Stat | undefined, ignored: string | undefined, tell: (drift: Drift) => void): boolean {
    const { territory, setting, isBlocked } = this.#around;
    const entry = this.#entries.get(path);
    if (entry ? entry.stamp === stampOf(stat) : !stat) return false;
    if (!stat && runTaskSync(territory.look(path)) === closed) return false;
    const isUnlisted = isDirectory(entry?.state) && !this.#isOpened(path, entry?.ignored);
    const room = setting.maxBytes - this.#bytes + bytesOf(entry);
    const isKept = !ignored && !isBlocked(path) && (stat?.size ?? 0) <= Math.min(room, setting.maxBytes / 4);
    const state = runTaskSync(territory.capture(path, stat, isKept ? this.contents : undefined));
    if (!isDirectory(state))
      for (const child of [...(this.#children.get(path) ?? [])]) this.#look(child, undefined, ignored, tell);
    this.#set(path, state && { state, stamp: lastingStampOf(stat), ignored });
    const isUnread = state?.hash === "" && (!isDirectory(state) || !this.#isOpened(path, ignored));
    const hasMoved = isUnread && entry?.stamp.startsWith(stampOf(stat)) === false && (!isDirectory(state) || !!ignored);
    if (isSame(entry?.state, state) && !hasMoved) return false;
    this.#mayIgnoreOthers ||= decidesIgnoring.test(path);
    if (!isWithin(path, this.#ownDirectory))
      tell({ path, before: entry?.state, ignored: entry?.ignored ?? ignored, isUnlisted });
    return true;
  }

  #open(directory: string, ignored: string | undefined): boolean {
    if (ignored === undefined) return true;
    const opened = this.#opened.get(ignored) ?? new Set();
    this.#opened.set(ignored, opened);
    if (opened.size < maxIgnoredDirectories) opened.add(directory);
    return opened.has(directory);
  }

  #isOpened(directory: string, ignored = this.#entries.get(directory)?.ignored): boolean {
    return ignored === undefined ? this.#entries.has(directory) : (this.#opened.get(ignored)?.has(directory) ?? false);
  }

  #ignoredAmong(
    found: readonly (readonly [string, Pick<FileState, "type" | "mode" | "size"> | undefined])[],
  ): Set<string> {
    const { territory, geography } = this.#around;
    if (!geography.hostRepository) return new Set();
    const changes = found
      .filter(([path]) => !territory.gitPlaceOf(path))
      .map(([host, after]) => ({ kind: "created", path: territory.scriptPathOf(host), after: after!, host }) as const);
    const ignored = findIgnored(geography, changes);
    return new Set(changes.filter((change) => ignored.has(change)).map(({ host }) => host));
  }

  /** This is never done while a program runs, or a file that it stopped ignoring would pass for one that it made. */
  #reconsiderIgnored(): void {
    const tops = [...this.#entries].filter(([path, { ignored }]) => ignored === path);
    const still = this.#ignoredAmong(tops.map(([path, { state }]) => [path, state]));
    const freed = tops.map(([path]) => path).filter((path) => !still.has(path));
    for (const path of freed) this.#look(path, undefined, path, () => {});
    this.#walk(freed, () => {});
    this.#mayIgnoreOthers = false;
  }

  #set(path: string, entry: Entry | undefined): void {
    const parent = parentOf(path);
    const old = this.#entries.get(path);
    this.#bytes += bytesOf(entry) - bytesOf(old);
    this.#unsaved.add(path);
    if (entry) {
      this.#entries.set(path, entry);
      this.#children.set(parent, (this.#children.get(parent) ?? new Set<string>()).add(path));
      return;
    }
    if (old?.ignored) this.#opened.get(old.ignored)?.delete(path);
    for (const table of [this.#entries, this.#children, this.#children.get(parent)]) table?.delete(path);
  }
}

function bytesOf(entry: Entry | undefined): number {
  return entry?.state.hash ? entry.state.size : 0;
}
