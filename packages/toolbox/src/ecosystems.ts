import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { manifestIn } from "./package-managers.ts";

export const ecosystems = ["rust", "go", "python", "js"] as const;

export type Ecosystem = (typeof ecosystems)[number];

const markers: Readonly<Record<Ecosystem, readonly string[]>> = {
  rust: ["Cargo.toml"],
  go: ["go.mod", "go.work"],
  python: ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile"],
  js: ["package.json"],
};

/** The ecosystems whose manifests are in this directory of the disk. */
export function detectEcosystems(root: string): Ecosystem[] {
  const names = new Set(readdirSync(root));
  return ecosystems.filter((ecosystem) => markers[ecosystem].some((marker) => names.has(marker)));
}

/** Whether an npm package is installed in this directory of the disk, or is named by its manifest and so may be soon. */
export function hasPackage(root: string, name: string): boolean {
  if (existsSync(join(root, "node_modules", name))) return true;
  const { dependencies, devDependencies } = manifestIn(root);
  return [dependencies, devDependencies].some((named) => Object.hasOwn(Object(named), name));
}
