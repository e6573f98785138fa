import { existsSync } from "node:fs";
import { awaited, hasRawBytes, hostAccessOf, isWithin, type Process, type Task } from "@x/kernel";
import { type Ending, startTree, supervise } from "./child/supervise.ts";
import { chooseEnvironment } from "./environment.ts";
import { controlledDirectories } from "./files/backing.ts";
import { View } from "./files/view.ts";
import type { Installation } from "./installation.ts";
import { Obstacle } from "./obstacle.ts";
import type { Confinement, ResourceCaps } from "./options.ts";
import type { Caps } from "./sandbox/caps.ts";
import { planLaunch } from "./sandbox/launch.ts";
import { bindsOf, type Mount, systemMounts, systemSearchPath } from "./sandbox/mounts.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";

/** What all the programs of one host have in common. */
export interface Machine {
  readonly sandbox: Sandbox | undefined;
  readonly caps: Caps | undefined;
  readonly limits: ResourceCaps;
  readonly scratch: string | undefined;
  readonly path: string;
  readonly allowsAll: boolean;
  /** A repository that is made after this time is the script's own to set up. */
  readonly since: number;
}

/** What is to run. */
export interface Choice {
  /** As the host spells it, or the shell if it lies among the shell's files. */
  readonly file: string;
  /** What it needs of the host beyond the system's directories. */
  readonly mounts: readonly Mount[];
  environment(): Task<Map<string, string>>;
}

/** Runs a real program as this process: shows it the shell's files, waits for it, and takes in what it wrote. */
export function* runProgram(
  process: Process,
  machine: Machine,
  confinement: Confinement,
  choose: () => Choice,
): Task<number> {
  // A synchronous run stops at its first promise, and that must be before anything has started.
  yield* awaited(Promise.resolve());
  const view = new View(process, machine, confinement.writable ?? true);
  try {
    if (process.argv.some(hasRawBytes)) throw new Obstacle("an argument is not valid UTF-8, which Node cannot pass on");
    const helper = [machine.sandbox?.path, machine.caps?.path].find(
      (file) => file && isControlled(process, machine, file),
    );
    if (helper) throw new Obstacle(`it is confined by ${helper}, which scripts could change; install that elsewhere`);
    const ending = yield* start(process, machine, confinement, choose(), view);
    const complaints = yield* view.collect(ending);
    for (const complaint of complaints) yield* process.stderr.write(`nacre: ${process.name}: ${complaint}\n`);
    return ending.status || (view.lostChanges ? 126 : 0);
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    yield* process.stderr.write(`nacre: cannot run ${process.name}: ${error.message}\n`);
    return 126;
  } finally {
    view.release();
  }
}

function* start(
  process: Process,
  machine: Machine,
  confinement: Confinement,
  choice: Choice,
  view: View,
): Task<Ending> {
  const { network = false, binds = [] } = confinement;
  const exported = yield* choice.environment();
  const fixtures = [...systemMounts(network), ...choice.mounts, ...bindsOf(binds)];
  const { mounts, cwd, env: placed } = yield* view.prepare(fixtures);
  const env = new Map([...Object.entries(placed), ...exported, ...Object.entries(confinement.env ?? {})]);
  const job = { argv: [view.placeProgram(choice.file), ...process.argv.slice(1)], env, cwd, mounts, network };
  return yield* supervise(process, (stdio) => startTree(planLaunch(machine, job, stdio.length), stdio, process.umask));
}

/**
 * Chooses among the installed programs of a name, best first, and likewise for each of those that it starts. None is
 * taken from a directory in which a script could have put it.
 */
export function chooseInstalled(
  process: Process,
  machine: Machine,
  candidates: readonly Installation[],
  companions: readonly (readonly Installation[])[],
): Choice {
  const best = (among: readonly Installation[]): Installation | undefined =>
    among.find(
      ({ program, chain }) => existsSync(program) && !chain.some((file) => isControlled(process, machine, file)),
    );
  const own = best(candidates);
  if (!own && !existsSync(candidates[0]!.program)) throw new Obstacle("it is no longer installed");
  if (!own)
    throw new Obstacle(
      "it is installed where scripts could change it; to trust it anyway, allow it by its absolute path",
    );
  const installations = [own, ...companions.flatMap((among) => best(among) ?? [])];
  const directories = installations.flatMap((installation) => installation.directories);
  const searchPath = machine.allowsAll ? machine.path : [...new Set([...directories, ...systemSearchPath])].join(":");
  return {
    file: own.program,
    mounts: installations.flatMap(({ mounts }) => mounts),
    *environment() {
      const exported = yield* chooseEnvironment(process, hostAccessOf(process), searchPath);
      return new Map([...installations.flatMap(({ env }) => Object.entries(env)), ...exported]);
    },
  };
}

function isControlled(process: Process, machine: Machine, file: string): boolean {
  return !machine.allowsAll && controlledDirectories(process).some((directory) => isWithin(file, directory));
}
