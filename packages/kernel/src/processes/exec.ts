import { Refused } from "../effects/gate.ts";
import { attempt, SystemError } from "../files/errors.ts";
import { joinPath, nameOf } from "../files/paths.ts";
import { type Location, mustExist, permits, resolve } from "../files/resolve.ts";
import { Stop } from "../limits/stop.ts";
import { awaited, type Task } from "../tasks/task.ts";
import { isLong } from "../text/pieces.ts";
import { decode } from "../text/utf8.ts";
import { type Command, commandEffect, ifLoaded, type LazyCommand, loadCommand } from "./command.ts";
import type { Process, Program } from "./process.ts";

export const defaultPath = "/usr/local/bin:/usr/bin:/bin";

/** What Linux allows for scripts whose interpreters are scripts. */
const maxInterpreters = 4;

/** A command that has been found and allowed, with the arguments that it will get. */
export interface Launch {
  readonly program: Program;
  readonly argv: readonly string[];
}

/** Searches a `PATH`. A file that cannot be run is returned only if there is no other, so that running it says why. */
export function* findExecutable(process: Process, name: string, searchPath: string): Task<string | undefined> {
  if (name.includes("/")) return name;
  if (isLong(name)) return undefined;
  process.budget.require("maxArgumentSize", searchPath.length);
  let fallback: string | undefined;
  for (const directory of searchPath.split(":")) {
    const candidate = joinPath(directory || ".", name);
    const stat = yield* process.files.probe(candidate);
    if (!stat && process.kernel.host?.machine && (yield* isDangling(process, candidate))) return candidate;
    if (!stat || stat.type === "directory") continue;
    if (permits(stat, "execute")) return candidate;
    fallback ??= candidate;
  }
  return fallback;
}

/** Such a link may lead to a program of the machine's that is out of sight, and no other must run in its place. */
function* isDangling({ files }: Process, file: string): Task<boolean> {
  return (yield* files.probe(file, false))?.type === "symlink" && !(yield* files.probe(file));
}

/** Follows links and `#!` lines to the command that a file stands for, and asks the gate about that command. */
export function* prepareLaunch(process: Process, file: string, argv: readonly string[], depth = 0): Task<Launch> {
  const machine = process.kernel.host?.machine;
  const location = yield* attempt(resolve(process, file, true));
  if (machine && (location instanceof SystemError || !location.stat) && (yield* isDangling(process, file)))
    throw new SystemError("ENOENT", "it links to nothing in the sandbox; allow its target by the absolute path");
  if (location instanceof SystemError) throw location;
  let entry = commandAt(process, file, location);
  if (!entry && machine && (yield* isBinary(process, file)))
    entry = machine.commandFor(fromRoot(process, file), location.path, false);
  const command = entry && !process.watched ? ifLoaded(entry) : undefined;
  if (command) return { argv, program: (child) => command.run(child) };
  return yield* entry ? prepareCommand(process, entry, argv) : prepareScript(process, file, location.path, argv, depth);
}

/** Gives nothing for a script, and throws if the file cannot be run at all. */
function commandAt(process: Process, file: string, location: Location): Command | LazyCommand | undefined {
  const { commands, host } = process.kernel;
  const { stat, system } = mustExist(location);
  if (stat.type !== "file" || !permits(stat, "execute")) {
    throw new SystemError(stat.type === "directory" ? "EISDIR" : "EACCES");
  }
  if (system?.command === undefined) return host?.commandAt?.(fromRoot(process, file));
  const own = commands.get(system.command);
  if (!host?.machine || (own && !host.commands?.includes(own as Command))) return own;
  return host.machine.commandFor(fromRoot(process, file), location.path, true);
}

function fromRoot({ cwd }: Process, file: string): string {
  return file.startsWith("/") ? file : joinPath(cwd, file);
}

/** Whether it starts as the programs of Linux do. */
function* isBinary(process: Process, file: string): Task<boolean> {
  return (yield* headOf(process, file)).startsWith("\x7fELF");
}

function* headOf(process: Process, file: string): Task<string> {
  const stream = yield* process.files.open(file);
  const head = yield* stream.read(256);
  yield* stream.close();
  return head ? decode(head) : "";
}

function* prepareCommand(process: Process, entry: Command | LazyCommand, argv: readonly string[]): Task<Launch> {
  const command = ifLoaded(entry) ?? (yield* load(process, entry));
  const effect = commandEffect(entry, argv);
  yield* process.authorize(effect);
  return { argv, program: (child) => child.trace(effect, () => command.run(child)) };
}

function* prepareScript(
  process: Process,
  file: string,
  path: string,
  argv: readonly string[],
  depth: number,
): Task<Launch> {
  if (depth === maxInterpreters) throw new SystemError("ELOOP");
  yield* process.authorize({ kind: "command", argv: [nameOf(path), ...argv.slice(1)], origin: "script" });
  const interpreter = yield* readInterpreter(process, file);
  const launch = yield* attempt(
    prepareLaunch(process, interpreter[0]!, [...interpreter, file, ...argv.slice(1)], depth + 1),
  );
  if (!(launch instanceof SystemError)) return launch;
  if (launch instanceof Refused) throw launch;
  throw launch.code === "ENOENT" ? new SystemError("ENOENT", "cannot execute: required file not found") : launch;
}

function* load(process: Process, entry: Command | LazyCommand): Task<Command> {
  if (!process.kernel.scheduler.synchronous) return yield* awaited(loadCommand(entry));
  const advice = `call \`await shell.preload(["${entry.name}"])\` first, or use run`;
  throw process.budget.stop(new Stop(125, `${entry.name} is loaded on first use, which runSync cannot do; ${advice}`));
}

/** A script's interpreter and its one optional argument. Text without a `#!` line is for bash. */
function* readInterpreter(process: Process, file: string): Task<string[]> {
  const firstLine = (yield* headOf(process, file)).split("\n", 1)[0]!;
  const shebang = /^#![ \t]*([^ \t]+)[ \t]*(.*)$/s.exec(firstLine);
  if (!shebang && firstLine.includes("\0")) {
    throw new SystemError("ENOEXEC", "cannot execute binary file: Exec format error");
  }
  if (!shebang) return ["/bin/bash"];
  const argument = shebang[2]!.replace(/[ \t]+$/, "");
  // Scripts name their interpreter by the place that it has on their author's machine.
  const missing = !(yield* process.files.probe(shebang[1]!)) && shebang[1]!.startsWith("/usr/local/bin/");
  const path = missing ? `/usr/bin/${nameOf(shebang[1]!)}` : shebang[1]!;
  return argument === "" ? [path] : [path, argument];
}
