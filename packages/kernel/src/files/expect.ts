import type { Process } from "../processes/process.ts";
import { currentScope } from "../processes/scope.ts";
import { type Task, turn } from "../tasks/task.ts";
import { attempt, SystemError } from "./errors.ts";
import type { Need, Prefetch } from "./file-system.ts";
import { joinPath, normalizePath, parentOf } from "./paths.ts";
import { resolve } from "./resolve.ts";

/** Passes hints on to slow storage. Nothing is fetched that the gate would not allow without a question. */
export function* expectPaths(process: Process, prefetch: Prefetch, paths: readonly string[], need: Need): Task<void> {
  const scope = yield* currentScope();
  if (!scope) return;
  const directories = new Map<string, string | undefined>();
  const wanted = paths.filter((path) => path !== "-" && path.length < 4096).map(split);
  for (const { directory } of wanted) directories.set(directory, undefined);
  // To resolve the directories would otherwise take a round trip for each.
  if (directories.size > 1) {
    for (const directory of directories.keys()) {
      if (process.budget.tick(4 + directory.length)) yield turn;
      for (let path = normalizePath(directory, process.cwd); path !== "/"; path = parentOf(path))
        prefetch(path, "stat", scope);
    }
  }
  for (const { directory, name } of wanted) {
    if (process.budget.tick(16)) yield turn;
    const real = directories.get(directory) ?? (yield* realDirectory(process, directory));
    directories.set(directory, real);
    if (real === "" || /^\.{0,2}$|\0/.test(name)) continue;
    const path = joinPath(real, name);
    prefetch(path, need === "stat" || isAllowed(process, path, need) ? need : "stat", scope);
  }
}

function split(path: string): { directory: string; name: string } {
  const [end] = /[^/]*\/?$/.exec(path.slice(-257))!;
  return { directory: `${path.slice(0, path.length - end.length)}.`, name: end.replace("/", "") };
}

/** Empty if it cannot be reached. */
function* realDirectory(process: Process, directory: string): Task<string> {
  const location = yield* attempt(resolve(process, directory, true));
  return location instanceof SystemError ? "" : location.path;
}

function isAllowed(process: Process, path: string, operation: "open" | "list"): boolean {
  const { gate } = process.run;
  return !gate || gate.judge?.({ kind: "file", access: "read", operation, path }, process).action === "allow";
}
