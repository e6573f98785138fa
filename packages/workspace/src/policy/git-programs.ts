import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ifPossible } from "@x/host-node/internal";
import { type HostRepository, repositoryAt } from "../layout/repository.ts";
import { settingsIn } from "./git-config.ts";

/** Keys that git writes for itself, and everyday ones, none of which makes a command that only reads start anything. */
const inertKeys = [
  /^core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol)$/,
  /^core\.(hookspath|editor|sshcommand|quotepath|sparsecheckout(cone)?|untrackedcache|longpaths|commentchar|worktree)$/,
  /^remote\..+\.(url|pushurl|fetch|push|tagopt|prune|gh-resolved)$/,
  /^submodule\.(active|.+\.(url|active))$/,
  /^extensions\.(worktreeconfig)$/,
  /^(alias|branch|color|commit|credential|fetch|init|lfs|pull|push|rebase|rerere|user)\./,
];

/**
 * Whether real git, only reading from this directory, might start a program that the repository names. The person's
 * own configuration is not looked at. It is true unless the repository is the one that holds the project.
 */
export async function mayStartPrograms(directory: string, project: string): Promise<boolean> {
  const top = nearestTop(directory);
  const repository = top !== undefined && top === nearestTop(project) ? repositoryAt(top) : undefined;
  if (!repository) return true;
  const { gitDirectory, commonDirectory } = repository;
  const texts = [join(commonDirectory, "config"), join(gitDirectory, "config.worktree")].filter(existsSync);
  const settings = ifPossible(() => settingsIn(texts.map((file) => readFileSync(file, "utf8")).join("\n")));
  if (!settings || ![...settings.keys()].every((key) => inertKeys.some((inert) => inert.test(key)))) return true;
  if (settings.has("core.worktree") && repository.backPointer === undefined) return true;
  // `git status` refreshes the index, and that runs this hook.
  const hooks = [join(commonDirectory, "hooks"), ...(settings.get("core.hookspath") ?? [])];
  if (hooks.some((place) => place.startsWith("~") || existsSync(resolve(top!, place, "post-index-change"))))
    return true;
  const nested = await submodulesOf(repository);
  return !nested || (await Promise.all(nested.map((one) => mayStartPrograms(one, one)))).includes(true);
}

const gitlinkMode = 0o160000;

/** The work trees in which git would start itself again, or nothing if the index cannot be read. */
async function submodulesOf({ top, gitDirectory }: HostRepository): Promise<string[] | undefined> {
  const file = join(gitDirectory, "index");
  if (!existsSync(file)) return [];
  const { parseIndex } = await import("@x/git/internal");
  return ifPossible(() =>
    parseIndex(readFileSync(file), 0)
      .flatMap(({ mode, path }) => (mode === gitlinkMode ? join(top, path) : []))
      .filter((directory) => directory !== top && existsSync(join(directory, ".git"))),
  );
}

/** A directory with a `HEAD` may be a bare repository, which a clone can bring along with its configuration. */
function nearestTop(directory: string): string | undefined {
  if (existsSync(join(directory, "HEAD"))) return undefined;
  if (existsSync(join(directory, ".git"))) return directory;
  return dirname(directory) === directory ? undefined : nearestTop(dirname(directory));
}
