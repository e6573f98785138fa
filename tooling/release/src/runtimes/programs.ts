// The runtimes are large, so they are no dependency of the workspace. Each is installed on first use, and kept.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execute, npmInstall } from "../execute.ts";

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "nacre", "runtimes");

export const workerdDate = "2026-12-11";

/** Each gives the path of its program. */
export const programs = {
  oldestNode: () => nodeFromCondaForge("20.19"),
  currentNode: () => nodeFromCondaForge("26"),
  bun: () => fromNpm("bun", "1.5.0"),
  deno: () => fromNpm("deno", "2.9.6"),
  workerd: () => fromNpm("workerd", `1.${workerdDate.replaceAll("-", "")}.1`),
};

async function nodeFromCondaForge(version: string): Promise<string> {
  const prefix = await keep(`node-${version}`, (directory) =>
    execute(["micromamba", "create", "-q", "-y", "-p", directory, "-c", "conda-forge", `nodejs=${version}`]),
  );
  return join(prefix, "bin", "node");
}

async function fromNpm(name: string, version: string): Promise<string> {
  const prefix = await keep(`${name}-${version}`, (directory) => {
    mkdirSync(directory);
    return npmInstall(directory, [`${name}@${version}`]);
  });
  return join(prefix, "node_modules", ".bin", name);
}

let lastInstall: Promise<unknown> = Promise.resolve();

/** Installs one thing at a time, and again if an earlier attempt was cut short. */
function keep(name: string, install: (directory: string) => Promise<unknown>): Promise<string> {
  const directory = join(cache, name);
  const marker = join(directory, ".installed");
  const installed = lastInstall.then(async () => {
    if (existsSync(marker)) return directory;
    rmSync(directory, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    await install(directory);
    writeFileSync(marker, "");
    return directory;
  });
  lastInstall = installed.catch(() => {});
  return installed;
}
