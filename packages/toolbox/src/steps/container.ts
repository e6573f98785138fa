import { createHash, randomUUID } from "node:crypto";
import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isWithin, joinPath, type Process } from "@x/kernel";
import { HostRuns } from "@x/workspace/internal";
import type { ContainerDomain } from "../options.ts";
import { ToolError } from "../tool-error.ts";
import { unattended } from "./environment.ts";
import type { Project } from "./project.ts";
import type { ValidCall } from "./validate.ts";

export const engines = ["docker", "podman"] as const;

export type Engine = (typeof engines)[number];

export const defaultImages: Readonly<Record<ContainerDomain, string>> = {
  git: "docker.io/library/buildpack-deps:scm",
  go: "docker.io/library/golang:1",
  js: "docker.io/library/node:lts",
  python: "docker.io/library/python:3",
  rust: "docker.io/library/rust:1",
};

/** A volume takes the mode of the directory that it covers, and every image lets any user write to this one. */
const home = "/var/tmp";
const caches = { HOME: home, CARGO_HOME: `${home}/.cargo`, GOPATH: `${home}/go` };

export interface Container {
  readonly engine: Engine;
  readonly image: string;
  readonly writable: boolean;
}

/** The command that runs a call in a new container, and the one that removes it if the call is cut short. */
export function inContainer(
  project: Project,
  inspector: Process,
  { engine, image, writable }: Container,
  { tool, argv, cwd, env }: ValidCall,
): { launch: string[]; cleanup: string[] } {
  const { root } = project;
  // Podman cannot make its namespaces from inside the sandbox, so it too talks to a service.
  const client = engine === "podman" ? [engine, "--remote"] : [engine];
  const name = `nacre-${randomUUID().slice(0, 13)}`;
  const volume = `nacre-home-${createHash("sha256").update(root).digest("hex").slice(0, 12)}`;
  const launch = [
    ...client,
    ...["run", "--rm", "--interactive", "--init", `--name=${name}`],
    ...["--cap-drop=ALL", "--security-opt=no-new-privileges"],
    engine === "podman" ? "--userns=keep-id" : `--user=${process.getuid!()}:${process.getgid!()}`,
    ...(tool.needs.includes("network") ? [] : ["--network=none"]),
    mount("bind", root, root, writable),
    ...coverings(project, inspector, root, root),
    mount("volume", volume, home, true),
    ...Object.entries({ ...caches, ...(tool.domain === "git" && unattended), ...env }).map(
      ([variable, value]) => `--env=${variable}=${value}`,
    ),
    `--workdir=${cwd}`,
    image,
    ...argv,
  ];
  return { launch, cleanup: [...client, "rm", "--force", name] };
}

/**
 * The mounts that hide what the block-list names, and keep what is guarded from being written, where a directory of
 * the project appears in a container. They go by the disk, since that is what an engine sees.
 */
export function coverings(project: Project, inspector: Process, source: string, target: string): string[] {
  const placeOf = (path: string): string => target.replace(/\/$/, "") + path.slice(source.length);
  const mounts = guardedIn(project)
    .filter((path) => path !== source && isWithin(path, source) && isPlain(path))
    .map((path) => mount("bind", path, placeOf(path), false));
  const pending = statSync(source, { throwIfNoEntry: false })?.isDirectory() ? [source] : [];
  for (const directory of pending) {
    for (const entry of entriesOf(directory)) {
      const path = joinPath(directory, entry.name);
      if (entry.isSymbolicLink()) continue;
      if (!project.whyBlocked(inspector, path)) {
        if (entry.isDirectory()) pending.push(path);
      } else if (entry.isDirectory()) mounts.push(mount("tmpfs", undefined, placeOf(path), false));
      else mounts.push(mount("bind", "/dev/null", placeOf(path), false));
    }
  }
  return mounts;
}

export function isGuarded(project: Project, path: string): boolean {
  return guardedIn(project).some((place) => isWithin(path, place));
}

/** What is written to these would later run, or set the policy, outside any sandbox. */
function guardedIn({ root }: Project): string[] {
  return new HostRuns([root]).placesIn(root);
}

/** An engine follows links on the host, so mounting one would bring in whatever it points to. */
function isPlain(path: string): boolean {
  return existsSync(path) && realpathSync(path) === path;
}

function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch (error) {
    throw new ToolError(`${directory} cannot be searched for what the block-list names: ${(error as Error).message}`);
  }
}

/** The value of `--mount` is one record of CSV. */
function mount(type: string, source: string | undefined, target: string, writable: boolean): string {
  const fields = [`type=${type}`, ...(source ? [`source=${source}`] : []), `target=${target}`];
  if (!writable) fields.push("readonly");
  return `--mount=${fields.map((field) => (/[",\r\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field))}`;
}
