import { versionOf } from "@x/fs";
import { isWithin, runTaskSync, type Stat } from "@x/kernel";
import type { Watcher } from "../disk/watcher.ts";
import { ancestorsOf } from "../paths.ts";
import { Reads } from "../staging/reads.ts";
import type { Territory } from "./territory.ts";

/** Finds the files that someone else has changed since the agent read or wrote them. Paths are the host's. */
export class FollowedReads {
  readonly #reads = new Reads();
  readonly #territory: Territory;
  readonly #watcher: Watcher;
  /** The paths that may have changed, or `undefined` if any may have. */
  #doubts: Set<string> | undefined = new Set();
  readonly #news = new Set<string>();

  constructor(territory: Territory, watcher: Watcher) {
    this.#territory = territory;
    this.#watcher = watcher;
  }

  /** The agent knows what the path holds. */
  see(path: string, stat: Stat | undefined): void {
    if (stat?.type === "file") this.#reads.note(path, versionOf(stat));
    else this.#reads.forget(path);
  }

  suspect(changed: ReadonlySet<string> | undefined): void {
    if (!changed) this.#doubts = undefined;
    for (const path of changed ?? []) this.#doubts?.add(path);
  }

  /** Call it when all that the agent has done has been seen. */
  check(): void {
    const [reads, territory, doubts] = [this.#reads, this.#territory, this.#doubts];
    this.#doubts = new Set();
    const fresh = reads.endCall((path) => territory.areaOf(path) !== undefined && !territory.gitPlaceOf(path));
    const isDoubted = (path: string): boolean => !doubts || [path, ...ancestorsOf(path)].some((one) => doubts.has(one));
    const doubted = doubts?.size === 0 ? [] : [...reads.remembered.keys()].filter(isDoubted);
    for (const path of new Set([...fresh, ...doubted])) {
      const { host } = territory.areaOf(path)!;
      for (const above of [...ancestorsOf(path)].reverse()) if (isWithin(above, host)) this.#watcher.watch(above);
      reads.check(path, runTaskSync(territory.stat(path)));
    }
    for (const path of reads.takeOutdated()) this.#news.add(path);
    reads.unsaved.clear();
  }

  takeNews(): string[] {
    const paths = [...this.#news];
    this.#news.clear();
    return paths;
  }
}
