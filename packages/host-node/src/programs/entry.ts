// The code behind these is fetched on first use, so that a program which runs no real programs starts no slower.
import type { FileSystem } from "@x/kernel";
import type { LiveExtras } from "./live/options.ts";
import type { CapSupport, MissingSandbox, OsSandbox, ProgramHost, ProgramOptions, SandboxOptions } from "./options.ts";
import type { ProvisionOptions } from "./provisions.ts";

/** The `host` of a shell that may run real programs. It rejects if an option is wrong or there is no sandbox. */
export async function createProgramHost(options: ProgramOptions = {}): Promise<ProgramHost> {
  return (await import("./host.ts")).openHost(options);
}

/** What gives a live sandbox its way to other hosts, and the user's caches and settings. */
export async function provideForSandbox(options: ProvisionOptions): Promise<LiveExtras> {
  return (await import("./provisions.ts")).provide(options);
}

/** Finds the machine's sandbox, and tries it. */
export async function findSandbox(options: SandboxOptions = {}): Promise<OsSandbox | MissingSandbox> {
  return (await import("./sandbox/sandbox.ts")).probeSandbox(options);
}

/** Finds what could hold a sandboxed program to `ResourceCaps`, and tries it. */
export async function findCapSupport(options: Pick<SandboxOptions, "path"> = {}): Promise<CapSupport> {
  const { by, shortfalls } = await (await import("./sandbox/caps.ts")).probeCaps(options.path, true);
  return { by, shortfalls };
}

/** A directory of the disk that goes when this process does. At `/tmp`, the shell and running programs share it live. */
export async function createTemporaryFileSystem(options: Pick<ProgramOptions, "scratch"> = {}): Promise<FileSystem> {
  return new (await import("./files/temporary-file-system.ts")).TemporaryFileSystem(options.scratch);
}

/** A new, private directory among the host's temporary files, which goes when this process does. */
export async function makeScratchDirectory(): Promise<string> {
  const [{ Scratch }, { tmpdir }] = await Promise.all([import("./files/scratch.ts"), import("node:os")]);
  return Scratch.in(tmpdir()).newDirectory();
}
