import { innerPath, outerPath } from "@x/fs/internal";
import { runTaskSync, type Stat, type Task } from "@x/kernel";
import { type FileState, isDirectory, isSame } from "../staging/file-state.ts";
import { Baseline, type Drift, type Surroundings } from "./baseline.ts";
import type { Edit, Heading } from "./calls.ts";
import { isSameIndex } from "./git-edits.ts";
import type { UndoRecord } from "./record.ts";
import { copyPathOf } from "./shelf.ts";
import { closed, isRestorable } from "./territory.ts";

export interface TapeParts extends Surroundings {
  /** Hears of each path that the agent is known to have written. */
  onWritten?(path: string, stat: Stat | undefined): void;
}

/** A process that was killed may have lived, and its programs written, for this long after its last sign of life. */
const graceMs = 1000;

/** Turns what happens on the disk into the edits of a record. A path is kept before it is written, and settled after. */
export class Tape {
  readonly record: UndoRecord;
  /** The number of the last call that the record had before. */
  readonly inherited: number;
  /** How much the current call has kept. */
  keptBytes = 0;
  readonly #parts: TapeParts;
  #baseline: Baseline | undefined;
  /** What programs have changed, until the record has taken it. */
  #drifts: Drift[] = [];
  #copies = 0;

  constructor(record: UndoRecord, parts: TapeParts) {
    this.record = record;
    this.inherited = record.summary.lastNumber;
    this.#parts = parts;
  }

  /** Finishes the call in which an earlier process was killed, if one was. */
  recover(): void {
    const { record } = this;
    const isLate = (path: string): boolean => this.#changedAt(path) > record.leftAt + graceMs;
    const found: Drift[] = [];
    if (record.summary.hasPrograms && !this.#openBaseline().isEmpty)
      this.#baseline!.survey((drift) => found.push(drift));
    this.#drifts = found.filter(({ path }) => !isLate(path));
    this.settle((path) => !isLate(path));
    this.#drifts = found.filter(({ path }) => isLate(path));
    this.begin({ time: Date.now(), script: "(found after nacre was killed)", isStray: true });
    this.settle();
    if (record.summary.hasPrograms) record.set({ hasPrograms: false });
  }

  /** What is settled from now on belongs to this call. */
  begin(current: Heading): void {
    const { setting } = this.#parts;
    const { summary } = this.record;
    const mounts = this.record.mountsWith(setting.mounts);
    const isAsBefore = JSON.stringify([setting, mounts]) === JSON.stringify([summary.setting, summary.mounts]);
    this.record.set({ current, ...(!isAsBefore && { setting, mounts }) });
    this.keptBytes = 0;
  }

  /** Whether a write is waiting for a large file to be copied, during which nothing may be settled or tidied. */
  get isCopying(): boolean {
    return this.#copies > 0;
  }

  *keep(path: string): Task<void> {
    const { record } = this;
    if (record.kept.has(path)) return;
    const stat = yield* this.#parts.territory.stat(path);
    const size = stat?.type === "file" ? stat.size : 0;
    const fits = this.keptBytes + size <= this.#parts.setting.maxBytes;
    this.#copies++;
    try {
      const before = yield* this.#capture(path, stat, fits);
      if (fits) this.keptBytes += size;
      // Another process of the script may have got there while a large file was copied.
      if (!record.kept.has(path)) record.keep([[path, before]]);
    } finally {
      this.#copies--;
    }
  }

  /** Keeps both ends of a move, with all beneath them. It gives where each path goes. */
  *keepMove(from: string, to: string): Task<Map<string, string>> {
    const { territory } = this.#parts;
    const paths = [from];
    const moves = new Map<string, string>();
    for (const path of paths) {
      const destination = outerPath(to, innerPath(from, path));
      moves.set(path, destination);
      yield* this.keep(path);
      yield* this.keep(destination);
      // To undo its arrival would remove the only copy.
      const source = this.record.kept.get(path);
      if (!isRestorable(source) && !this.record.kept.get(destination))
        this.record.keep([[destination, { ...source!, mtime: 0 }]]);
      if ((yield* territory.stat(path))?.type !== "directory") continue;
      for (const child of (yield* territory.list(path)) ?? []) paths.push(child);
    }
    return moves;
  }

  suspect(changed: Iterable<string> | undefined): void {
    this.#baseline?.doubts.add(changed);
  }

  /** From now on, whatever changes on the disk is found by `survey`. */
  startPrograms(): void {
    this.#openBaseline().refresh();
    this.record.set({ hasPrograms: true });
  }

  /** Settles what programs have changed too. */
  survey(...choice: Parameters<Tape["settle"]>): void {
    this.#baseline!.survey((drift) => this.#drifts.push(drift));
    this.settle(...choice);
    this.#baseline!.save();
  }

  /**
   * Linux raises no event for a write through a memory mapping. So a file that has changed with no word from the
   * watcher is given to the call that was running programs at the time.
   */
  findUnheard(endings: ReadonlyMap<Heading, number>): void {
    const baseline = this.#openBaseline();
    baseline.refresh();
    const outdated = [...baseline.findOutdated()];
    for (const [heading, end] of endings) {
      const paths = new Set(outdated.flatMap(([path, time]) => (heading.time <= time && time <= end ? path : [])));
      if (paths.size === 0) continue;
      this.begin(heading);
      this.suspect(paths);
      this.survey((path) => paths.has(path));
    }
  }

  /** Takes what has changed for none of the call's doing. */
  overlook(paths: readonly string[]): void {
    const kept = paths.filter((path) => this.record.kept.has(path));
    this.record.settle(kept, [], []);
    this.suspect(paths);
    if (this.record.summary.hasPrograms) this.#baseline!.refresh();
  }

  /** Compares kept paths with the disk. One that `isOpen` is kept again as it is now. */
  settle(isDue: (path: string) => boolean = () => true, isOpen: (path: string) => boolean = () => false): void {
    const { record } = this;
    const { territory, setting, onWritten } = this.#parts;
    const lost = this.#keepDrifts();
    const isOnlyCopy = this.#judgeOfArrivals();
    const paths: string[] = [];
    const edits: Edit[] = [];
    const open: [string, FileState | undefined][] = [];
    let room = setting.maxBytes;
    for (const [path, before] of record.kept) {
      const stat = isDue(path) ? runTaskSync(territory.look(path)) : closed;
      if (stat === closed) continue;
      paths.push(path);
      const size = stat?.type === "file" ? stat.size : 0;
      const fits = size <= room && isRestorable(before);
      const after = runTaskSync(this.#capture(path, stat, fits));
      if (fits) room -= size;
      if (isOpen(path)) open.push([path, after]);
      if (!record.summary.current.isStray) onWritten?.(path, stat);
      if (this.#isUnchanged(path, before, after)) continue;
      if (isRestorable(before) && isRestorable(after) && !(after && isOnlyCopy(after)))
        edits.push({ path, before, after });
      else lost.add(path);
    }
    record.settle([...paths, ...lost], edits, [...lost]);
    this.#drifts = [];
    record.keep(open);
  }

  close(): void {
    this.#baseline?.contents.close();
  }

  /** Tells whether a program may have moved a file from where it could not be kept, so that an undo must not remove it. */
  #judgeOfArrivals(): (after: FileState) => boolean {
    const { kept, summary } = this.record;
    const unkept = new Set(this.#drifts.flatMap(({ before }) => (isRestorable(before) ? [] : likenessOf(before))));
    const hasUnlisted = this.#drifts.some(({ isUnlisted }) => isUnlisted);
    const known = new Set(hasUnlisted ? [...kept.values()].map((state) => state?.hash) : []);
    // Of what lay in a directory that was not looked into, it is only known that it is older than the call.
    const isUnexplained = ({ mtime, hash }: FileState): boolean =>
      hasUnlisted && mtime < summary.current.time && !known.has(hash);
    return (after) => !isDirectory(after) && (unkept.has(likenessOf(after)) || isUnexplained(after));
  }

  /** The baseline knows what a path held before any program started, so it overrules what was kept since. */
  #keepDrifts(): Set<string> {
    const { contents, kept } = this.record;
    const lost = new Set<string>();
    const found = new Map<string, FileState | undefined>();
    for (const { path, before, ignored } of this.#drifts) {
      if (found.has(path) || (kept.has(path) && (ignored || !isRestorable(before)))) continue;
      const content = before?.type === "file" ? this.#baseline!.contents.get(before.hash) : undefined;
      if (content) contents.adopt(content);
      if (!ignored) found.set(path, before);
      else lost.add(ignored);
      if (ignored && !this.record.summary.current.isStray)
        this.#parts.onWritten?.(path, runTaskSync(this.#parts.territory.stat(path)));
    }
    this.record.keep([...found]);
    return lost;
  }

  #capture(path: string, stat: Stat | undefined, fits: boolean): Task<FileState | undefined> {
    const { territory, isBlocked } = this.#parts;
    return territory.capture(path, stat, stat && fits && !isBlocked(path) ? this.record.contents : undefined);
  }

  #isUnchanged(path: string, before: FileState | undefined, after: FileState | undefined): boolean {
    if (!isRestorable(before)) return isSame(before, after) && likenessOf(before) === likenessOf(after);
    const kind = this.#parts.territory.gitPlaceOf(path, (after ?? before)?.type === "file")?.kind;
    if (kind === "lock" || isSame(before, after)) return true;
    const [old, current] = [before, after].map((state) => this.record.contents.get(state?.hash ?? ""));
    if (kind !== "index" || !old || !current) return false;
    return isSameIndex(runTaskSync(old.read()), runTaskSync(current.read()));
  }

  /** When a file went is not known, and then it is taken for the call's doing. */
  #changedAt(path: string): number {
    const stat = runTaskSync(this.#parts.territory.stat(path));
    return stat && stat.type !== "directory" ? stat.ctime : 0;
  }

  #openBaseline(): Baseline {
    this.#baseline ??= new Baseline(copyPathOf(this.record.path), this.#parts);
    return this.#baseline;
  }
}

/** It stands for content that has not been read. A move leaves it as it is. */
function likenessOf(state: FileState | undefined): string {
  return `${state?.size} ${state?.mtime}`;
}
