import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Yarn from version 2 on is `berry`, and takes other options. */
export type JsManager = "npm" | "pnpm" | "yarn" | "berry" | "bun";

/** nacre has no tools for an `other`, such as Poetry. */
export type PythonManager = "pip" | "uv" | "other";

export interface PackageManagers {
  readonly js: JsManager;
  readonly python: PythonManager;
}

export const defaultManagers: PackageManagers = { js: "npm", python: "pip" };

const jsLocks: Readonly<Record<string, JsManager>> = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  ".yarnrc.yml": "berry",
  "yarn.lock": "yarn",
  "package-lock.json": "npm",
};
const pythonLocks: Readonly<Record<string, PythonManager>> = {
  "uv.lock": "uv",
  "poetry.lock": "other",
  "pdm.lock": "other",
  "Pipfile.lock": "other",
};

/** What a project on the disk uses. A member of a monorepo goes by the nearest directory above it that tells. */
export function detectManagers(root: string): PackageManagers {
  const way = wayUp(root);
  const [js = "npm"] = way.flatMap((directory) => declaredIn(directory) ?? lockedIn(directory, jsLocks) ?? []);
  const [python = "pip"] = way.flatMap((directory) => lockedIn(directory, pythonLocks) ?? []);
  return { js, python };
}

/** Up to the top of its repository, or just the directory itself if it is in none. */
function wayUp(root: string): string[] {
  const way = [root];
  for (let last = root; !existsSync(join(last, ".git")); way.push(last)) {
    if (dirname(last) === last) return [root];
    last = dirname(last);
  }
  return way;
}

function lockedIn<Manager>(directory: string, locks: Readonly<Record<string, Manager>>): Manager | undefined {
  return Object.entries(locks).find(([name]) => existsSync(join(directory, name)))?.[1];
}

function declaredIn(directory: string): JsManager | undefined {
  const [, name, major] = /^(npm|pnpm|yarn|bun)@(\d+)/.exec(String(manifestIn(directory).packageManager)) ?? [];
  return name === "yarn" && major !== "1" ? "berry" : (name as JsManager | undefined);
}

/** A `package.json` that is missing or malformed says nothing. */
export function manifestIn(directory: string): Readonly<Record<string, object | string | undefined>> {
  try {
    return JSON.parse(readFileSync(join(directory, "package.json"), "utf8").trim()) ?? {};
  } catch {
    return {};
  }
}
