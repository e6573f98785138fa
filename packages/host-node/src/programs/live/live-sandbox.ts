import { chmodSync, statSync } from "node:fs";
import {
  awaited,
  type FileSystem,
  type HostProcess,
  isWithin,
  nameOf,
  type Process,
  runTaskSync,
  type Task,
} from "@x/kernel";
import type { Transport } from "@x/net";
import { DiskFileSystem } from "../../disk/disk-file-system.ts";
import { removeLater } from "../child/helper.ts";
import { readProc } from "../child/processes.ts";
import { supervise } from "../child/supervise.ts";
import { backingsOf } from "../files/backing.ts";
import { DiskWithPipes } from "../files/temporary-file-system.ts";
import type { Machine } from "../machine.ts";
import { Obstacle, reportingObstacles } from "../obstacle.ts";
import { kernelFiles, mountOptions } from "../sandbox/bubblewrap.ts";
import { requireNoLinks } from "../sandbox/fixtures.ts";
import { withRemedy } from "../sandbox/remedy.ts";
import { GuardMounts } from "./guard-mounts.ts";
import { Launchers } from "./launcher.ts";
import { Loopback } from "./loopback.ts";
import { Namespaces } from "./namespaces.ts";
import type { DiskSurvey, LiveExtras, LiveMount, LiveOverlay, LiveSandbox, Program } from "./options.ts";
import { processesIn } from "./process-table.ts";
import type { LiveOptions } from "./programs.ts";
import { Resident } from "./resident.ts";
import { draftsPoint, layOut, type Site } from "./site.ts";
import type { Toolbelt } from "./toolbelt.ts";
import { Warden } from "./warden.ts";

export interface SandboxParts {
  readonly machine: Machine;
  readonly options: LiveOptions;
  readonly mounts: readonly LiveMount[];
  readonly toolbelt: Toolbelt;
  readonly extras: LiveExtras;
  environmentFor(process: Process, extra: LiveExtras["env"]): Task<Map<string, string>>;
}

const maxPrograms = 256;

/** Gives the reason if this machine cannot keep a sandbox on these mounts. */
export async function openSandbox(process: Process, parts: SandboxParts): Promise<LiveSandbox | string> {
  try {
    const site = layOut(process, parts);
    runTaskSync(requireNoLinks(process, [...site.fixtures, ...parts.mounts.map(({ point }) => point)]));
    const plan = {
      bubblewrap: parts.machine.sandbox!.path,
      network: parts.options.network ?? false,
      layers: [...site.layers.values(), ...site.cached],
      mounts: ["--bind", `${site.directory}/root`, "/", ...kernelFiles, ...mountOptions(site.mounts)],
    };
    return new RunningSandbox(parts, site, await Namespaces.open(plan));
  } catch (error) {
    if (error instanceof Obstacle) return withRemedy(error.message, parts.machine.sandbox!.path);
    if (error instanceof Error && "syscall" in error) return error.message;
    throw error;
  }
}

class RunningSandbox implements LiveSandbox {
  readonly root: FileSystem;
  readonly fixtures: ReadonlySet<string>;
  readonly drafts: LiveSandbox["drafts"];
  readonly overlays = new Map<string, LiveOverlay>();
  readonly fetch: Transport;
  readonly #parts: SandboxParts;
  readonly #directory: string;
  readonly #namespaces: Namespaces;
  readonly #loopback: Loopback;
  readonly #listening: Promise<unknown>;
  readonly #guardMounts: GuardMounts;
  readonly #launchers = new Launchers(() => this.#namespaces.orphans);
  readonly #residents = new Map<Process, Resident | undefined>();
  #wardens: Warden[] | undefined;
  /** The id of a program that may have written since the guards were last looked at. */
  #lastActive: number | undefined;

  constructor(parts: SandboxParts, { directory, layers, fixtures }: Site, namespaces: Namespaces) {
    this.#parts = parts;
    this.#directory = directory;
    this.#namespaces = namespaces;
    this.fixtures = fixtures;
    this.root = new DiskWithPipes(`${directory}/root`, { writable: true, isSealed: true });
    this.drafts = {
      files: new DiskFileSystem(`${directory}/drafts`, { writable: true, isSealed: true }),
      point: draftsPoint,
    };
    for (const [point, layer] of layers) {
      const upper = `${layer.directory}/own/upper`;
      chmodSync(`/proc/${namespaces.keeper}/root${layer.directory}/view`, statSync(layer.lower).mode);
      const files = new DiskWithPipes(`${layer.directory}/view`, {
        writable: true,
        isSealed: true,
        seenBy: namespaces.keeper,
      });
      const refresh = (): void => {
        // A look at the root lets go of the directories that we have open ourselves.
        runTaskSync(files.stat("/"));
        namespaces.remount(layer);
      };
      this.overlays.set(point, { files, upper, refresh });
    }
    this.#guardMounts = new GuardMounts(namespaces, `${directory}/covers`);
    this.#loopback = new Loopback(namespaces.networkEntrance);
    this.fetch = this.#loopback.fetch;
    const relays = parts.options.network ? [] : (parts.extras.relays ?? []);
    this.#listening = Promise.allSettled(relays.map(({ port, accept }) => this.#loopback.listen(port, accept)));
  }

  get isBusy(): boolean {
    return this.#residents.size > 0 || this.#namespaces.orphans.length > 0;
  }

  *run(process: Process, program: Program, survey: () => DiskSurvey): Task<number> {
    try {
      const run = this.#run(process, program, survey);
      return yield* reportingObstacles(process, this.#parts.extras.attend?.(process, run) ?? run);
    } finally {
      this.#residents.delete(process);
    }
  }

  guard(survey: DiskSurvey): string[] {
    try {
      return this.#guard(survey);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      // What cannot be masked must not be read by what is running.
      if (!this.isBusy) return [];
      for (const running of this.processes()) running.signal(9);
      return [`every real program was ended, because ${error.message}`];
    }
  }

  hasGuardIn(path: string): boolean {
    return this.#wardens?.some(({ guards }) => guards.some((guard) => isWithin(guard.path, path))) ?? false;
  }

  unguard(paths: readonly string[]): void {
    this.#guardMounts.lift(paths);
  }

  processes(): HostProcess[] {
    const programs = [...this.#residents].flatMap(([{ pid }, resident]) => {
      const hostPid = resident?.pid;
      return hostPid === undefined ? [] : [[hostPid, pid] as const];
    });
    return processesIn(this.#namespaces.orphans, new Map(programs));
  }

  stop(): void {
    this.#namespaces.stop();
  }

  close(): void {
    this.#launchers.close();
    this.#loopback.close();
    this.#namespaces.close();
    this.#parts.extras.close?.();
    removeLater([this.#directory, ...(this.#parts.extras.temporary ?? [])]);
  }

  *#run(process: Process, { file }: Program, survey: () => DiskSurvey): Task<number> {
    const { caps, limits } = this.#parts.machine;
    const env = yield* this.#parts.environmentFor(process, this.#parts.extras.env);
    this.#wardens ??= this.#appointWardens(process);
    for (const warden of this.#wardens) yield* warden.admit(process);
    this.#guard(survey());
    yield* awaited(this.#listening);
    if (!this.#namespaces.isAlive) throw new Obstacle("the sandbox has ended; start nacre again");
    if (this.#residents.size >= maxPrograms)
      throw new Obstacle(`${maxPrograms} real programs are running already; wait for some, or kill them`);
    const { outside = [], inside = [] } = caps?.prefixes(limits) ?? {};
    const entrance = [...outside, ...this.#namespaces.entrance, ...inside];
    const ignored = [...process.dispositions].flatMap(([signal, action]) => (action === "ignore" ? signal : []));
    const errand = {
      entrance,
      argv: [file, ...process.argv.slice(1)],
      env,
      cwd: process.cwd,
      umask: process.umask,
      ignored,
    };
    this.#residents.set(process, undefined);
    this.#lastActive = process.pid;
    const { status } = yield* supervise(process, (stdio, areUsual) => {
      const resident = new Resident(errand, (command) => this.#launchers.start(command, stdio, areUsual));
      this.#residents.set(process, resident);
      return resident;
    });
    return status;
  }

  #guard(survey: DiskSurvey): string[] {
    const wardens = this.#wardens ?? [];
    const suffix = this.#lastActive === undefined ? undefined : `.refused-${this.#lastActive}`;
    if (!this.isBusy) this.#lastActive = undefined;
    const complaints = wardens.flatMap((warden) => runTaskSync(warden.review(survey, suffix)));
    const guards = wardens.flatMap((warden) => warden.guards);
    if (this.#namespaces.isAlive) this.#guardMounts.update(guards, survey.changed?.size !== 0);
    return complaints;
  }

  #appointWardens(process: Process): Warden[] {
    const backings = backingsOf(process);
    return backings.map(
      (backing) =>
        new Warden({
          backing,
          upper: this.overlays.get(backing.point)?.upper,
          since: this.#parts.machine.since,
          isHidden: (path) => this.fixtures.has(path) || backings.some(({ point }) => point === path),
          isOwnSocket: (name) =>
            !this.#parts.options.network &&
            readProc(`${this.#namespaces.room}/net/unix`)
              .split("\n")
              .some((line) => nameOf(line.split(" ").slice(7).join(" ").trim()) === name),
          contentFor: this.#parts.extras.contentFor,
        }),
    );
  }
}
