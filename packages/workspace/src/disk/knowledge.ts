import { statfsSync } from "node:fs";
import { ifPossible } from "@x/host-node/internal";
import {
  type Cache,
  type Clues,
  type DirectoryEntry,
  joinPath,
  just,
  type Stat,
  type Survey,
  type Surveyor,
  type Task,
} from "@x/kernel";
import { type Probe, probeFor } from "@x/pattern";
import { Checker } from "./checker.ts";
import { type Keeper, KnownDirectory, type Source } from "./known-directory.ts";
import { Mappings } from "./mappings.ts";

const maxBytes = 128 * 2 ** 20;
/** Of a run's `maxMemoryBytes`. */
const maxShare = 1 / 4;
/** Whole files leave the rest of the room for filters. */
const maxShareWithFiles = 7 / 8;
const directoryBytes = 800;
/** When room is short, what so many looks have not needed is dropped. */
const idleLooks = 16;

/**
 * What a workspace remembers of a disk from one look to the next. It relies on no watcher, since Linux raises no event
 * for a write through a memory mapping, or through a hard link in a directory that nobody watches.
 */
export class DiskKnowledge implements Keeper, Cache {
  readonly source: Source;
  readonly checker = new Checker();
  readonly mappings = new Mappings();
  readonly #directories = new Map<string, KnownDirectory>();
  readonly #surveyors = new WeakSet<Surveyor>();
  readonly #probes = new WeakMap<Clues, Probe | undefined>();
  /** By device. */
  readonly #fileSystemTypes = new Map<number, number | undefined>();
  #capacity = maxBytes;
  #bytes = 0;
  #looks = 0;

  constructor(source: Source) {
    this.source = source;
  }

  get hasRoom(): boolean {
    return this.#bytes < this.#capacity;
  }

  get hasRoomToSpare(): boolean {
    return this.#bytes < this.#capacity * maxShareWithFiles;
  }

  account(bytes: number): void {
    this.#bytes += bytes;
  }

  fileSystemTypeOf(hostPath: string, { device }: Stat): number | undefined {
    if (process.platform === "linux" && !this.#fileSystemTypes.has(device))
      this.#fileSystemTypes.set(device, ifPossible(() => statfsSync(hostPath))?.type);
    return this.#fileSystemTypes.get(device);
  }

  shrink(bytes: number): number {
    this.#capacity = Math.min(this.#capacity, bytes);
    if (this.#bytes > bytes) this.#drop(() => this.#bytes > bytes / 2);
    return this.#bytes;
  }

  /** A directory's entries as they are now, for whoever is no command. */
  *list(path: string): Task<readonly DirectoryEntry[]> {
    this.checker.beginLook();
    const known = this.#directoryAt(path);
    return yield* known ? known.list() : this.source.list(path);
  }

  /** `undefined` if there is no room to remember the directory. */
  *survey(path: string, surveyor: Surveyor): Task<Survey | undefined> {
    if (!this.#surveyors.has(surveyor)) this.#beginLook(surveyor);
    const known = this.#directoryAt(path);
    if (!known) return undefined;
    return {
      entries: yield* known.list(),
      stat: (name) => known.statOf(name),
      modeOf: (name) => this.#directoryAt(joinPath(path, name))?.stat()?.mode,
      open: (name) => known.open(name),
      sift: (names, clues) => {
        const probe = this.#probeFor(clues);
        return probe ? known.sift(names, probe, surveyor.budget) : just(names);
      },
    };
  }

  #beginLook(surveyor: Surveyor): void {
    this.#surveyors.add(surveyor);
    surveyor.keep(this);
    this.#looks++;
    this.#capacity = Math.min(maxBytes, surveyor.budget.limits.maxMemoryBytes * maxShare);
    if (!this.hasRoom) for (const known of this.#directories.values()) known.dropContents();
    if (!this.hasRoom) this.#drop(({ lastUse }) => lastUse < this.#looks - idleLooks);
    if (this.checker.wantsRoster) this.checker.enrol([...this.#directories.values()].flatMap((known) => known.facts));
    this.checker.beginLook();
    this.mappings.beginLook();
  }

  #directoryAt(path: string): KnownDirectory | undefined {
    let known = this.#directories.get(path);
    if (!known && this.hasRoom) {
      known = new KnownDirectory(path, this);
      this.#directories.set(path, known);
      this.#bytes += directoryBytes;
    }
    if (known) known.lastUse = this.#looks;
    return known;
  }

  #drop(isDropped: (known: KnownDirectory) => boolean): void {
    for (const [path, known] of this.#directories) {
      if (!isDropped(known)) continue;
      known.discard();
      this.#directories.delete(path);
      this.#bytes -= directoryBytes;
      this.checker.dismissRoster();
    }
  }

  #probeFor(clues: Clues): Probe | undefined {
    if (!this.#probes.has(clues)) this.#probes.set(clues, probeFor(clues));
    return this.#probes.get(clues);
  }
}
