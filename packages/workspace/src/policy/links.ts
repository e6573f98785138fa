import { lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { isWithin, joinPath } from "@x/kernel";
import type { Watcher } from "../disk/watcher.ts";

/** How many directories are searched, nearest the top first. Without a watcher the search is made for every call. */
const maxDirectories = { watched: 5000, unwatched: 500 };
const passedOver = ["node_modules", ".git"];

/** The symbolic links in some directories of the host. A rule on a link's name must hold for what it leads to. */
export class Links {
  /** Changes whenever `targets` may have. */
  revision = 0;
  readonly #roots: readonly string[];
  readonly #watcher: Watcher;
  readonly #searched = new Set<string>();
  readonly #links = new Set<string>();
  #pending: string[];

  constructor(roots: readonly string[], watcher: Watcher) {
    this.#roots = roots;
    this.#watcher = watcher;
    this.#pending = [...roots];
  }

  /** Takes note of a link that a script has come across, wherever it lies. */
  meet(link: string): void {
    if (this.#links.size !== this.#links.add(link).size) this.revision++;
  }

  /** Takes the links of a tree from someone who has walked it and will tell of new ones, and spares the search there. */
  learn(tree: string, links: readonly string[]): void {
    this.#pending = this.#pending.filter((directory) => !isWithin(directory, tree));
    for (const link of links) {
      const way = dirname(link).slice(tree.length).split("/");
      if (!way.some((name) => passedOver.includes(name))) this.meet(link);
    }
  }

  /** `changed` is what the watcher gave. */
  update(changed: ReadonlySet<string> | undefined): void {
    this.revision++;
    if (!changed) {
      this.#searched.clear();
      this.#pending = [...this.#roots];
    }
    for (const path of changed ?? []) {
      if (!this.#searched.has(dirname(path))) continue;
      if (this.#searched.has(path))
        for (const directory of this.#searched) if (isWithin(directory, path)) this.#searched.delete(directory);
      const stats = ifPossible(() => lstatSync(path, { throwIfNoEntry: false }));
      if (stats?.isSymbolicLink()) this.#links.add(path);
      if (stats?.isDirectory() && !passedOver.includes(basename(path))) this.#pending.push(path);
    }
  }

  /** Where the links that `matters` picks lead. One that leads to a directory above itself is left out. */
  targets(matters: (link: string) => boolean): string[] {
    this.#search();
    return [...this.#links].filter(matters).flatMap((link) => {
      const target = targetOf(link);
      return target === undefined || isWithin(link, target) ? [] : target;
    });
  }

  #search(): void {
    const most = maxDirectories[this.#watcher.isTrusted ? "watched" : "unwatched"];
    for (const directory of this.#pending) {
      if (this.#searched.size >= most) break;
      this.#searched.add(directory);
      this.#watcher.watch(directory);
      for (const entry of ifPossible(() => readdirSync(directory, { withFileTypes: true })) ?? []) {
        if (entry.isSymbolicLink()) this.#links.add(joinPath(directory, entry.name));
        else if (entry.isDirectory() && !passedOver.includes(entry.name))
          this.#pending.push(joinPath(directory, entry.name));
      }
    }
    this.#pending = [];
  }
}

/** What a link leads to, which need not exist. It gives `undefined` for anything but a link. */
export function targetOf(link: string): string | undefined {
  const target = ifPossible(() => resolve(dirname(link), readlinkSync(link)));
  return target && (ifPossible(() => realpathSync(link)) ?? target);
}
