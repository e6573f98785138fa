import { lstatSync } from "node:fs";
import { innerPath, outerPath } from "@x/fs";
import { ifPossible, toHostPath } from "@x/host-node";
import {
  awaited,
  type Budget,
  type Cache,
  type Clues,
  isWithin,
  just,
  nameOf,
  parentOf,
  type Stat,
  type Survey,
  type Surveyor,
  type Task,
} from "@x/kernel";
import { type Probe, probeFor } from "@x/pattern";
import { ancestorsOf } from "../paths.ts";
import { type Keeper, KnownDirectory, type Source } from "./known-directory.ts";
import type { News, Watcher } from "./watcher.ts";

const maxBytes = 128 * 2 ** 20;
/** Of a run's `maxMemoryBytes`. */
const maxShare = 1 / 4;
const directoryBytes = 600;
/** When room is short, what so many looks have not needed is dropped. */
const idleLooks = 16;
const maxNewNames = 1000;
/**
 * Linux raises no event for a write through a memory mapping, or through a hard link in a directory that nobody
 * watches. So each look also compares about this many files with the disk, taking them in turn.
 */
const auditedFiles = 256;

interface Place {
  readonly known: KnownDirectory;
  isWatched: boolean;
  lastLook: number;
}

/**
 * What a workspace remembers of a disk from one search to the next. Each look first waits for the watcher's news. What
 * that puts in doubt, and all that the watcher cannot vouch for, is compared with the disk by `stat`.
 */
export class DiskKnowledge implements Keeper, Cache {
  readonly source: Source;
  readonly #root: string;
  readonly #watcher: Watcher;
  readonly #places = new Map<string, Place>();
  readonly #surveyors = new WeakSet<Surveyor>();
  readonly #probes = new WeakMap<Clues, Probe | undefined>();
  /** The paths that have changed since the last look. */
  #newNames: string[] = [];
  #capacity = 0;
  #bytes = 0;
  #files = 0;
  #serial = 0;
  #look = 0;
  /** So many looks go by between two audits of a file. */
  #auditPeriod = 1;

  constructor(root: string, source: Source, watcher: Watcher) {
    this.#root = root;
    this.source = source;
    this.#watcher = watcher;
    watcher.listen((news) => this.#hear(news));
  }

  get hasRoom(): boolean {
    return this.#bytes < this.#capacity;
  }

  isAudited(serial: number): boolean {
    return (serial + this.#look) % this.#auditPeriod === 0;
  }

  /** No link can mislead it into telling more than that, so it need not guard against them as the source does. */
  isUnchanged(path: string, { inode, size, mtime, ctime }: Stat): boolean {
    const hostPath = outerPath(this.#root, path);
    const now = ifPossible(() => lstatSync(toHostPath(hostPath)));
    return now?.ctimeMs === ctime && now.mtimeMs === mtime && now.size === size && now.ino === inode;
  }

  nextSerial(): number {
    return this.#serial++;
  }

  account(bytes: number, files: number): void {
    this.#bytes += bytes;
    this.#files += files;
  }

  shrink(bytes: number): number {
    this.#capacity = Math.min(this.#capacity, bytes);
    if (this.#bytes > bytes) this.#drop(() => this.#bytes > bytes / 2);
    return this.#bytes;
  }

  *survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    const { budget } = surveyor;
    if (!this.#surveyors.has(surveyor)) {
      yield* awaited(this.#watcher.settle());
      this.#surveyors.add(surveyor);
      surveyor.keep(this);
      this.#beginLook(budget);
    }
    const place = this.#places.get(path) ?? this.#addPlace(path);
    if (!place) return undefined;
    const { known } = place;
    place.lastLook = this.#look;
    if (!place.isWatched) {
      known.doubt();
      place.isWatched = [...ancestorsOf(path)]
        .reverse()
        .concat(path)
        .every((one) => this.#watcher.follow(outerPath(this.#root, one)));
    }
    const entries = yield* known.list();
    return {
      entries,
      stat: (name) => known.stat(name, "file"),
      modeOf: (name) => known.stat(name, "directory")?.mode,
      sift: (names, clues) => {
        const probe = this.#probeFor(clues);
        return probe ? known.sift(names, probe, budget) : just(names);
      },
    };
  }

  #addPlace(path: string): Place | undefined {
    if (!this.hasRoom) return undefined;
    const place = { known: new KnownDirectory(path, this), isWatched: false, lastLook: 0 };
    this.#places.set(path, place);
    this.#bytes += directoryBytes;
    return place;
  }

  #beginLook({ limits }: Budget): void {
    this.#look++;
    this.#capacity = Math.min(maxBytes, limits.maxMemoryBytes * maxShare);
    if (!this.hasRoom) this.#drop(({ lastLook }) => lastLook < this.#look - idleLooks);
    this.#auditPeriod = Math.ceil((this.#files + 1) / auditedFiles);
    // A new name may be a second one of some file that is known, and which one is anybody's guess.
    const names = this.#newNames;
    this.#newNames = [];
    if (names.length > maxNewNames || names.some((path) => this.#hasOtherNames(path)))
      for (const { known } of this.#places.values()) known.doubt();
  }

  #hasOtherNames(path: string): boolean {
    const stat = this.source.stat(path);
    return stat?.type === "file" && stat.links > 1;
  }

  #drop(isDropped: (place: Place) => boolean): void {
    for (const [path, place] of this.#places) {
      if (!isDropped(place)) continue;
      place.known.clear();
      this.#places.delete(path);
      this.#bytes -= directoryBytes;
    }
  }

  #hear({ changed, unwatched }: News): void {
    if (unwatched.length > 0 || !changed) {
      for (const [path, place] of this.#places) {
        const hostPath = outerPath(this.#root, path);
        if (!changed || unwatched.some((tree) => isWithin(hostPath, tree))) place.isWatched = false;
      }
    }
    for (const hostPath of changed ?? []) {
      if (!isWithin(hostPath, this.#root)) continue;
      const path = innerPath(this.#root, hostPath);
      this.#places.get(parentOf(path))?.known.doubt(nameOf(path));
      if (this.#newNames.length <= maxNewNames) this.#newNames.push(path);
    }
  }

  #probeFor(clues: Clues): Probe | undefined {
    if (!this.#probes.has(clues)) this.#probes.set(clues, probeFor(clues));
    return this.#probes.get(clues);
  }
}
