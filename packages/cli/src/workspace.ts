import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { MountedFileSystem, OverlayFileSystem } from "@x/fs";
import { DiskFileSystem } from "@x/host-node";
import { runTask } from "@x/kernel";
import type { ShellOptions } from "@x/shell";
import { causeOf, Failure } from "./failure.ts";
import { type FlagValues, text } from "./flags/declare.ts";
import type { Launch } from "./launch.ts";

/** Where a script sees the root. */
export const projectPath = "/home/user/project";

export const workspaceFlags = {
  root: text(["--root"], "DIR", "the directory to work on; the default is the current one"),
};

/** The files that a script works on. */
export interface Workspace {
  readonly options: Pick<ShellOptions, "fs" | "cwd">;
  /** How many changes to the root are held in memory. */
  countChanges(): Promise<number>;
  /** How a script would spell a path that the user gave. One that lies outside the root is left as it is. */
  toScriptPath(path: string): string;
  /** The paths by which a script reaches a file of the host: the name itself, and what it leads to. */
  scriptPathsOf(hostPath: string): string[];
}

export function openWorkspace({ root = "." }: FlagValues<typeof workspaceFlags>, launch: Launch): Workspace {
  const directory = findRoot(root, launch.cwd);
  const overlay = new OverlayFileSystem(new DiskFileSystem(directory));
  return {
    options: { fs: new MountedFileSystem({ [projectPath]: overlay }), cwd: projectPath },
    countChanges: async () => runTask((await import("@x/review")).countChanges(overlay)),
    scriptPathsOf(hostPath) {
      const entry = join(realpathSync(dirname(hostPath)), basename(hostPath));
      const places = [entry, existsSync(entry) ? realpathSync(entry) : entry];
      const names = places.map((place) => relative(realpathSync(directory), place).split(sep));
      return names.filter(([first]) => first !== "..").map((inside) => [projectPath, ...inside].join("/"));
    },
    toScriptPath(path) {
      if (directory === launch.cwd && !isAbsolute(path)) return path;
      const names = relative(directory, resolve(launch.cwd, path)).split(sep);
      return names[0] === ".." ? path : [projectPath, ...names].join("/");
    },
  };
}

function findRoot(root: string, cwd: string): string {
  if (root === "") throw new Failure("--root: the name is empty");
  const path = resolve(cwd, root);
  try {
    if (statSync(path).isDirectory()) return path;
  } catch (error) {
    throw new Failure(`--root ${root}: ${causeOf(error)}`);
  }
  throw new Failure(`--root ${root}: not a directory`);
}
