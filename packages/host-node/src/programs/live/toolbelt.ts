import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { isWithin } from "@x/kernel";
import { ifPossible } from "../../host-calls.ts";
import { holdsPrograms, installationOf } from "../installation.ts";
import { isExecutable } from "../locate.ts";
import { isSystemPath, type Mount, readOnly, withoutRedundant } from "../sandbox/mounts.ts";

/** The installations, outside the system's directories, of all the programs on a path. */
export interface Toolbelt {
  readonly mounts: readonly Mount[];
  readonly places: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** Where version managers keep, in the home, the interpreters that a project's environment links to. */
const managed = [
  ...[".pyenv/versions", ".local/share/uv/python", ".nvm/versions"],
  ...[".asdf/installs", ".local/share/mise/installs"],
];

/** Nothing is taken from where `isMounted` holds, since the shell has its own view of that. */
export function toolbeltOf(path: string, pinned: readonly string[], isMounted: (file: string) => boolean): Toolbelt {
  const home = homedir();
  const directories = [...new Set(path.split(":").filter(isAbsolute))]
    .map((directory) => resolve(directory))
    .filter((directory) => !isMounted(directory));
  const installations = [...pinned, ...directories.flatMap(samplesIn)].map((file) => installationOf(file, path));
  const whole = directories.filter((directory) => holdsPrograms(directory) && !isWithin(home, directory));
  const mounts = withoutRedundant([
    ...[...whole, ...managed.map((name) => join(home, name))].filter((place) => !isSystemPath(place)).map(readOnly),
    ...installations.flatMap((installation) => installation.mounts),
  ]).filter(({ at }) => !isMounted(at));
  return {
    mounts,
    places: mounts.map(({ at }) => at),
    env: Object.assign({}, ...installations.map(({ env }) => env)),
  };
}

/** The Pythons that a project's virtual environments were made with. A script can write such a link, so no other counts. */
export function interpretersOf(project: string): string[] {
  return [".venv", "venv", "env"]
    .map((name) => join(project, name, "bin/python"))
    .filter(isExecutable)
    .flatMap((link) =>
      installationOf(link, undefined)
        .chain.filter((file) => !isWithin(file, project))
        .slice(0, 1),
    )
    .filter((file) => installationOf(file, undefined).chain.every((step) => /\/bin\/(python|pypy)[\d.]*$/.test(step)));
}

/** The programs of a `bin` share an installation, except for its links, which may lead anywhere. */
function samplesIn(directory: string): string[] {
  if (/^(\/usr)?\/s?bin$/.test(directory)) return [];
  const entries = ifPossible(() => readdirSync(directory, { withFileTypes: true })) ?? [];
  const first = entries.find((entry) => entry.isFile() && isExecutable(join(directory, entry.name)));
  return entries
    .filter((entry) => !holdsPrograms(directory) || entry === first || entry.isSymbolicLink())
    .map(({ name }) => join(directory, name))
    .filter(isExecutable);
}
