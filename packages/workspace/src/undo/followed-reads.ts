import { versionOf } from "@x/fs/internal";
import { isWithin, runTaskSync, type Stat } from "@x/kernel";
import type { Watcher } from "../disk/watcher.ts";
import { Doubts } from "../doubts.ts";
import { directoriesAbove } from "../paths.ts";
import { Reads } from "../staging/reads.ts";
import type { Territory } from "./territory.ts";

/** Finds the files that someone else has changed since the agent read or wrote them. Paths are the host's. */
export class FollowedReads {
  readonly doubts = new Doubts();
  readonly #reads = new Reads();
  readonly #territory: Territory;
  readonly #watcher: Watcher;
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

  /** Call it when all that the agent has done has been seen. */
  check(): void {
    const [reads, territory] = [this.#reads, this.#territory];
    const fresh = reads.endCall((path) => territory.areaOf(path) !== undefined && !territory.gitPlaceOf(path));
    this.doubts.settle((doubted) => {
      for (const path of new Set([...fresh, ...reads.within(doubted)])) {
        const { host } = territory.areaOf(path)!;
        for (const above of [...directoriesAbove(path)].reverse())
          if (isWithin(above, host)) this.#watcher.watch(above);
        reads.check(path, runTaskSync(territory.stat(path)));
      }
    });
    for (const path of reads.takeOutdated()) this.#news.add(path);
    reads.unsaved.clear();
  }

  takeNews(): string[] {
    const paths = [...this.#news];
    this.#news.clear();
    return paths;
  }
}
