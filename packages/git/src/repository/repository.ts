import { joinPath, nameOf, type Process, parentOf, type Task } from "@x/kernel";
import { fatal } from "../failure.ts";
import type { Invocation } from "../subcommand.ts";
import { Config } from "./config.ts";
import { type Location, locateRepository } from "./location.ts";
import { Objects, type Replacements } from "./objects.ts";
import { Refs } from "./refs.ts";

export interface Repository extends Location {
  readonly process: Process;
  readonly config: Config;
  readonly objects: Objects;
  readonly refs: Refs;
  /** The work tree that the git directory lies in, if `.git` is only a link to it. What is blocked there is here too. */
  readonly home?: string | undefined;
}

export function* openRepository(invocation: Invocation): Task<Repository> {
  const { process } = invocation;
  const location = yield* locateRepository(invocation);
  if (!location) throw fatal("not a git repository (or any of the parent directories): .git");
  const { gitDirectory, commonDirectory } = location;
  const config = new Config(invocation, location);
  for (const [key, supported] of [
    ["objectFormat", "sha1"],
    ["refStorage", "files"],
  ]) {
    const value = (yield* config.get(`extensions.${key}`, `${commonDirectory}/config`)) ?? supported;
    if (value !== supported) throw fatal(`repositories with extensions.${key}=${value} are not supported`);
  }
  const real = yield* process.files.realPath(gitDirectory);
  const isBorrowed =
    nameOf(real) === ".git" && parentOf(real) !== location.root && real !== invocation.subtree?.gitDirectory;
  const home = isBorrowed ? parentOf(real) : undefined;
  const repository = openRepositoryAt(process, location, config);
  return { ...repository, objects: new Objects(process, commonDirectory, () => readReplacements(repository)), home };
}

/** What `git replace` has put in the place of other objects. */
function* readReplacements({ process, config, refs }: Repository): Task<Replacements> {
  if (process.env.has("GIT_NO_REPLACE_OBJECTS") || !(yield* config.isOn("core.useReplaceRefs", true))) return new Map();
  return new Map(Array.from(yield* refs.resolveAll("refs/replace/"), ([name, id]) => [nameOf(name), id]));
}

/** For subcommands that also work on plain files: the current directory stands for a work tree with no history. */
export function openWithoutRepository(invocation: Invocation): Repository {
  const { process } = invocation;
  const absent = joinPath(process.cwd, ".git");
  const location = { root: process.cwd, prefix: "", gitDirectory: absent, commonDirectory: absent };
  return openRepositoryAt(process, location, new Config(invocation));
}

/** A repository whose place is known, with its objects as they are stored. Nothing is read until it is needed. */
export function openRepositoryAt(
  process: Process,
  location: Location,
  config = new Config({ process, settings: [] }, location),
): Repository {
  const { gitDirectory, commonDirectory } = location;
  const refs = new Refs(process, gitDirectory, commonDirectory);
  return { ...location, process, config, refs, objects: new Objects(process, commonDirectory) };
}
