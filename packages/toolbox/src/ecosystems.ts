import { readdirSync } from "node:fs";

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
