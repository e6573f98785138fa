import { innerPath, outerPath } from "@x/fs/internal";
import { isWithin, type Process, type Task } from "@x/kernel";
import type { Ending } from "../child/supervise.ts";
import { type Backing, backingsOf } from "../files/backing.ts";
import { Scratch } from "../files/scratch.ts";
import type { Machine } from "../machine.ts";
import { Obstacle } from "../obstacle.ts";
import { masksForOtherPlaces, requireNoLinks, waysTo, withIdentity } from "../sandbox/fixtures.ts";
import { type Mount, withoutRedundant } from "../sandbox/mounts.ts";
import { Projection } from "./projection.ts";

export interface Scene {
  readonly mounts: readonly Mount[];
  readonly cwd: string;
  /** Variables that tell the program where to write and where not, unless the session has its own. */
  readonly env: Readonly<Record<string, string>>;
}

/** The shell's files as one run of a program has them. */
export class View {
  lostChanges = false;
  readonly #process: Process;
  readonly #machine: Machine;
  readonly #writable: boolean;
  readonly #projections: Projection[] = [];

  constructor(process: Process, machine: Machine, writable: boolean) {
    this.#process = process;
    this.#machine = machine;
    this.#writable = writable;
  }

  /** `fixtures` are what the program gets of the host itself. */
  *prepare(fixtures: readonly Mount[]): Task<Scene> {
    const process = this.#process;
    const { sandbox, since } = this.#machine;
    const scratch = this.#openScratch();
    const backings = backingsOf(process);
    const movesPaths = sandbox?.kind === "bubblewrap";
    const host = movesPaths ? withIdentity(process, scratch, fixtures) : withoutRedundant(fixtures);
    const mounts: Mount[] = [...host];
    const points = [...backings.map(({ point }) => point), ...(movesPaths ? host.map(({ at }) => at) : [])];
    if (movesPaths) yield* requireNoLinks(process, points);
    for (const backing of backings) {
      if (!this.#canShow(backing, backings)) continue;
      const covered = points.filter((point) => point !== backing.point && isWithin(point, backing.point));
      const passages = passagesIn(backing, backings, process.user.home);
      const writableUnder = this.#writable ? "/" : "/tmp";
      const projection = new Projection({
        process,
        backing,
        sandbox,
        scratch,
        since,
        writableUnder,
        covered,
        passages,
      });
      this.#projections.push(projection);
      mounts.push(...(yield* projection.prepare()));
    }
    const env = {
      ...(!this.#writable && { XDG_CACHE_HOME: this.#place("/tmp/.cache") }),
      // Otherwise `git status` would leave a refreshed index among the changes.
      ...(backings.some(({ overlay }) => overlay) && { GIT_OPTIONAL_LOCKS: "0" }),
    };
    if (!movesPaths) return { mounts, cwd: this.#place(process.cwd), env: { ...env, TMPDIR: this.#place("/tmp") } };
    return { mounts: [...mounts, ...masksForOtherPlaces(mounts, host, backings, scratch)], cwd: process.cwd, env };
  }

  /** Takes in what the program wrote, and gives what the script should be told. */
  *collect({ status, started, metReadOnly }: Ending): Task<string[]> {
    if (!started) {
      const overOverlay = this.#projections.some(({ backing }) => backing.overlay);
      return [`the sandbox could not start it${overOverlay ? "; if the overlay is the cause, use --write" : ""}`];
    }
    const complaints: string[] = [];
    for (const projection of this.#projections) {
      const report = yield* projection.collect();
      this.lostChanges ||= report.lostChanges;
      for (const complaint of report.complaints) complaints.push(complaint);
      if (!projection.isStandIn || !(metReadOnly || (status !== 0 && status < 128))) continue;
      const cause = `${this.#machine.sandbox!.description} cannot stage a program's writes`;
      complaints.push(
        `${projection.backing.point} was read-only to it, since ${cause}; use --write, or ${projection.overlayAdvice}`,
      );
    }
    return complaints;
  }

  release(): void {
    for (const projection of this.#projections) projection.release();
  }

  #openScratch(): Scratch {
    try {
      return Scratch.in(this.#machine.scratch);
    } catch (error) {
      throw new Obstacle(`there is no place for its files (${(error as NodeJS.ErrnoException).code}); set TMPDIR`);
    }
  }

  #canShow(backing: Backing, backings: readonly Backing[]): boolean {
    const { point, disk, overlay, readOnly } = backing;
    const { sandbox } = this.#machine;
    if (sandbox?.kind === "bubblewrap" && disk && point === "/")
      throw new Obstacle("the sandbox needs / for the system's directories; mount the project elsewhere");
    if (sandbox || (this.#writable && !overlay && !readOnly)) return true;
    if (backings.find((other) => isWithin(this.#process.cwd, other.point)) !== backing) return false;
    throw new Obstacle(`with no sandbox, nothing would keep it from writing ${point} on the disk; use --write`);
  }

  /** Where a program lies that may be one of the shell's files. */
  placeProgram(file: string): string {
    const holder = this.#projections.find(({ backing }) => isWithin(file, backing.point));
    return holder?.backing.point === "/" && !isWithin(file, "/tmp") ? file : this.#place(file);
  }

  /** Where the program finds a path of the shell. */
  #place(path: string): string {
    const holder = this.#projections.find(({ backing }) => isWithin(path, backing.point));
    if (!holder || this.#machine.sandbox?.kind === "bubblewrap") return path;
    return outerPath(holder.directory, innerPath(holder.backing.point, path));
  }
}

/** The directories of a mount that lead to other mounts or are the home, parents first, as that mount spells them. */
function passagesIn(backing: Backing, backings: readonly Backing[], home: string): string[] {
  return waysTo([home, ...backings.map(({ point }) => point)])
    .filter((path) => path !== backing.point && backings.find(({ point }) => isWithin(path, point)) === backing)
    .map((path) => innerPath(backing.point, path));
}
