import { chmodSync, readlinkSync } from "node:fs";
import { innerPath, outerPath } from "@x/fs/internal";
import { attempt, decode, isWithin, nameOf, type Process, parentOf, SystemError, type Task } from "@x/kernel";
import { toHostPath } from "../../host-calls.ts";
import type { Backing } from "../files/backing.ts";
import { type Guard, GuardSearch, type Listing, type Listings } from "../files/guards.ts";
import { setAsideIntruders } from "../files/intruders.ts";
import { Rights } from "../files/rights.ts";
import { removeTree, type Scratch } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { isReserved, type Mount, type Upper } from "../sandbox/mounts.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Intake } from "./intake.ts";
import { listCached } from "./listing-cache.ts";
import { Mirror, type Outcome } from "./mirror.ts";
import { type Survey, stampOf, survey } from "./survey.ts";
import { readUpper } from "./upper.ts";

export interface ProjectionParts {
  readonly process: Process;
  readonly backing: Backing;
  readonly sandbox: Sandbox | undefined;
  readonly scratch: Scratch;
  readonly since: number;
  /** Where the program may write at most: `/`, or `/tmp` without what is mounted under it. */
  readonly writableUnder: string;
  /** The paths of the shell at which something else is mounted over this mount. */
  readonly covered: readonly string[];
  /** Directories that a copy has even if the filesystem does not, such as those that lead to other mounts. */
  readonly passages: readonly string[];
}

export interface Report {
  readonly complaints: readonly string[];
  readonly lostChanges: boolean;
}

/**
 * One of the shell's mounts, as one run of a program has it. A disk is bound as it is. An overlay on a disk becomes
 * an overlay of Linux's, and anything else a copy; what the program writes to those is taken in when it ends.
 */
export class Projection {
  readonly backing: Backing;
  /** Set if the program may write here, but the sandbox cannot stage that. */
  isStandIn = false;
  readonly #parts: ProjectionParts;
  readonly #rights: Rights;
  readonly #start = Date.now();
  #pending: Survey = new Map();
  #mirror: Mirror | undefined;
  #upper: Upper | undefined;
  #listings: Listings = new Map();
  #isSound = false;

  constructor(parts: ProjectionParts) {
    this.backing = parts.backing;
    this.#parts = parts;
    this.#rights = new Rights(parts.process, parts.backing, parts.since, parts.writableUnder);
  }

  /** Where its files lie on the host. */
  get directory(): string {
    return this.backing.disk?.directory ?? this.#mirror!.directory;
  }

  *prepare(): Task<Mount[]> {
    const { process, sandbox, scratch, writableUnder } = this.#parts;
    const { point, disk, overlay, readOnly } = this.backing;
    const writable = !readOnly && (writableUnder === "/" || isWithin(writableUnder, point));
    if (!disk || overlay) this.#pending = yield* this.#survey();
    if (!disk || (overlay && sandbox?.overlay)) {
      this.#mirror = Mirror.take(this.backing, scratch);
      yield* this.#mirror.update(this.#pending, process.budget);
      if (disk) this.#isSound = true;
      else this.#mirror.watch();
    }
    if (!sandbox) return [];
    if (writable && disk && !overlay) yield* this.#rights.askAhead();
    const search = new GuardSearch({
      backing: this.backing,
      rights: this.#rights,
      budget: process.budget,
      writable,
      isHidden: (path) => this.#isCovered(path),
      list: (path) => this.#list(path),
    });
    const { guards, listings } = yield* search.run();
    if (overlay) return yield* this.#overlayMounts(guards);
    if (disk && writable) this.#listings = listings;
    return (point === "/" && sandbox.kind === "bubblewrap" ? this.#splitRoot(guards) : guards).map((guard) =>
      "kind" in guard ? guard : this.#mountFor(guard),
    );
  }

  *collect(): Task<Report> {
    const { process, scratch, covered } = this.#parts;
    const { point, disk } = this.backing;
    const source = disk ? this.#upper?.directory : this.#mirror!.directory;
    if (source === undefined) return this.#setAsideIntruders();
    // Bubblewrap makes the mount points that it needs.
    const isMountPoint = ([path]: Outcome): boolean => covered.some((at) => isWithin(at, outerPath(point, path)));
    const outcomes = (yield* this.#outcomes()).filter((outcome) => !isMountPoint(outcome));
    const now = outcomes.length > 0 ? yield* this.#survey() : this.#pending;
    const intake = new Intake({
      ...{ process, scratch, source, backing: this.backing, rights: this.#rights },
      isPassage: (path) => !disk && this.#parts.passages.includes(path),
      isContested: (path) => this.#isContested(path, now),
      onAccepted: disk ? undefined : (path, stat) => this.#mirror!.accepted(path, stat),
    });
    yield* intake.run(outcomes);
    this.#isSound = true;
    return intake;
  }

  release(): void {
    this.#setAsideIntruders();
    this.#mirror?.release(this.#isSound);
    for (const directory of Object.values(this.#upper ?? {})) removeTree(directory);
  }

  *#survey(): Task<Survey> {
    const { point, disk, fileSystem } = this.backing;
    const isHidden = (path: string): boolean => this.#isCovered(outerPath(point, path));
    const found = yield* survey(this.backing, isHidden, this.#parts.process.budget);
    const standIn = { ...(yield* fileSystem.stat("/"))!, mode: 0o755 };
    for (const path of disk ? [] : this.#parts.passages) {
      const hasParent = parentOf(path) === "/" || found.get(parentOf(path))?.type === "directory";
      if (hasParent && !found.has(path) && !isHidden(path)) found.set(path, standIn);
    }
    return found;
  }

  *#list(path: string): Task<Listing> {
    const { disk, overlay, fileSystem } = this.backing;
    const isAsOnDisk = disk && (!overlay || (path !== "/" && !this.#pending.has(path)));
    if (isAsOnDisk) return yield* listCached(disk, path);
    const entries = [...(yield* fileSystem.list(path))];
    for (const passage of disk ? [] : this.#parts.passages) {
      const name = nameOf(passage);
      if (parentOf(passage) === path && !entries.some((entry) => entry.name === name))
        entries.push({ name, type: "directory" });
    }
    return { entries };
  }

  #isCovered(path: string): boolean {
    return this.#parts.covered.includes(path) || (this.#parts.sandbox?.kind === "bubblewrap" && isReserved(path));
  }

  #hostPathOf(path: string): string {
    return outerPath(this.directory, innerPath(this.backing.point, path));
  }

  #mountFor({ path: at, state, isDirectory }: Guard): Mount {
    const { disk, point } = this.backing;
    const source = this.#hostPathOf(at);
    if (state === "masked") return { kind: "mask", at, source, cover: this.#parts.scratch.cover(isDirectory) };
    const access = state === "writable" ? "write" : disk ? "read" : "sealed";
    return { kind: "bind", at, source, access, contested: disk !== undefined && at !== point };
  }

  /** The sandbox's root holds the system's directories, so the shell's is shown entry by entry. */
  #splitRoot([root, ...guards]: readonly Guard[]): (Guard | Mount)[] {
    const entries = [...this.#pending].filter(
      ([path]) => parentOf(path) === "/" && !guards.some((guard) => guard.path === path),
    );
    const shown = entries.flatMap(([path, stat]): (Guard | Mount)[] => {
      if (stat?.type !== "symlink")
        return stat?.type === "fifo" ? [] : [{ path, state: root!.state, isDirectory: stat?.type === "directory" }];
      return [{ kind: "link", at: path, target: decode(readlinkSync(toHostPath(this.directory + path), "buffer")) }];
    });
    return [...shown, ...guards];
  }

  /** Nothing can be bound from inside an overlay, so where it has changes only the gate protects a path, afterwards. */
  *#overlayMounts([root, ...guards]: readonly Guard[]): Task<Mount[]> {
    const { point, fileSystem } = this.backing;
    const { scratch, sandbox } = this.#parts;
    if (root!.state === "masked") return [this.#mountFor(root!)];
    const isWritable = (guard: Guard): boolean => guard.state === "writable";
    const canBind = ({ path }: Guard): boolean =>
      !this.#pending.has(innerPath(point, path)) &&
      !guards.some((other) => isWritable(other) && isWithin(other.path, path));
    const inner = guards
      .filter((guard) => guard.state === "masked" || (guard.state === "read-only" && canBind(guard)))
      .map((guard) => this.#mountFor(guard));
    const writes = [root!, ...guards].some(isWritable);
    if (!this.#mirror) {
      if (yield* this.#hasChanges()) {
        const cause = `${sandbox!.description} cannot show it the pending changes of ${point}`;
        throw new Obstacle(`${cause}; apply them, use --write, or ${this.overlayAdvice}`);
      }
      this.isStandIn = writes;
      return [this.#mountFor({ ...root!, state: "read-only" }), ...inner];
    }
    if (writes) {
      this.#upper = { directory: scratch.newDirectory(), work: scratch.newDirectory() };
      chmodSync(this.#upper.directory, (yield* fileSystem.stat("/"))!.mode);
    }
    return [
      { kind: "overlay", at: point, layers: [this.directory, this.#mirror.directory], upper: this.#upper },
      ...inner,
    ];
  }

  get overlayAdvice(): string {
    return this.#parts.sandbox?.kind === "bubblewrap"
      ? "use a bubblewrap whose --overlay works (0.11 or later, not setuid)"
      : "use Linux";
  }

  /** A directory in which a file was made and removed again is no change. */
  *#hasChanges(): Task<boolean> {
    for (const [path, stat] of this.#pending) {
      const beneath = stat?.type === "directory" ? yield* this.backing.disk!.stat(path) : undefined;
      if (beneath?.type !== "directory" || beneath.mode !== stat!.mode) return true;
    }
    return false;
  }

  *#outcomes(): Task<Outcome[]> {
    const { disk } = this.backing;
    if (!disk) return this.#mirror!.outcomes();
    const layers = [disk.directory, this.#mirror!.directory, this.#upper!.directory] as const;
    return yield* readUpper({ bubblewrap: this.#parts.sandbox!.path, layers, disk, pending: this.#pending });
  }

  *#isContested(path: string, now: Survey): Task<boolean> {
    if (now.has(path)) return !this.#pending.has(path) || stampOf(now.get(path)) !== stampOf(this.#pending.get(path));
    const beneath = this.backing.disk && (yield* attempt(this.backing.disk.stat(path)));
    return beneath !== undefined && !(beneath instanceof SystemError) && beneath.ctime > this.#start + 1;
  }

  #setAsideIntruders(): Report {
    const complaints = setAsideIntruders({
      backing: this.backing,
      rights: this.#rights,
      listings: this.#listings,
      since: this.#start,
      suffix: `.refused-${this.#parts.process.pid}`,
    });
    this.#listings = new Map();
    return { complaints, lostChanges: complaints.length > 0 };
  }
}
