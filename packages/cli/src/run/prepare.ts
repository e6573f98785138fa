import { realpathSync } from "node:fs";
import { isAbsolute, posix, resolve } from "node:path";
import type { RunOptions } from "@x/shell";
import type { Workspace } from "@x/workspace";
import type { Launch } from "../launch.ts";
import type { RunFlags } from "../workspace/open.ts";
import type { Script } from "./script.ts";

/** The options of a script's run in a workspace. */
export function runOptionsOf(
  { text: _, file, ...invocation }: Script,
  { cwd }: RunFlags,
  workspace: Workspace,
  launch: Launch,
): RunOptions {
  const start = posix.resolve(workspace.layout.project, cwd ?? ".");
  // A saved session has a directory of its own, unless --cwd is given.
  const directory = workspace.isResumed && cwd !== undefined ? start : undefined;
  const isAsGiven =
    file === undefined || (!isAbsolute(file) && workspace.scriptPathsOf(realpathSync(launch.cwd)).includes(start));
  return {
    ...invocation,
    cwd: directory,
    file: isAsGiven ? file : (workspace.scriptPathsOf(resolve(launch.cwd, file))[0] ?? file),
  };
}
