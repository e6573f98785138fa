import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { settingsIn } from "../policy/git-config.ts";

/** A repository on the host, and one of its work trees. Paths are real. */
export interface HostRepository {
  readonly top: string;
  readonly gitDirectory: string;
  /** Holds what linked work trees share. */
  readonly commonDirectory: string;
  /** What the `.git` at the top says, if it is a file. */
  readonly pointer: string | undefined;
  /** What `core.worktree` says, if that is how the repository points back. */
  readonly backPointer: string | undefined;
}

function readLine(path: string): string | undefined {
  return ifPossible(() => (lstatSync(path).isFile() ? readFileSync(path, "utf8").trimEnd() : undefined));
}

function real(base: string, path: string | undefined): string | undefined {
  return path === undefined ? undefined : ifPossible(() => realpathSync(resolve(base, path)));
}

/**
 * The repository of which this directory is the top. Anyone can write a `.git` file that names any repository, so one
 * is followed only if that repository points back at it.
 */
export function repositoryAt(top: string): HostRepository | undefined {
  const entry = join(top, ".git");
  const stats = ifPossible(() => lstatSync(entry, { throwIfNoEntry: false }));
  const plain = { top, gitDirectory: entry, commonDirectory: entry, pointer: undefined, backPointer: undefined };
  if (!stats?.isFile()) return stats?.isDirectory() ? plain : undefined;
  const pointer = /^gitdir: (.+)$/.exec(readLine(entry) ?? "")?.[1];
  const gitDirectory = real(top, pointer);
  if (gitDirectory === undefined || readLine(join(gitDirectory, "HEAD")) === undefined) return undefined;
  const commonDirectory = real(gitDirectory, readLine(join(gitDirectory, "commondir")));
  if (commonDirectory !== undefined) {
    const isListed = dirname(gitDirectory) === join(commonDirectory, "worktrees");
    const pointsBack = real(gitDirectory, readLine(join(gitDirectory, "gitdir"))) === entry;
    return isListed && pointsBack ? { ...plain, gitDirectory, commonDirectory, pointer } : undefined;
  }
  const configs = ["config", "config.worktree"].map((name) => readLine(join(gitDirectory, name)) ?? "");
  const backPointer = ifPossible(() => settingsIn(configs.join("\n")).get("core.worktree")?.at(-1));
  const found = { top, gitDirectory, commonDirectory: gitDirectory, pointer, backPointer };
  return real(gitDirectory, backPointer) === top ? found : undefined;
}

/**
 * The repository that a project belongs to, and the way from its top to the project. One further up counts only if it
 * tracks files in the project, as a repository of a home's dot files does not, and is the user's own, as git demands.
 */
export async function findRepository(
  project: string,
): Promise<(HostRepository & { readonly prefix: string }) | undefined> {
  let top = project;
  while (!ifPossible(() => lstatSync(join(top, ".git"), { throwIfNoEntry: false }))) {
    if (dirname(top) === top) return undefined;
    top = dirname(top);
  }
  const repository = repositoryAt(top);
  if (!repository || top === project) return repository && { ...repository, prefix: "" };
  const prefix = `${relative(top, project).replaceAll(sep, "/")}/`;
  const isOwn = [process.getuid?.() ?? 0, lstatSync(project).uid].includes(lstatSync(repository.commonDirectory).uid);
  return isOwn && (await tracks(join(repository.gitDirectory, "index"), prefix))
    ? { ...repository, prefix }
    : undefined;
}

async function tracks(indexPath: string, prefix: string): Promise<boolean> {
  const index = ifPossible(() => readFileSync(indexPath));
  if (!index || index.length < 12) return false;
  if (index.readUInt32BE(4) === 4) {
    const { parseIndex } = await import("@x/git/internal");
    return ifPossible(() => parseIndex(index, 0).some(({ path }) => path.startsWith(prefix))) ?? false;
  }
  // To parse a large index would double the start. Before version 4, each name is whole and follows its own length.
  for (let start = index.indexOf(prefix); start > 0; start = index.indexOf(prefix, start + 1)) {
    const length = index.indexOf(0, start) - start;
    if ([2, 4].some((back) => (index.readUInt16BE(start - back) & 0xfff) === length)) return true;
  }
  return false;
}
