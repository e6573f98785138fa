import { innerPath } from "@x/fs";
import { attempt, type Budget, joinPath, parentOf, SystemError, type Task, turn } from "@x/kernel";
import type { Backing } from "./backing.ts";
import type { Listings } from "./intruders.ts";
import type { Listing } from "./listing-cache.ts";
import { anyName, type Rights } from "./rights.ts";

/** A path of the shell that a program must find otherwise than the directory around it. */
export interface Guard {
  readonly path: string;
  /** A directory that stays `writable` is guarded all the same, since a mount point cannot be moved or replaced. */
  readonly state: "masked" | "read-only" | "writable";
  readonly isDirectory: boolean;
}

export interface Guards {
  /** The mount itself comes first. */
  readonly guards: Guard[];
  /** Of the directories that the program may write. */
  readonly listings: Listings;
}

/** Whether a directory is one of those that hold most of a project's files, and nothing that configures the host. */
export function isBarren(directory: string): boolean {
  return /\/(node_modules|\.git\/objects)(\/|$)/.test(directory);
}

export interface SearchParts {
  readonly backing: Backing;
  readonly rights: Rights;
  readonly budget: Budget;
  readonly writable: boolean;
  /** Whether something else is mounted over a path of the shell. */
  isHidden(path: string): boolean;
  /** Lists a directory of the mount. */
  list(path: string): Task<Listing>;
}

/** Turns the gate's verdicts on the files that a mount now has into what a sandbox can enforce. */
export class GuardSearch {
  readonly #parts: SearchParts;
  readonly #listings = new Map<string, Listing>();

  constructor(parts: SearchParts) {
    this.#parts = parts;
  }

  *run(): Task<Guards> {
    const { point } = this.#parts.backing;
    const guards = yield* this.#directory(point, undefined);
    return { guards, listings: this.#listings };
  }

  *#directory(path: string, around: Guard["state"] | undefined): Task<Guard[]> {
    const rights = this.#parts.rights;
    const inside = joinPath(path, anyName);
    const state = this.#mayWrite(inside) ? "writable" : "read-only";
    const { guards, showsAny } = yield* this.#contents(path, state);
    if (!showsAny && !(rights.mayRead(path) && rights.mayRead(inside)))
      return [{ path, state: "masked", isDirectory: true }];
    const isFixed =
      state === "writable" && (!this.#mayWrite(path) || guards.some((guard) => this.#movesOff(guard, path)));
    return state !== around || isFixed ? [{ path, state, isDirectory: true }, ...guards] : guards;
  }

  *#contents(directory: string, state: Guard["state"]): Task<{ guards: Guard[]; showsAny: boolean }> {
    const { point, disk, overlay } = this.#parts.backing;
    const rights = this.#parts.rights;
    const readsVary = rights.divides(directory, "read");
    const writesVary = this.#parts.writable && (rights.divides(directory, "write") || /\/\.git(\/|$)/i.test(directory));
    const readable = readsVary || rights.mayRead(joinPath(directory, anyName));
    const seeksRepositories = disk !== undefined && state === "writable";
    const guards: Guard[] = [];
    if (!readable || !(readsVary || writesVary || seeksRepositories)) return { guards, showsAny: false };
    // A staged write meets the gate later in any case.
    const barren = isBarren(innerPath(point, directory));
    if (barren && !readsVary && (overlay || !rights.divides(directory, "write"))) return { guards, showsAny: false };

    const listing = yield* attempt(this.#parts.list(innerPath(point, directory)));
    // Files whose names can be guessed may be read in a directory that cannot be listed.
    if (listing instanceof SystemError) {
      const isMasked = readsVary && listing.code !== "ENOENT" && listing.code !== "ENOTDIR";
      return { guards: isMasked ? [{ path: directory, state: "masked", isDirectory: true }] : [], showsAny: false };
    }
    let showsAny = false;
    for (const { name, type } of listing.entries) {
      if (this.#parts.budget.tick(20)) yield turn;
      const path = joinPath(directory, name);
      if (type === "symlink") continue;
      if (type === "directory") {
        const found = this.#parts.isHidden(path) ? [] : yield* this.#directory(path, state);
        showsAny ||= found[0]?.path !== path || found[0].state !== "masked";
        guards.push(...found);
      } else if (readsVary && !rights.mayRead(path)) guards.push({ path, state: "masked", isDirectory: false });
      else if (type !== "fifo") {
        showsAny = true;
        const own =
          (barren && overlay) || (!writesVary && name !== ".git")
            ? state
            : this.#mayWrite(path)
              ? "writable"
              : "read-only";
        if (own !== state) guards.push({ path, state: own, isDirectory: false });
      }
    }
    if (state === "writable" && !barren) this.#listings.set(directory, listing);
    return { guards, showsAny };
  }

  #mayWrite(path: string): boolean {
    return this.#parts.writable && this.#parts.rights.mayWrite(path);
  }

  /** Whether giving the directory another name, or another depth, would take a guarded path from under its rule. */
  #movesOff({ path, state }: Guard, directory: string): boolean {
    const parent = parentOf(directory);
    return [parent, joinPath(parent, anyName), this.#parts.backing.point].some((place) => {
      const moved = joinPath(place, anyName) + path.slice(directory.length);
      return state === "masked" ? this.#parts.rights.mayRead(moved) : !this.#mayWrite(path) && this.#mayWrite(moved);
    });
  }
}
