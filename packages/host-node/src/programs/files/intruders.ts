import {
  chmodSync,
  type Dirent,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  type Stats,
  statSync,
} from "node:fs";
import { innerPath, journalPath, leadsToOwnRepository } from "@x/fs/internal";
import { decode, joinPath } from "@x/kernel";
import { PinnedRoot } from "../../disk/pinned-root.ts";
import { ifPossible } from "../../host-calls.ts";
import type { Backing } from "./backing.ts";
import { isBarren, type Listings } from "./guards.ts";
import type { Rights } from "./rights.ts";
import { isClosed } from "./scratch.ts";

export interface SweepParts {
  readonly backing: Backing;
  readonly rights: Rights;
  readonly listings: Listings;
  /** When the program started. */
  readonly since: number;
  readonly suffix: string;
  /** The `commondir` of each work tree that programs have added. These are looked at again, and new ones join them. */
  readonly pointers?: Set<string> | undefined;
}

/**
 * No mount can keep a name from coming to exist in a directory that a program may write. So what it has made against
 * a rule, such as `.git/commondir`, is renamed when it ends. It is not removed, since a person may have made it.
 * This does not wait or pay into the budget, since it must also follow a program that was killed. It gives complaints.
 */
export function setAsideIntruders(parts: SweepParts): string[] {
  const { disk } = parts.backing;
  const root = disk && parts.listings.size > 0 ? ifPossible(() => new PinnedRoot(disk.directory)) : undefined;
  return root ? new Sweep(root, parts).run() : [];
}

/** Whether this is the file by which `git worktree add` leads a work tree back to the repository that holds it. */
export function isPlainPointer({ point, disk }: Backing, path: string): boolean {
  const isPlain = (place: string | Buffer): boolean => {
    const stats = statOf(place);
    if (!stats?.isFile() || stats.nlink !== 1 || stats.size >= 16) return false;
    return leadsToOwnRepository(path, readFileSync(place, "utf8"));
  };
  return ifPossible(() => new PinnedRoot(disk!.directory).atName(innerPath(point, path), isPlain)) ?? false;
}

class Sweep {
  readonly #root: PinnedRoot;
  readonly #parts: SweepParts;
  /** The modes of the directories that had to be opened, children first. */
  readonly #closed: [directory: string, mode: number][] = [];

  constructor(root: PinnedRoot, parts: SweepParts) {
    this.#root = root;
    this.#parts = parts;
  }

  run(): string[] {
    const complaints: string[] = [];
    const pending = new Set([...this.#parts.listings.keys()].sort((left, right) => left.length - right.length));
    for (const directory of pending) {
      for (const entry of ifPossible(() => this.#arrivalsIn(directory)) ?? []) {
        const name = decode(entry.name);
        const path = joinPath(directory, name);
        if (name === "commondir" && isPlainPointer(this.#parts.backing, path)) this.#parts.pointers?.add(path);
        else if (
          `/${name.toLowerCase()}` === journalPath ||
          this.#parts.rights.forbidsMaking(path, entry.isSymbolicLink())
        ) {
          const suffix = ifPossible(() => this.#setAside(path));
          complaints.push(
            `it may not make ${path}, which ${suffix ? `is now ${path}${suffix}` : "could not be moved"}`,
          );
        } else if (entry.isDirectory() && !isBarren(path)) pending.add(path);
      }
    }
    for (const [directory, mode] of this.#closed)
      ifPossible(() => this.#root.inDirectory(this.#inner(directory), (place) => chmodSync(place, mode)));
    return complaints;
  }

  /** A name is no proof that a file was there before: the program may have replaced it, or its whole directory. */
  #arrivalsIn(directory: string): Dirent<Buffer>[] {
    const { listings, since, pointers } = this.#parts;
    return this.#root.inDirectory(this.#inner(directory), (place) => {
      const { ino, mode } = statSync(place);
      if (isClosed(mode)) {
        ifPossible(() => chmodSync(place, mode | 0o700));
        this.#closed.unshift([directory, mode]);
      }
      const listing = listings.get(directory);
      const types = new Map(listing?.inode === ino ? listing.entries.map(({ name, type }) => [name, type]) : []);
      return readdirSync(Buffer.from(place), { withFileTypes: true, encoding: "buffer" }).filter((entry) => {
        const name = decode(entry.name);
        const type = pointers?.has(joinPath(directory, name)) ? undefined : types.get(name);
        if (type === undefined || (type === "directory") !== entry.isDirectory()) return true;
        if ((type === "symlink") !== entry.isSymbolicLink()) return true;
        return type === "symlink" && (statOf(place, "/", entry.name)?.ctimeMs ?? 0) > since + 1;
      });
    });
  }

  /** Gives the suffix that it took. */
  #setAside(path: string): string {
    return this.#root.atName(this.#inner(path), (place) => {
      let { suffix } = this.#parts;
      for (let number = 2; statOf(place, suffix); number++) suffix = `${this.#parts.suffix}-${number}`;
      renameSync(place, joined(place, suffix));
      return suffix;
    });
  }

  #inner(path: string): string {
    return innerPath(this.#parts.backing.point, path);
  }
}

function joined(...parts: readonly (string | Buffer)[]): Buffer {
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function statOf(...parts: readonly (string | Buffer)[]): Stats | undefined {
  return lstatSync(joined(...parts), { throwIfNoEntry: false });
}
