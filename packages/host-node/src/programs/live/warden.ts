import { lstatSync, type Stats } from "node:fs";
import { innerPath, journalPath, outerPath } from "@x/fs/internal";
import {
  attempt,
  Budget,
  type DirectoryEntry,
  defaultLimits,
  type FileType,
  isWithin,
  joinPath,
  nameOf,
  type Process,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { ifPossible, toHostPath } from "../../host-calls.ts";
import type { Backing } from "../files/backing.ts";
import { anyName } from "../files/effects.ts";
import { type Guard, GuardSearch, isBarren, type Listing, type Listings } from "../files/guards.ts";
import { isPlainPointer, setAsideIntruders } from "../files/intruders.ts";
import { Rights } from "../files/rights.ts";
import type { Covered } from "./guard-mounts.ts";
import type { DiskSurvey, LiveExtras } from "./options.ts";

export interface WardenParts {
  readonly backing: Backing;
  /** Where Linux keeps what has been written, if the mount is staged. */
  readonly upper: string | undefined;
  /** A repository that is made after this time is the script's own to set up. */
  readonly since: number;
  /** Whether something else is mounted over a path. */
  isHidden(path: string): boolean;
  /** Whether a program in the sandbox listens on a socket of this name. */
  isOwnSocket(name: string): boolean;
  readonly contentFor: LiveExtras["contentFor"];
}

/** In the home and `/tmp`, rules on writing are followed this deep. Those on reading are followed everywhere. */
const privateDepth = 2;

/** Keeps the guards of one mount. It searches again only when something that a rule singles out has changed. */
export class Warden {
  guards: readonly Covered[] = [];
  readonly #parts: WardenParts;
  #rights: Rights | undefined;
  #isStale = true;
  #wasWritable: boolean | undefined;
  #listings: Listings = new Map();
  #searchedAt = 0;
  /** The directories that this search has found in the upper one. */
  readonly #written = new Set<string>();
  /** Of the work trees that programs have added. With a mount on one, git could not remove it again. */
  readonly #pointers = new Set<string>();

  constructor(parts: WardenParts) {
    this.#parts = parts;
  }

  /** From now on the gate is this process's. If it asks about every direct write, it is asked once, now. */
  *admit(process: Process): Task<void> {
    const { backing, since } = this.#parts;
    const rights = new Rights(process, backing, since, "/");
    if (backing.disk && !backing.overlay && !backing.readOnly) yield* rights.askAhead();
    const isWritable = rights.mayWrite(joinPath(backing.point, anyName));
    this.#isStale ||= isWritable !== this.#wasWritable;
    this.#wasWritable = isWritable;
    this.#rights = rights;
  }

  /** With `sweep`, programs may have made what has changed. It gives complaints. */
  *review(survey: DiskSurvey, sweep: string | undefined): Task<string[]> {
    const { backing } = this.#parts;
    const rights = this.#rights;
    if (!rights) return [];
    const pointers = this.#pointers;
    const spoilt = [...pointers].filter((path) => !isPlainPointer(backing, path));
    // The home and `/tmp` hold nothing of the person's that was not there at the start.
    const hasNews = backing.disk ? spoilt.length > 0 || this.#hasNews(survey, rights) : !survey.changed;
    const last = { listings: this.#listings, since: this.#searchedAt, pointers };
    const complaints =
      hasNews && sweep !== undefined ? setAsideIntruders({ backing, rights, ...last, suffix: sweep }) : [];
    for (const path of spoilt) pointers.delete(path);
    this.#isStale ||= hasNews;
    // The survey does not know yet of what has just been set aside.
    if (this.#isStale && complaints.length === 0) yield* this.#search(survey, rights);
    return complaints;
  }

  #hasNews({ changed }: DiskSurvey, rights: Rights): boolean {
    const { point, readOnly } = this.#parts.backing;
    if (!changed) return true;
    const matters = (path: string, type: FileType | undefined): boolean => {
      if (type !== "file" && this.guards.some((guard) => isWithin(guard.path, path))) return true;
      if (type === undefined) return false;
      if (type === "device" || !rights.mayRead(path)) return true;
      if (isBarren(innerPath(point, path)) && this.#parts.backing.overlay) return false;
      if (type === "symlink" || `/${nameOf(path).toLowerCase()}` === journalPath) return true;
      return !readOnly && rights.mayWrite(path) !== this.#wasWritable;
    };
    for (const [path, type] of changed) if (isWithin(path, point) && matters(path, type)) return true;
    return false;
  }

  *#search(survey: DiskSurvey, rights: Rights): Task<void> {
    const { backing, isHidden, contentFor } = this.#parts;
    const sockets: Guard[] = [];
    const searchedAt = Date.now();
    this.#written.clear();
    const search = new GuardSearch({
      backing,
      rights,
      budget: new Budget(defaultLimits),
      writable: !backing.readOnly,
      unguarded: this.#pointers,
      isHidden,
      list: (path) => this.#list(path, survey, rights, sockets),
    });
    const { guards, listings } = yield* search.run();
    const covered = new Map<string, Covered>();
    for (const guard of [...sockets, ...guards.filter((found) => this.#needsMount(found, guards))]) {
      const content = guard.state === "masked" && !guard.isDirectory ? contentFor?.(guard.path) : undefined;
      const link = guard.state === "read-only" && !guard.isDirectory ? yield* survey.draftOf(guard.path) : undefined;
      covered.set(guard.path, { ...guard, content: content && (yield* content), link });
    }
    for (const { path, state } of [...covered.values()])
      for (const directory of state === "masked" ? yield* this.#movableAbove(path) : [])
        if (!covered.has(directory)) covered.set(directory, { path: directory, state: "writable", isDirectory: true });
    this.guards = [...covered.values()];
    this.#listings = backing.disk && !backing.overlay ? listings : new Map();
    this.#searchedAt = searchedAt;
    this.#isStale = false;
  }

  /**
   * Linux renames a directory of an overlay only if none of it lies beneath, and shows any other with one link. One that
   * could take a masked file from under its rule is made a mount point, which cannot be renamed.
   */
  *#movableAbove(masked: string): Task<string[]> {
    const { point, fileSystem } = this.#parts.backing;
    const path = innerPath(point, masked);
    if (!this.#inUpper(path)) return [];
    const found: string[] = [];
    for (let directory = parentOf(path); directory !== "/"; directory = parentOf(directory)) {
      const isMerged = (yield* fileSystem.stat(directory))?.links === 1 && this.#inUpper(directory)?.nlink !== 1;
      if (!isMerged) found.push(outerPath(point, directory));
    }
    return found;
  }

  #inUpper(path: string): Stats | undefined {
    const { upper } = this.#parts;
    return upper
      ? ifPossible(() => lstatSync(toHostPath(outerPath(upper, path)), { throwIfNoEntry: false }))
      : undefined;
  }

  /** A host's socket cannot be reached through an overlay, but through a bind it can. */
  *#list(path: string, survey: DiskSurvey, rights: Rights, sockets: Guard[]): Task<Listing> {
    const { backing, isOwnSocket, isHidden } = this.#parts;
    const { point, disk, overlay, fileSystem } = backing;
    const directory = outerPath(point, path);
    if (!disk && path.split("/").length > privateDepth + 1 && !rights.divides(directory, "read"))
      return { entries: [] };
    if (!disk)
      return { entries: (yield* fileSystem.list(path)).filter(({ name }) => !isHidden(joinPath(directory, name))) };
    if ((path === "/" || this.#written.has(parentOf(path))) && this.#inUpper(path)) {
      this.#written.add(path);
      return { entries: yield* this.#listStaged(path, survey) };
    }
    const entries = yield* survey.list(directory);
    if (overlay) return { entries };
    for (const { name, type } of entries)
      if (type === "device" && !isOwnSocket(name))
        sockets.push({ path: joinPath(directory, name), state: "masked", isDirectory: false });
    return { entries, inode: (yield* disk.stat(path))?.inode };
  }

  /** A directory that was replaced on the disk while in use lists nothing, but its files can still be opened. */
  *#listStaged(path: string, survey: DiskSurvey): Task<readonly DirectoryEntry[]> {
    const { point, fileSystem } = this.#parts.backing;
    const entries = yield* fileSystem.list(path);
    const onDisk = entries.length > 0 ? [] : yield* attempt(survey.list(outerPath(point, path)));
    for (const entry of onDisk instanceof SystemError ? [] : onDisk)
      if (yield* fileSystem.stat(joinPath(path, entry.name))) entries.push(entry);
    return entries;
  }

  /** A staged write meets the gate later, so git may replace its configuration, which a mount would keep it from. */
  #needsMount({ path, state }: Guard, all: readonly Guard[]): boolean {
    const { point, disk, overlay, readOnly } = this.#parts.backing;
    if (path === "/") return false;
    if (state === "masked") return true;
    if (path === point && (state === "writable" || readOnly)) return false;
    if (!overlay) return disk !== undefined || !all.some((other) => other.path !== path && isWithin(other.path, path));
    const holdsWritable = all.some((other) => other.state === "writable" && isWithin(other.path, path));
    return !holdsWritable && nameOf(path) !== "config";
  }
}
