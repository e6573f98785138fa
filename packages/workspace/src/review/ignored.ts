import { join } from "node:path";
import { ignoredPartOf, loadIgnoreRules, openRepositoryAt, parseIndex } from "@x/git/internal";
import { DiskFileSystem } from "@x/host-node";
import { isWithin, just, parentOf, type Task } from "@x/kernel";
import type { Change } from "@x/review";
import { ifSound, inspect, readBytes } from "../git/inspect.ts";
import type { Geography } from "../layout/geography.ts";
import { lastingStampOf, stampOf } from "../staging/file-state.ts";

/** These ignore themselves, by a `.gitignore` that is not on the disk until they are. */
const toolCaches = /(^|\/)\.(pytest|mypy|ruff)_cache$/;

/** To parse a large index takes longer than most calls do. */
let lastIndex: { readonly stamp: string; readonly tracked: ReadonlySet<string> } | undefined;

/** The files in an index, and the directories that lead to them. */
function* trackedIn(disk: DiskFileSystem, path: string): Task<ReadonlySet<string>> {
  const stat = yield* disk.stat(path);
  if (lastIndex?.stamp === path + stampOf(stat)) return lastIndex.tracked;
  const index = yield* readBytes(disk, path);
  const tracked = new Set(index && parseIndex(index, 0).map((row) => row.path));
  for (const name of tracked) if (name.includes("/")) tracked.add(name.slice(0, name.lastIndexOf("/")));
  lastIndex = { stamp: path + lastingStampOf(stat), tracked };
  return tracked;
}

/**
 * For each change that git ignores, the directory to fold it into. The rules are those on the disk, so that the agent
 * cannot hide a file by ignoring it, and a tracked file is never ignored.
 */
export function findIgnored(geography: Geography, changes: readonly Change[]): Map<Change, string> {
  const { project } = geography.layout;
  const host = geography.hostPathOf(project);
  const found = new Map<Change, string>();
  if (host === undefined || changes.length === 0) return found;
  const {
    top = host,
    gitDirectory = join(top, ".git"),
    commonDirectory = gitDirectory,
  } = geography.hostRepository ?? {};
  const prefix = top === host ? "" : `${host.slice(top.length + 1)}/`;
  const env = new Map(Object.entries({ HOME: process.env.HOME ?? "/" }));
  const disk = new DiskFileSystem("/");
  const nameOf = (path: string): string => prefix + path.slice(project.length + 1);
  const inProject = (path: string): boolean =>
    path !== project && isWithin(path, project) && geography.mountOf(path) === geography.mountOf(project);

  function* fold(isIgnored: Parameters<typeof ignoredPartOf>[0]): Task<void> {
    let tracked: ReadonlySet<string> | undefined;
    const parts = new Map<string, string | undefined>();
    for (const change of changes) {
      const { path, from = path, before, after } = change;
      if (!inProject(path) || !inProject(from)) continue;
      const [name, parent] = [nameOf(path), parentOf(path)];
      const isDirectory = (after ?? before)!.type === "directory";
      if (!parts.has(parent))
        parts.set(parent, parent === project ? undefined : yield* ignoredPartOf(isIgnored, nameOf(parent), true));
      const part = parts.get(parent) ?? ((yield* isIgnored(name, isDirectory)) ? name : undefined);
      if (part === undefined || part.length <= prefix.length) continue;
      if (from !== path && (yield* ignoredPartOf(isIgnored, nameOf(from), false)) === undefined) continue;
      tracked ??= yield* trackedIn(disk, join(gitDirectory, "index"));
      const place = join(project, part.slice(prefix.length));
      if (!tracked.has(name) && !tracked.has(nameOf(from)))
        found.set(change, place === path && !isDirectory ? parent : place);
    }
  }

  inspect(
    disk,
    function* (inspector) {
      const isIgnored = yield* ifSound(
        loadIgnoreRules(openRepositoryAt(inspector, { root: top, prefix: "", gitDirectory, commonDirectory })),
      );
      if (isIgnored)
        yield* ifSound(
          fold((name, isDirectory) =>
            isDirectory && toolCaches.test(name) ? just(true) : isIgnored(name, isDirectory),
          ),
        );
    },
    env,
  );
  return found;
}
