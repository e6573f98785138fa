import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ShellOptions } from "@x/shell";
import type { Files } from "./workloads/files.ts";

/** Where scripts run: among files made for them, or in a real directory, which they only read. */
export type Site = { readonly files: Files } | { readonly directory: string };

/** Runs a script, and gives its output. */
export interface Runner {
  (script: string): Promise<string>;
  /** Its time does not count. */
  beforeRound?(): void;
}

const home = "/home/agent";
const env = { PATH: "/usr/bin:/bin", LC_ALL: "C.UTF-8" };

function underHome(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${home}/${path}`, text]));
}

async function nacre(site: Site, options: ShellOptions = {}): Promise<Runner> {
  const { createShell } = await import("@x/shell");
  const storage = "files" in site ? { files: underHome(site.files) } : { fs: await overlayOf(site.directory) };
  const shell = createShell({ ...storage, cwd: home, env, ...options });
  return async (script) => (await shell.run(script)).stdout;
}

/** A directory as the command line mounts it. */
async function overlayOf(directory: string): Promise<ShellOptions["fs"]> {
  const { MountedFileSystem, OverlayFileSystem } = await import("@x/fs");
  const { DiskFileSystem } = await import("@x/host-node");
  return new MountedFileSystem({ [home]: new OverlayFileSystem(new DiskFileSystem(directory)) });
}

async function justBash(site: Site): Promise<Runner> {
  const { Bash, OverlayFs } = await import("just-bash");
  const storage =
    "files" in site
      ? { files: underHome(site.files) }
      : { fs: new OverlayFs({ root: site.directory, mountPoint: home }) };
  const executionLimits = {
    maxCommandCount: 1e8,
    maxLoopIterations: 1e8,
    maxAwkIterations: 1e8,
    maxSedIterations: 1e8,
  };
  const shell = new Bash({ ...storage, cwd: home, env, executionLimits });
  return async (script) => (await shell.exec(script, { rawScript: true })).stdout;
}

/** One of its sessions ends after 100,000 commands, so each round gets a new one. Its synchronous call is its quickest. */
async function bashkit(site: Site): Promise<Runner> {
  if (!("files" in site)) throw new Error("bashkit is measured only on files in memory");
  const { Bash } = await import("@everruns/bashkit");
  const limits = { maxCommands: 1e9, maxLoopIterations: 1e9, maxTotalLoopIterations: 1e9, timeoutMs: 20_000 };
  let shell: InstanceType<typeof Bash>;
  const beforeRound = (): void => {
    shell = new Bash({ files: underHome(site.files), cwd: home, env, ...limits });
  };
  return Object.assign(async (script: string) => shell.executeSync(script).stdout, { beforeRound });
}

/** As a Node program would use it: one `bash -c` for each call. */
async function bash(site: Site): Promise<Runner> {
  const cwd = "files" in site ? writeToRamDisk(site.files) : site.directory;
  const realEnv = { ...env, PATH: process.env.BENCH_PATH ?? env.PATH };
  return async (script) => {
    const { stdout, error } = spawnSync("bash", ["--norc", "-c", script], {
      cwd,
      env: realEnv,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    });
    if (error) throw error;
    return stdout;
  };
}

function writeToRamDisk(files: Files): string {
  const directory = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  return directory;
}

export const engines = { nacre, bash, "just-bash": justBash, bashkit };

export type Engine = keyof typeof engines;
