import { allUtilities } from "@x/builtins";
import { type FileSeeds, MemoryFileSystem, makeDirectories, seedFiles } from "@x/fs";
import { Session, shellCommands } from "@x/interpreter";
import {
  attempt,
  type CommandTable,
  commandTable,
  defaultLimits,
  defaultPath,
  type FileSystem,
  Kernel,
  type Limits,
  normalizePath,
  SystemError,
  startTask,
  type Task,
} from "@x/kernel";
import { createGate } from "@x/permit";
import type { Machine } from "./invocation.ts";
import type { ShellOptions } from "./options.ts";
import { LateOutput } from "./output/late-output.ts";

export interface Setup {
  readonly machine: Machine;
  readonly cwd: string;
  /** Set if the filesystem is asynchronous and its first files are still being made. */
  readonly preparing: Promise<void> | undefined;
}

const defaultHome = "/home/user";
const defaultEnvironment = { HOME: defaultHome, USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };

let defaultCommands: CommandTable | undefined;

/** Fills in the defaults, and puts the parts of a shell together. */
export function setUp(options: ShellOptions): Setup {
  const { fs: fileSystem = new MemoryFileSystem(), host, network, keepOptions, trace = false } = options;
  const env = new Map(Object.entries({ ...defaultEnvironment, ...options.env }));
  const home = env.get("HOME")!.startsWith("/") ? normalizePath(env.get("HOME")!) : defaultHome;
  const cwd = normalizePath(options.cwd ?? home);
  const gate = options.permit === undefined ? undefined : createGate(options.permit);

  const conveniences = options.fs || home === cwd ? ["/tmp"] : ["/tmp", home];
  const preparing = startTask(furnish(fileSystem, options.files, cwd, conveniences));
  const user = { name: env.get("USER") || defaultEnvironment.USER, home };
  const kernel = new Kernel({ fileSystem, commands: commandsWith(options.commands), user, host, network });
  const session = new Session(kernel, { cwd, env, keepOptions });
  const machine = { kernel, session, limits: limitsWith(options.limits), gate, trace, lateOutput: new LateOutput() };
  return { machine, cwd, preparing };
}

function commandsWith(extra: ShellOptions["commands"] = []): CommandTable {
  defaultCommands ??= commandTable([...allUtilities, ...shellCommands]);
  return extra.length === 0 ? defaultCommands : commandTable([...defaultCommands.values(), ...extra]);
}

function limitsWith(given: ShellOptions["limits"]): Limits {
  if (!given) return defaultLimits;
  return { ...defaultLimits, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

/** A filesystem that refuses one of the `conveniences`, as a read-only one would, is still of use. */
function* furnish(
  fileSystem: FileSystem,
  files: FileSeeds | undefined,
  cwd: string,
  conveniences: readonly string[],
): Task<undefined> {
  if (files) yield* seedFiles(fileSystem, files, cwd);
  const failure = yield* attempt(makeDirectories(fileSystem, cwd));
  if (failure instanceof SystemError)
    throw new Error(`createShell: options.cwd: cannot make ${cwd}: ${failure.message}`);
  for (const directory of conveniences) yield* attempt(makeDirectories(fileSystem, directory));
}
