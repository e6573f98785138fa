import { chmodSync, lstatSync } from "node:fs";
import {
  attempt,
  awaited,
  encode,
  type FileSystem,
  joinPath,
  nameOf,
  parentOf,
  SystemError,
  type Task,
} from "@x/kernel";
import { runHelper } from "../child/helper.ts";
import { isClosed, walkTree } from "../files/scratch.ts";
import { Obstacle } from "../obstacle.ts";
import { bubblewrapOptions } from "../sandbox/bubblewrap.ts";
import { systemMounts, withoutRedundant } from "../sandbox/mounts.ts";
import type { Outcome } from "./mirror.ts";
import type { Survey } from "./survey.ts";

/** An overlay that a program has finished with. */
export interface Stack {
  readonly bubblewrap: string;
  /** The disk, the mirror of the pending changes, and what the program wrote. */
  readonly layers: readonly [string, string, string];
  readonly disk: FileSystem;
  readonly pending: Survey;
}

const testEach = 'for path do if [ -e "/stack$path" ] || [ -L "/stack$path" ]; then printf 1; else printf 0; fi; done';

/** What overlayfs has recorded in its upper layer, parents first. */
export function* readUpper(stack: Stack): Task<Outcome[]> {
  const upper = stack.layers[2];
  if (isClosed(lstatSync(upper).mode)) chmodSync(upper, 0o700);
  const written = new Map(walkTree(upper));
  const outcomes = [...written].map(([path, stats]): Outcome => [path, stats.isCharacterDevice() ? undefined : stats]);
  const directories = [...written].filter(([, stats]) => stats.isDirectory()).map(([path]) => path);
  const untouched = (yield* formerContents(stack, directories))
    .map((paths) => paths.filter((path) => !written.has(path)))
    .filter((paths) => paths.length > 0);
  const stillShow = yield* lookThrough(
    stack,
    untouched.map(([witness]) => witness!),
  );
  for (const [index, paths] of untouched.entries()) {
    if (stillShow[index]) continue;
    // The witness may instead have been removed from the disk just now.
    if (stack.pending.has(paths[0]!) || (yield* stack.disk.stat(paths[0]!)))
      for (const path of paths) outcomes.push([path, undefined]);
  }
  return outcomes;
}

/** What each directory held when the program started. */
function* formerContents({ disk, pending }: Stack, directories: readonly string[]): Task<string[][]> {
  const names = new Map(directories.map((directory) => [directory, new Set<string>()]));
  for (const [directory, found] of names) {
    const isReplaced = pending.has(directory) && pending.get(directory)?.type !== "directory";
    const entries = isReplaced ? [] : yield* attempt(disk.list(directory));
    if (!(entries instanceof SystemError)) for (const { name } of entries) found.add(name);
  }
  for (const [path, stat] of pending) names.get(parentOf(path))?.[stat ? "add" : "delete"](nameOf(path));
  return [...names].map(([directory, found]) => [...found].map((name) => joinPath(directory, name)));
}

/**
 * A directory that was removed and made again hides all that lay beneath it. Only an extended attribute says so, and
 * Node cannot read those; so the layers are mounted once more, to see whether one old name of each directory shows.
 */
function* lookThrough({ bubblewrap, layers }: Stack, paths: readonly string[]): Task<boolean[]> {
  if (paths.length === 0) return [];
  const mounts = [...withoutRedundant(systemMounts(false)), { kind: "overlay", at: "/stack", layers } as const];
  const args = [...bubblewrapOptions(mounts, false), "--", "xargs", "-0", "sh", "-c", testEach, "sh"];
  const { output, fault } = yield* awaited(runHelper(bubblewrap, args, encode(paths.join("\0"))));
  if (fault || output.length !== paths.length) throw new Obstacle(`what it wrote could not be read back (${fault})`);
  return [...output].map((answer) => answer === "1");
}
