import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Every program of this name on the host's path, best first. */
export function locatePrograms(name: string, path: string = process.env.PATH ?? ""): string[] {
  if (name.includes("/")) return [];
  const directories = new Set(path.split(delimiter).filter(isAbsolute));
  return [...directories].map((directory) => join(directory, name)).filter(isExecutable);
}

/** A program that nacre itself relies on. `npx` puts a project's own directory on the path, so that one is skipped. */
export function locateHelper(name: string, path: string | undefined): string | undefined {
  return locatePrograms(name, path).find((file) => !file.includes("/node_modules/"));
}
