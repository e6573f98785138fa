import type { Stats } from "node:fs";
import { isWithin } from "@x/kernel";

/** The hard links that were made inside a root. A file with any other may have a name outside it. */
export class HardLinks {
  readonly #names = new Map<string, Set<string>>();
  readonly #lstat: (path: string) => Stats | undefined;

  constructor(lstat: (path: string) => Stats | undefined) {
    this.#lstat = lstat;
  }

  linked(existing: string, path: string): void {
    const identity = identityOf(this.#lstat(path));
    this.#names.set(identity, (this.#names.get(identity) ?? new Set<string>()).add(existing).add(path));
  }

  renamed(from: string, to: string): void {
    if (this.#names.size === 0) return;
    const stats = this.#lstat(to);
    const affected = stats?.isDirectory()
      ? this.#names.values()
      : [this.#names.get(identityOf(stats)) ?? new Set<string>()];
    for (const names of affected) {
      for (const name of [...names].filter((path) => isWithin(path, from))) {
        names.delete(name);
        names.add(to + name.slice(from.length));
      }
    }
  }

  /** Whether the file has a name that is not known to be inside. The known ones are looked at again, not trusted. */
  mayLeadOut(stats: Stats): boolean {
    if (!stats.isFile() || stats.nlink <= 1) return false;
    const identity = identityOf(stats);
    const names = [...(this.#names.get(identity) ?? [])];
    return names.filter((path) => identityOf(this.#lstat(path)) === identity).length < stats.nlink;
  }
}

function identityOf(stats: Stats | undefined): string {
  return `${stats?.dev}:${stats?.ino}`;
}
