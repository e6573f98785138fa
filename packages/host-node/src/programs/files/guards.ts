import { journalPath } from "@x/fs";
import { attempt, type Budget, joinPath, nameOf, parentOf, SystemError, type Task, turn } from "@x/kernel";
import { type Backing, innerPath } from "./backing.ts";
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
  /** Names that must not come to exist, and that no mount can keep from it. */
  readonly forbidden: string[];
}

/** Where no rule looks, only a repository needs guarding, and these hold none that anyone uses. */
const barren = /\/(node_modules|\.git\/objects)$/;
const gitRedirections = ["commondir", "config.worktree", "config", "hooks"];

/** Turns the gate's verdicts on the files that a mount now has into what a sandbox can enforce. */
export class GuardSearch {
  readonly #backing: Backing;
  readonly #rights: Rights;
  readonly #budget: Budget;
  readonly #isHidden: (path: string) => boolean;
  readonly #writable: boolean;
  readonly #forbidden: string[] = [];

  constructor(
    backing: Backing,
    rights: Rights,
    budget: Budget,
    writable: boolean,
    isHidden: (path: string) => boolean,
  ) {
    this.#backing = backing;
    this.#rights = rights;
    this.#budget = budget;
    this.#writable = writable;
    this.#isHidden = isHidden;
  }

  *run(): Task<Guards> {
    const { point } = this.#backing;
    const guards = yield* this.#directory(point, undefined);
    return { guards, forbidden: [...this.#forbidden, joinPath(point, journalPath.slice(1))] };
  }

  *#directory(path: string, around: Guard["state"] | undefined): Task<Guard[]> {
    const rights = this.#rights;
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
    const { point, fileSystem, disk } = this.#backing;
    const rights = this.#rights;
    const readsVary = rights.divides(directory, "read");
    const writesVary = this.#writable && (rights.divides(directory, "write") || /\/\.git(\/|$)/i.test(directory));
    const readable = readsVary || rights.mayRead(joinPath(directory, anyName));
    const seeksRepositories = disk !== undefined && state === "writable";
    const guards: Guard[] = [];
    if (!readable || !(readsVary || writesVary || seeksRepositories)) return { guards, showsAny: false };
    if (barren.test(directory) && !readsVary && !rights.divides(directory, "write")) return { guards, showsAny: false };

    const entries = yield* attempt(fileSystem.list(innerPath(point, directory)));
    // Files whose names can be guessed may be read in a directory that cannot be listed.
    if (entries instanceof SystemError) {
      const isMasked = readsVary && entries.code === "EACCES";
      return { guards: isMasked ? [{ path: directory, state: "masked", isDirectory: true }] : [], showsAny: false };
    }
    let showsAny = false;
    for (const { name, type } of entries) {
      if (this.#budget.tick(20)) yield turn;
      const path = joinPath(directory, name);
      if (type === "symlink") continue;
      if (type === "directory") {
        const found = this.#isHidden(path) ? [] : yield* this.#directory(path, state);
        showsAny ||= found[0]?.path !== path || found[0].state !== "masked";
        guards.push(...found);
      } else if (readsVary && !rights.mayRead(path)) guards.push({ path, state: "masked", isDirectory: false });
      else if (type !== "fifo") {
        showsAny = true;
        const own = !writesVary && name !== ".git" ? state : this.#mayWrite(path) ? "writable" : "read-only";
        if (own !== state) guards.push({ path, state: own, isDirectory: false });
      }
    }
    if (/\/\.git(\/|$)/i.test(directory) && entries.some(({ name }) => name === "HEAD")) {
      const absent = gitRedirections.filter((name) => !entries.some((entry) => entry.name === name));
      this.#forbidden.push(...absent.map((name) => joinPath(directory, name)).filter((path) => !this.#mayWrite(path)));
    }
    return { guards, showsAny };
  }

  #mayWrite(path: string): boolean {
    return this.#writable && this.#rights.mayWrite(path);
  }

  /** Whether renaming the directory would take a guarded path from under its rule. */
  #movesOff({ path, state }: Guard, directory: string): boolean {
    const moved = joinPath(parentOf(directory), anyName + nameOf(directory)) + path.slice(directory.length);
    return state === "masked" ? this.#rights.mayRead(moved) : !this.#mayWrite(path) && this.#mayWrite(moved);
  }
}
