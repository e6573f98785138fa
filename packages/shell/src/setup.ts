import { type FileSeeds, MemoryFileSystem, mountsOf, seedFiles } from "@x/fs";
import { abilitiesOf, journalPath, layerOf } from "@x/fs/internal";
import { Session, type SessionSetup } from "@x/interpreter";
import {
  attempt,
  awaited,
  type CommandTable,
  commandTable,
  defaultLimits,
  defaultPath,
  type FileSystem,
  Files,
  Kernel,
  type KernelOptions,
  type Limits,
  normalizePath,
  SystemError,
  startTask,
  strictLimits,
  type Task,
  type User,
} from "@x/kernel";
import { createNetwork } from "@x/net";
import { Permit } from "@x/permit";
import type { Machine } from "./invocation.ts";
import type { ShellOptions } from "./options.ts";
import { LateOutput } from "./output/late-output.ts";
import { Redactor } from "./trace/redactor.ts";
import { validateShellOptions } from "./validate.ts";

export interface Setup {
  readonly machine: Machine;
  readonly cwd: string;
  /** Set if the filesystem is asynchronous and its first files are still being made. */
  readonly preparing: Promise<void> | undefined;
}

/** What a shell's kernel and session are made from. */
export interface Parts {
  readonly kernel: KernelOptions & { readonly user: User };
  readonly session: SessionSetup;
}

const defaultHome = "/home/user";
const defaultEnvironment = { HOME: defaultHome, USER: "user", PATH: defaultPath, LANG: "C.UTF-8" };

/** Checks the options, fills in the defaults, and puts the parts of a shell together. */
export function setUp(caller: string, options: ShellOptions = {}, stock: CommandTable, build = assemble): Setup {
  validateShellOptions(caller, options);
  const { fs: fileSystem = new MemoryFileSystem(), host, umask, keepOptions, interactive, interrupt } = options;
  const network = options.network && createNetwork(options.network);
  const env = new Map(Object.entries({ ...defaultEnvironment, ...options.env }));
  const home = env.get("HOME")?.startsWith("/") ? normalizePath(env.get("HOME")!) : defaultHome;
  const cwd = normalizePath(options.cwd ?? home);
  const permit = options.permit === undefined ? undefined : new Permit(options.permit);

  const conveniences = options.fs || home === cwd ? [] : [home];
  const preparing = startTask(furnish(caller, fileSystem, options.files, cwd, conveniences));
  const user = { name: env.get("USER") || defaultEnvironment.USER, home };
  const commands = options.commands?.length ? commandTable([...stock.values(), ...options.commands]) : stock;
  const { kernel, session } = build({
    kernel: { fileSystem, commands, user, host, network },
    session: { cwd, env, umask, keepOptions, interactive },
  });
  const machine = {
    kernel,
    session,
    stock,
    limits: limitsWith(options.limits),
    network: options.network,
    permit,
    trace: tracingOf(options.trace, env),
    interrupt,
    transforms: [...(options.transforms ?? [])],
    lateOutput: new LateOutput(),
  };
  return { machine, cwd, preparing };
}

function assemble(parts: Parts): Pick<Machine, "kernel" | "session"> {
  const kernel = new Kernel(parts.kernel);
  return { kernel, session: new Session(kernel, parts.session) };
}

function tracingOf(trace: ShellOptions["trace"], env: ReadonlyMap<string, string>): Machine["trace"] {
  if (!trace) return undefined;
  const { secrets, ...settings } =
    typeof trace === "object" ? trace : { onEvent: trace === true ? undefined : trace, secrets: [] };
  const redactor = new Redactor(secrets);
  for (const [name, value] of env) redactor.learn(name, value);
  return { ...settings, redactor };
}

function limitsWith(given: ShellOptions["limits"]): Limits {
  if (given === "strict") return strictLimits;
  if (!given) return defaultLimits;
  return { ...defaultLimits, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

/** A filesystem that refuses one of the `conveniences`, as a read-only one would, is still of use. */
function* furnish(
  caller: string,
  fileSystem: FileSystem,
  files: FileSeeds | undefined,
  cwd: string,
  conveniences: readonly string[],
): Task<undefined> {
  const mounts = [...mountsOf(fileSystem).values()];
  for (const mounted of mounts) yield* recoverIfInterrupted(layerOf(mounted)?.base ?? mounted);
  if (files) yield* seedFiles(fileSystem, files, cwd);
  const owner = Files.asOwner(fileSystem);
  const failure = yield* attempt(owner.makeDirectories(cwd));
  if (failure instanceof SystemError) throw new Error(`${caller}: options.cwd: cannot make ${cwd}: ${failure.message}`);
  for (const directory of conveniences) yield* attempt(owner.makeDirectories(directory));
  markBaselines(mounts);
  yield* attempt(owner.makeDirectories("/tmp"));
}

/** Beside an overlay or a disk, memory is working space. Where it is all there is to write, its changes are listed. */
function markBaselines(mounts: readonly FileSystem[]): void {
  const writable = mounts.filter((mounted) => !abilitiesOf(mounted).readOnly);
  if (!writable.every((mounted) => mounted instanceof MemoryFileSystem)) return;
  for (const mounted of writable) if (!mounted.layer()) mounted.markBaseline();
}

function* recoverIfInterrupted(fileSystem: FileSystem): Task<void> {
  if (!abilitiesOf(fileSystem).journaling || !(yield* fileSystem.stat(journalPath))) return;
  const { recoverApply } = yield* awaited(import("@x/review"));
  yield* recoverApply(fileSystem);
}
