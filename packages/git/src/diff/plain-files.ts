import { encode, joinPath, nameOf, type Process, readAll, type Task } from "@x/kernel";
import { GitFailure, refusal } from "../failure.ts";
import type { Repository } from "../repository/repository.ts";
import { type Entry, isSame, modes, sortPaths } from "../repository/trees.ts";
import { noteBlocked, visibilityOf } from "../repository/visibility.ts";
import { type Pair, pairOf } from "./pairs.ts";

const nothing = "/dev/null";

function* isDirectory({ files }: Process, path: string | undefined): Task<boolean> {
  return path !== undefined && (yield* files.probe(path, false))?.type === "directory";
}

/** How two files or directories differ, be they tracked or not. */
export function* comparePaths(repository: Repository, operands: readonly string[]): Task<Pair[]> {
  if (operands.length !== 2) throw new GitFailure("usage: git diff --no-index [<options>] <path> <path>", 129);
  const { process } = repository;
  let [left, right] = operands.map((path) => (path === nothing ? undefined : path));
  const kinds = [yield* isDirectory(process, left), yield* isDirectory(process, right)];
  if (left && right && kinds[0] && !kinds[1]) left = joinPath(left, nameOf(right));
  else if (left && right && kinds[1] && !kinds[0]) right = joinPath(right, nameOf(left));
  const [olds, news] = [yield* readFiles(repository, left), yield* readFiles(repository, right)];
  return sortPaths([...olds.keys(), ...news.keys()]).flatMap((name) => {
    const [old, now] = [olds.get(name), news.get(name)];
    return isSame(old, now) ? [] : [{ ...pairOf(now?.path ?? nothing, old, now), from: old?.path ?? nothing }];
  });
}

/** The files at or under a path, by the rest of their names. Blocked ones under it are passed over. */
function* readFiles(repository: Repository, root: string | undefined): Task<Map<string, Entry & { path: string }>> {
  const { process, objects } = repository;
  const { files } = process;
  const visibility = visibilityOf({ ...repository, root: "/" });
  const blocked: string[] = [];
  const found = new Map<string, Entry & { path: string }>();
  const pending = root === undefined ? [] : [root];
  for (const path of pending) {
    const stat = path === "-" ? yield* process.stdin.stat() : yield* files.probe(path, path.startsWith("/dev/"));
    if (!stat) throw refusal(`Could not access '${path}'`);
    if (stat.type === "directory") {
      const real = yield* files.realPath(path);
      for (const { name, type } of yield* files.list(path)) {
        const place = joinPath(real, name).slice(1);
        const isBlocked = type === "directory" ? visibility.isBlockedDirectory(place) : visibility.isBlocked(place);
        (isBlocked ? blocked : pending).push(joinPath(path, name));
      }
      continue;
    }
    const isLink = stat.type === "symlink";
    const content = isLink
      ? encode(yield* files.readLink(path))
      : yield* path === "-" ? readAll(process, process.stdin) : files.readFile(path);
    const mode = isLink ? modes.link : stat.mode & 0o100 ? modes.executable : modes.file;
    found.set(path.slice(root!.length).replace(/^\//, ""), { path, mode, id: objects.draft(content) });
  }
  yield* noteBlocked(repository, blocked, "not compared");
  return found;
}
