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
import { bindsOf, systemMounts, systemSearchPath } from "./sandbox/mounts.ts";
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

export interface Assignment {
  /** The programs of the right name, best first. */
  readonly candidates: readonly Installation[];
  readonly companions: readonly (readonly Installation[])[];
  readonly confinement: Confinement;
}

/** Runs a real program as this process: shows it the shell's files, waits for it, and takes in what it wrote. */
export function* runProgram(process: Process, machine: Machine, assignment: Assignment): Task<number> {
  // A synchronous run stops at its first promise, and that must be before anything has started.
  yield* awaited(Promise.resolve());
  const view = new View(process, machine, assignment.confinement.writable ?? true);
  try {
    const ending = yield* start(process, machine, assignment, view);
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

function* start(process: Process, machine: Machine, assignment: Assignment, view: View): Task<Ending> {
  const { confinement } = assignment;
  const { network = false, binds = [] } = confinement;
  if (process.argv.some(hasRawBytes)) throw new Obstacle("an argument is not valid UTF-8, which Node cannot pass on");
  const installations = chooseInstallations(process, machine, assignment);
  const directories = installations.flatMap((installation) => installation.directories);
  const searchPath = machine.allowsAll ? machine.path : [...new Set([...directories, ...systemSearchPath])].join(":");
  const exported = yield* chooseEnvironment(process, hostAccessOf(process), searchPath);
  const fixtures = [...systemMounts(network), ...installations.flatMap(({ mounts }) => mounts), ...bindsOf(binds)];
  const { mounts, cwd, env: placed } = yield* view.prepare(fixtures);
  const env = new Map([
    ...[placed, ...installations.map(({ env }) => env)].flatMap(Object.entries),
    ...exported,
    ...Object.entries(confinement.env ?? {}),
  ]);
  const argv = [installations[0]!.program, ...process.argv.slice(1)];
  const job = { argv, env, cwd, mounts, network };
  return yield* supervise(process, (stdio) => startTree(planLaunch(machine, job, stdio.length), stdio, process.umask));
}

/** The program's own comes first. None is taken from a directory in which a script could have put it. */
function chooseInstallations(process: Process, machine: Machine, assignment: Assignment): Installation[] {
  const controlled = machine.allowsAll ? [] : controlledDirectories(process);
  const isControlled = (file: string): boolean => controlled.some((directory) => isWithin(file, directory));
  const best = (candidates: readonly Installation[]): Installation | undefined =>
    candidates.find(({ program, chain }) => existsSync(program) && !chain.some(isControlled));
  const helper = [machine.sandbox?.path, machine.caps?.path].find((file) => file && isControlled(file));
  if (helper) throw new Obstacle(`it is confined by ${helper}, which scripts could change; install that elsewhere`);
  const own = best(assignment.candidates);
  if (own) return [own, ...assignment.companions.flatMap((candidates) => best(candidates) ?? [])];
  const { program } = assignment.candidates[0]!;
  if (!existsSync(program)) throw new Obstacle("it is no longer installed");
  throw new Obstacle(
    "it is installed where scripts could change it; to trust it anyway, allow it by its absolute path",
  );
}
