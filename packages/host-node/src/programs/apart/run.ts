import { existsSync } from "node:fs";
import { awaited, hostAccessOf, isWithin, type Process, type Task } from "@x/kernel";
import { supervise } from "../child/supervise.ts";
import { chooseEnvironment } from "../environment.ts";
import { controlledDirectories } from "../files/backing.ts";
import type { Installation } from "../installation.ts";
import type { Machine } from "../machine.ts";
import { briefly, Obstacle, reportingObstacles, requireUtf8 } from "../obstacle.ts";
import type { Confinement } from "../options.ts";
import { bindsOf, type Mount, systemMounts, systemSearchPath } from "../sandbox/mounts.ts";
import { launch } from "./launch.ts";
import { View } from "./view.ts";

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
    return yield* reportingObstacles(process, runIn(view, process, machine, confinement, choose));
  } finally {
    view.release();
  }
}

function* runIn(
  view: View,
  process: Process,
  machine: Machine,
  confinement: Confinement,
  choose: () => Choice,
): Task<number> {
  requireUtf8("an argument", process.argv);
  const helper = machine.helpers.find((file) => isControlled(process, machine, file));
  if (helper) throw new Obstacle(`it is confined by ${helper}, which scripts could change; install that elsewhere`);
  const { network = false, binds = [] } = confinement;
  const choice = choose();
  const exported = yield* choice.environment();
  const fixtures = [...systemMounts(network), ...choice.mounts, ...bindsOf(binds)];
  const { mounts, cwd, env: placed } = yield* view.prepare(fixtures);
  const env = new Map([...Object.entries(placed), ...exported, ...Object.entries(confinement.env ?? {})]);
  const argv = [view.placeProgram(choice.file), ...process.argv.slice(1)];
  const job = { argv, env, cwd, mounts, network, umask: process.umask };
  const ending = yield* supervise(process, (stdio) => launch(machine, job, stdio));
  const complaints = yield* view.collect(ending);
  for (const complaint of briefly(complaints)) yield* process.stderr.write(`nacre: ${process.name}: ${complaint}\n`);
  return ending.status || (view.lostChanges ? 126 : 0);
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
