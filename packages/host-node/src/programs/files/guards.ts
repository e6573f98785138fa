import { innerPath } from "@x/fs/internal";
import { attempt, type Budget, type DirectoryEntry, joinPath, parentOf, SystemError, type Task, turn } from "@x/kernel";
import type { Backing } from "./backing.ts";
import { anyName } from "./effects.ts";
import type { Rights } from "./rights.ts";

/** A path of the shell that a program must find otherwise than the directory around it. */
export interface Guard {
  readonly path: string;
  /** A directory that stays `writable` is guarded all the same, since a mount point cannot be moved or replaced. */
  readonly state: "masked" | "read-only" | "writable";
  readonly isDirectory: boolean;
}

export interface Listing {
  /** The directory's own, on the host. */
  readonly inode?: number | undefined;
  readonly changed?: number;
  readonly entries: readonly DirectoryEntry[];
}

/** What each directory was when a program started, by the shell's path. */
export type Listings = ReadonlyMap<string, Listing>;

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
  /** Files that are judged after they have been written, and so need no guard. */
  readonly unguarded?: ReadonlySet<string> | undefined;
  /** Whether something else is mounted over a path of the shell. */
  isHidden(path: string): boolean;
  /** Lists a directory of the mount. */
  list(path: string): Task<Listing>;
}

/** Whether the rules may tell the paths in a directory apart, and whether any of them can be read. */
interface Variety {
  readonly readsVary: boolean;
  readonly writesVary: boolean;
  readonly isReadable: boolean;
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

  /** With `inherited`, no rule singles the directory out, so all that was found of its parent holds for it too. */
  *#directory(path: string, around: Guard["state"] | undefined, inherited?: Variety): Task<Guard[]> {
    const rights = this.#parts.rights;
    const inside = joinPath(path, anyName);
    const state = inherited ? around! : this.#mayWrite(inside) ? "writable" : "read-only";
    const { guards, showsAny } = yield* this.#contents(path, state, inherited ?? this.#varietyIn(path));
    if (!inherited && !showsAny && !(rights.mayRead(path) && rights.mayRead(inside)))
      return [{ path, state: "masked", isDirectory: true }];
    const isFixed =
      state === "writable" &&
      ((!inherited && !this.#mayWrite(path)) || guards.some((guard) => this.#movesOff(guard, path)));
    return state !== around || isFixed ? [{ path, state, isDirectory: true }, ...guards] : guards;
  }

  #varietyIn(directory: string): Variety {
    const { rights, writable } = this.#parts;
    const readsVary = rights.divides(directory, "read");
    const writesVary = writable && (rights.divides(directory, "write") || /\/\.git(\/|$)/i.test(directory));
    return { readsVary, writesVary, isReadable: readsVary || rights.mayRead(joinPath(directory, anyName)) };
  }

  *#contents(directory: string, state: Guard["state"], variety: Variety): Task<{ guards: Guard[]; showsAny: boolean }> {
    const { point, disk, overlay } = this.#parts.backing;
    const { rights, budget } = this.#parts;
    const { readsVary, writesVary, isReadable } = variety;
    const seeksRepositories = disk !== undefined && state === "writable";
    const guards: Guard[] = [];
    if (!isReadable || !(readsVary || writesVary || seeksRepositories)) return { guards, showsAny: false };
    // A staged write meets the gate later in any case.
    const barren = isBarren(innerPath(point, directory));
    if (barren && !readsVary && (overlay || !rights.divides(directory, "write"))) return { guards, showsAny: false };

    const listing = yield* attempt(this.#parts.list(innerPath(point, directory)));
    // Files whose names can be guessed may be read in a directory that cannot be listed.
    if (listing instanceof SystemError) {
      const isMasked = readsVary && listing.code !== "ENOENT" && listing.code !== "ENOTDIR";
      return { guards: isMasked ? [{ path: directory, state: "masked", isDirectory: true }] : [], showsAny: false };
    }
    const isOrdinary = rights.areOrdinary(
      directory,
      listing.entries.map(({ name }) => name),
    );
    let showsAny = isOrdinary && listing.entries.length > 0;
    if (budget.tick(listing.entries.length * (isOrdinary ? 1 : 20))) yield turn;
    for (const { name, type } of listing.entries) {
      if (type === "symlink" || (isOrdinary && type !== "directory")) continue;
      const path = joinPath(directory, name);
      if (type === "directory") {
        const inherited = isOrdinary ? variety : undefined;
        const found = this.#parts.isHidden(path) ? [] : yield* this.#directory(path, state, inherited);
        showsAny ||= found[0]?.path !== path || found[0].state !== "masked";
        guards.push(...found);
      } else if (readsVary && !rights.mayRead(path)) guards.push({ path, state: "masked", isDirectory: false });
      else if (type !== "fifo") {
        showsAny = true;
        const isLikeRest = (barren && overlay) || (!writesVary && name !== ".git");
        const own = isLikeRest ? state : this.#mayWrite(path) ? "writable" : "read-only";
        if (own !== state) guards.push({ path, state: own, isDirectory: false });
      }
    }
    if (state === "writable" && !barren) this.#listings.set(directory, listing);
    return { guards, showsAny };
  }

  #mayWrite(path: string): boolean {
    const { writable, rights, unguarded } = this.#parts;
    return writable && (unguarded?.has(path) || rights.mayWrite(path));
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
