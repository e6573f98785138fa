import { joinPath, normalizePath, type Process, parentOf, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Invocation } from "../subcommand.ts";
import { Config } from "./config.ts";
import { Objects } from "./objects.ts";
import { Refs } from "./refs.ts";
import { readOptional } from "./storage.ts";

export interface Location {
  /** The top of the work tree. */
  readonly root: string;
  /** The way from there to the current directory: empty, or ending in a slash. */
  readonly prefix: string;
  readonly gitDirectory: string;
  /** Holds what linked work trees share. */
  readonly commonDirectory: string;
}

export interface Repository extends Location {
  readonly process: Process;
  readonly config: Config;
  readonly objects: Objects;
  readonly refs: Refs;
}

const relocations = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"];

export function absolutePath(base: string, path: string): string {
  return normalizePath(path.startsWith("/") ? path : joinPath(base, path));
}

export function refuseRelocation({ env }: Process): void {
  const variable = relocations.find((name) => env.has(name));
  if (variable) throw fatal(`${variable} is not supported; use git -C DIRECTORY`);
}

export function* locateRepository(process: Process): Task<Location | undefined> {
  const { files, cwd } = process;
  refuseRelocation(process);
  for (let root = cwd; ; root = parentOf(root)) {
    let gitDirectory = joinPath(root, ".git");
    if ((yield* files.probe(gitDirectory))?.type === "file") {
      const target = (yield* readOptional(files, gitDirectory))?.match(/^gitdir: (.+)/)?.[1];
      gitDirectory = absolutePath(root, target ?? ".git");
      if (!(yield* files.probe(`${gitDirectory}/HEAD`))) throw fatal(`not a git repository: ${gitDirectory}`);
    }
    if (yield* files.probe(`${gitDirectory}/HEAD`)) {
      const common = (yield* readOptional(files, `${gitDirectory}/commondir`))?.trim() ?? ".";
      const prefix = root === cwd ? "" : `${cwd.slice(root.length).replace(/^\//, "")}/`;
      return { root, prefix, gitDirectory, commonDirectory: absolutePath(gitDirectory, common) };
    }
    if (root === "/") return undefined;
  }
}

export function* openRepository(invocation: Invocation): Task<Repository> {
  const { process } = invocation;
  const location = yield* locateRepository(process);
  if (!location) throw fatal("not a git repository (or any of the parent directories): .git");
  const { gitDirectory, commonDirectory } = location;
  const config = new Config(invocation, `${commonDirectory}/config`);
  for (const [key, supported] of [
    ["objectFormat", "sha1"],
    ["refStorage", "files"],
  ]) {
    const value = (yield* config.get(`extensions.${key}`, `${commonDirectory}/config`)) ?? supported;
    if (value !== supported) throw fatal(`repositories with extensions.${key}=${value} are not supported`);
  }
  const refs = new Refs(process.files, gitDirectory, commonDirectory);
  return { ...location, process, config, refs, objects: new Objects(process, commonDirectory) };
}

/** For subcommands that also work on plain files: the current directory stands for a work tree with no history. */
export function openWithoutRepository(invocation: Invocation): Repository {
  const { process } = invocation;
  const absent = joinPath(process.cwd, ".git");
  const location = { root: process.cwd, prefix: "", gitDirectory: absent, commonDirectory: absent };
  return {
    ...location,
    process,
    config: new Config(invocation),
    refs: new Refs(process.files, absent, absent),
    objects: new Objects(process, absent),
  };
}
