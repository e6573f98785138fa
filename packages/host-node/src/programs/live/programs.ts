import { realpathSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { innerPath, outerPath } from "@x/fs/internal";
import { attempt, defaultPath, hostAccessOf, isWithin, nameOf, type Process, Refused, type Task } from "@x/kernel";
import { type Choice, runProgram } from "../apart/run.ts";
import { injectsCode } from "../environment.ts";
import { isExecutable, locatePrograms } from "../locate.ts";
import type { Machine } from "../machine.ts";
import { Obstacle } from "../obstacle.ts";
import type { ProgramOptions } from "../options.ts";
import { isSystemPath } from "../sandbox/mounts.ts";
import type { Catalog, LiveExtras, LiveMount, LivePrograms, LiveSandbox, Program } from "./options.ts";
import { interpretersOf, type Toolbelt, toolbeltOf } from "./toolbelt.ts";

export interface LiveOptions extends ProgramOptions {
  readonly allow: readonly string[];
  advise(name: string): string;
}

export function livePrograms(machine: Machine, options: LiveOptions): LivePrograms {
  return {
    allowsAll: options.allow.includes("*"),
    sharesNetwork: options.network ?? false,
    catalogFor: (mounts) => new HostCatalog(machine, options, mounts),
  };
}

class HostCatalog implements Catalog {
  readonly searchPath: string;
  readonly obstacle: string | undefined;
  readonly #machine: Machine;
  readonly #options: LiveOptions;
  readonly #mounts: readonly LiveMount[];
  readonly #allowsAll: boolean;
  /** The programs that are allowed by their absolute paths, by name. */
  readonly #pinned: ReadonlyMap<string, string>;
  #toolbelt: Toolbelt | undefined;

  constructor(machine: Machine, options: LiveOptions, mounts: readonly LiveMount[]) {
    this.#machine = machine;
    this.#options = options;
    this.#mounts = mounts;
    this.#allowsAll = options.allow.includes("*");
    this.#pinned = new Map(options.allow.filter(isAbsolute).map((file) => [nameOf(file), file]));
    const directories = [...machine.path.split(":"), ...defaultPath.split(":")]
      .filter((directory) => isAbsolute(directory) && (this.#allowsAll || !this.#isControlled(directory)))
      .map((directory) => this.#spell(directory.replace(/(?<=.)\/+$/, "")));
    this.searchPath = [...new Set(directories)].join(":");
    if (machine.sandbox?.kind !== "bubblewrap") this.obstacle = "only bubblewrap can keep a sandbox alive";
    else if (options.writable === false) this.obstacle = "programs may not write";
  }

  typeAt(path: string): "directory" | "program" | undefined {
    if (this.#mounts.some(({ point, host }) => isWithin(path, point) || isWithin(path, host))) return undefined;
    if (!isSystemPath(path) && !this.#tools.places.some((place) => isWithin(path, place)))
      return this.#tools.places.some((place) => isWithin(place, path)) ? "directory" : undefined;
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      if (stats.isDirectory()) return "directory";
      return isExecutable(path) && !this.#isControlled(realpathSync.native(path)) ? "program" : undefined;
    } catch {
      return undefined;
    }
  }

  identify(path: string, target: string, isInstalled: boolean): Program {
    const own = nameOf(target);
    const isPinned = [...this.#pinned.values()].some((file) => this.#spell(file) === target);
    const listed = isPinned ? own : isInstalled ? (this.#listedAs(own) ?? this.#listedAsTarget(target)) : undefined;
    const name = this.#allowsAll ? own : (listed ?? own);
    const advice = this.#allowsAll || listed ? undefined : this.#options.advise(isInstalled ? name : "'*'");
    if (!isInstalled) return { name, file: path, advice };
    // A program may look at the name that it was called by, as Python does to find its virtual environment.
    const chosen = path === target ? this.#pinned.get(own) : undefined;
    const file = chosen ?? (this.typeAt(target) ? path : this.#locate(own));
    return { name, file: chosen ? this.#spell(chosen) : (file ?? path), advice };
  }

  async open(process: Process, extras: LiveExtras): Promise<LiveSandbox | string> {
    if (this.obstacle) return this.obstacle;
    const helper = this.#machine.helpers.find((file) => this.#isControlled(file));
    if (helper) return `scripts could change ${helper}`;
    const { openSandbox } = await import("./live-sandbox.ts");
    const parts = { machine: this.#machine, options: this.#options, mounts: this.#mounts, toolbelt: this.#tools };
    return openSandbox(process, { ...parts, extras, environmentFor: this.#environmentFor.bind(this) });
  }

  runApart(process: Process, { file }: Program): Task<number> {
    const environment = (): Task<Map<string, string>> => this.#environmentFor(process);
    const choose = (): Choice => ({ file, mounts: this.#tools.mounts, environment });
    return runProgram(process, this.#machine, this.#options, choose);
  }

  /** A program never runs without a variable that the script has given it. */
  *#environmentFor(process: Process, extra?: LiveExtras["env"]): Task<Map<string, string>> {
    const { searchPath } = this;
    const access = hostAccessOf(process);
    const env = new Map(Object.entries({ PATH: searchPath, ...this.#tools.env, ...extra }));
    const advice = `a rule { "kind": "env", "name": … } would pass it on, or ${this.#options.advise("'*'")}`;
    for (const [name, value] of process.env) {
      const injects = !this.#allowsAll && (name === "PATH" ? this.#misleads(value) : injectsCode(name, value));
      const effect = { kind: "env", name, program: process.name, injectsCode: injects, advice } as const;
      const refusal =
        access.foresee(effect)?.action === "allow" ? undefined : yield* attempt(process.authorize(effect));
      if (refusal instanceof Refused) throw new Obstacle(refusal.denial.message);
      env.set(name, name === "PATH" && value === defaultPath ? searchPath : value);
    }
    for (const [name, value] of Object.entries(this.#options.env ?? {})) env.set(name, value);
    return env;
  }

  /** In a sandbox a program may start anything, so the script's path is a risk only where there is none. */
  #misleads(path: string): boolean {
    return !this.#machine.sandbox && path !== this.searchPath && path !== defaultPath;
  }

  get #tools(): Toolbelt {
    this.#toolbelt ??= toolbeltOf(
      this.#machine.path,
      [...this.#pinned.values(), ...this.#mounts.flatMap(({ host }) => interpretersOf(host))],
      (file) => this.#mounts.some(({ host }) => isWithin(file, host)),
    );
    return this.#toolbelt;
  }

  /** A link to `python3.12` runs a `python3`. */
  #listedAs(name: string): string | undefined {
    const listed = this.#options.allow.map(nameOf);
    return listed.includes(name)
      ? name
      : listed.find((entry) => name.startsWith(entry) && /^[\d.]+$/.test(name.slice(entry.length)));
  }

  #listedAsTarget(file: string): string | undefined {
    return this.typeAt(file) === "program" ? this.#listedAs(nameOf(realpathSync.native(file))) : undefined;
  }

  #locate(name: string): string | undefined {
    return locatePrograms(name, this.#machine.path).find((file) => this.typeAt(file));
  }

  /** Whether a script can change a file of the host, at once or when its changes are applied. */
  #isControlled(file: string): boolean {
    return this.#mounts.some(({ host, writes }) => writes !== "refused" && isWithin(file, host));
  }

  #spell(file: string): string {
    const mount = this.#mounts.find(({ host }) => isWithin(file, host));
    return mount ? outerPath(mount.point, innerPath(mount.host, file)) : file;
  }
}
