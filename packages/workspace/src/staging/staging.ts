import { innerPath, outerPath } from "@x/fs/internal";
import { ifPossible } from "@x/host-node/internal";
import { type FileSystem, isWithin, runTaskSync, type Task } from "@x/kernel";
import { scanFile } from "@x/review/content";
import type { Watcher } from "../disk/watcher.ts";
import { Doubts } from "../doubts.ts";
import { placeOf } from "../git/places.ts";
import type { Geography } from "../layout/geography.ts";
import { directoriesAbove } from "../paths.ts";
import type { Pass } from "./reconcile.ts";
import type { Stage } from "./stage.ts";

/** Of a few small files that a call has read, the content is remembered too, so that to save one unchanged is no news. */
const maxHashedReads = 16;
const maxHashedBytes = 2 ** 20;

/** The code that merges, describes and applies. A call that stages nothing never loads it. */
export type Machinery = typeof import("./machinery.ts");

/** What the stages share. It is JSON data. */
export interface Standing {
  /** That of the agent's latest changes. */
  serial: number;
  /** How far the person's last review went, until all is applied or discarded. */
  reviewed: number | undefined;
  /** The commit that the disk was on at the last merge, while something is staged. */
  commit?: string | undefined;
  /** What the agent has yet to be told, apart from news of its files. */
  notes: string[];
}

/** All the stages of a workspace, kept in step with the disk. */
export class Staging {
  readonly stages: readonly Stage[];
  readonly geography: Geography;
  readonly fileSystem: FileSystem;
  standing: Standing = { serial: 0, reviewed: undefined, notes: [] };
  readonly doubts = new Doubts();
  readonly #watcher: Watcher;

  constructor(stages: readonly Stage[], geography: Geography, fileSystem: FileSystem, watcher: Watcher) {
    this.stages = stages;
    this.geography = geography;
    this.fileSystem = fileSystem;
    this.#watcher = watcher;
  }

  get hasChanges(): boolean {
    return this.stages.some(({ ledger }) => ledger.changed.size > 0);
  }

  /** Whether `merge` has anything to do that needs the machinery. */
  get isIdle(): boolean {
    return this.geography.sparsePrefix === undefined && this.stages.every(({ isEmpty }) => isEmpty);
  }

  /** Takes in what the agent has written and what the disk has done. */
  merge(machinery: Machinery | undefined, discarded: ReadonlySet<string> = new Set()): void {
    this.doubts.settle((changed) => {
      const suspects = ({ mount: { host } }: Stage): string[] | undefined =>
        changed && [...changed].flatMap((path) => (isWithin(path, host) ? innerPath(host, path) : []));
      if (machinery) this.#reconcile(machinery, discarded, suspects);
      for (const stage of this.stages) {
        const paths = suspects(stage);
        this.#checkReads(stage, stage.reads.within(paths && new Set(paths)));
      }
    });
  }

  /** Remembers what the call has read. What git reads of its own changes all the time, and is no news. */
  endCall(): void {
    for (const stage of this.stages) {
      const fresh = stage.reads.endCall((path) => placeOf(stage, path) === undefined);
      this.#checkReads(stage, fresh, fresh.length <= maxHashedReads);
    }
  }

  tell(note: string): void {
    if (!this.standing.notes.includes(note)) this.standing.notes = [...this.standing.notes.slice(-19), note];
  }

  /** Runs a task of the workspace's own, at once, so that no script sees it half done or is taken for its author. */
  quietly<T>(task: Task<T>): T {
    const witnessed = this.stages.map(({ view }) => view).filter(({ isWitnessed }) => isWitnessed);
    for (const view of witnessed) view.isWitnessed = false;
    try {
      return runTaskSync(task);
    } finally {
      for (const view of witnessed) view.isWitnessed = true;
    }
  }

  #reconcile({ reconcile }: Machinery, discarded: ReadonlySet<string>, suspects: Pass["suspects"]): void {
    const { stages, geography, fileSystem, standing } = this;
    const { commit } = standing;
    const serial = standing.serial + 1;
    if (stages.some(({ isTouched }) => isTouched)) standing.serial = serial;
    const [tell, watch] = [this.tell.bind(this), this.#watch.bind(this)];
    standing.commit = this.quietly(
      reconcile({ stages, geography, fileSystem, serial, commit, discarded, suspects, watch, tell }),
    );
  }

  #checkReads(stage: Stage, paths: readonly string[], learnsContent = false): void {
    for (const path of paths) {
      for (const directory of [...directoriesAbove(path)].reverse()) this.#watch(stage, directory);
      const stat = runTaskSync(stage.statOnDisk(path));
      const isSmall = stat?.type === "file" && stat.size <= maxHashedBytes;
      const hash = (): string | undefined =>
        isSmall ? ifPossible(() => runTaskSync(scanFile(stage.disk, path)).hash) : undefined;
      stage.reads.check(path, stat, hash, learnsContent);
    }
  }

  #watch({ mount }: Stage, directory: string): void {
    this.#watcher.watch(outerPath(mount.host, directory));
  }
}
