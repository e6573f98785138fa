import { ancestorsOf, attempt, call, SystemError, type Task, turn } from "@x/kernel";
import { counter, flag, lastOf, list, type OptionValues } from "@x/utility";
import { quotingOf } from "../diff/pairs.ts";
import { fatal } from "../failure.ts";
import { sortPaths } from "../repository/trees.ts";
import { noteBlocked } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { ignoredPartOf, loadIgnoreRules } from "../worktree/ignores.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec, relativeTo } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const options = {
  dryRun: flag("-n, --dry-run", "only show what would be removed"),
  force: counter("-f, --force", "remove; twice, other repositories too"),
  directories: flag("-d", "remove untracked directories too"),
  ignored: lastOf({ too: flag("-x", "remove ignored files too"), only: flag("-X", "remove only ignored files") }),
  patterns: list("-e, --exclude=PATTERN", "ignore what matches, even with -x"),
  quiet: flag("-q, --quiet", "do not list what is removed"),
};

export const clean = defineSubcommand({
  name: "clean",
  summary: "remove untracked files",
  usage: "[OPTION]... [PATH]...",
  options,
  *run(repository, settings, { all }) {
    const { process, config, prefix } = repository;
    if (!settings.dryRun && settings.force === 0 && (yield* config.isOn("clean.requireForce", true)))
      throw fatal("clean.requireForce defaults to true and neither -i, -n, nor -f given; refusing to clean");
    const worktree = yield* openWorktree(repository);
    const directories = settings.directories || all.length > 0;
    const { doomed, blocked } = yield* findDoomed(worktree, new Pathspec(repository, all, "."), {
      ...settings,
      directories,
    });
    const quote = yield* quotingOf(repository);
    let status = 0;
    for (const path of sortPaths(doomed)) {
      const name = quote(relativeTo(prefix, path));
      const error = settings.dryRun
        ? undefined
        : yield* attempt(worktree.clear(path.replace(/\/$/, ""), path.endsWith("/")));
      if (error instanceof SystemError) {
        yield* process.stderr.write(`warning: failed to remove ${name}: ${error.message}\n`);
        status = 1;
      } else if (!settings.quiet)
        yield* process.stdout.write(`${settings.dryRun ? "Would remove" : "Removing"} ${name}\n`);
    }
    yield* noteBlocked(repository, blocked, "not removed");
    return status;
  },
});

/** A directory is named, with a final slash, only if all that is in it goes. */
function* findDoomed(
  worktree: Worktree,
  pathspec: Pathspec,
  settings: OptionValues<typeof options>,
): Task<{ doomed: string[]; blocked: string[] }> {
  const { repository, index, visibility } = worktree;
  const { files, budget } = repository.process;
  const isIgnored = yield* loadIgnoreRules(repository, { more: settings.patterns, alone: settings.ignored === "too" });
  const takesIgnored = settings.ignored === "only";
  const tracked = index.directories();
  const overview = new Overview(worktree);
  const [doomed, blocked]: [string[], string[]] = [[], []];

  // Where the disk ignores case, a tracked file may be listed under another spelling.
  const spellings = new Set(
    (yield* repository.config.isOn("core.ignoreCase"))
      ? index
          .paths()
          .flatMap((path) => [path, ...ancestorsOf(path)])
          .map((path) => path.toLowerCase())
      : [],
  );

  /** Gives whether nothing in the directory stays. Another repository is not judged file by file, but as one `unit`. */
  function* visit(directory: string, withinIgnored: boolean, isUnit = false): Task<boolean> {
    let isEmptied = true;
    const listed = yield* overview.list(directory);
    if (listed instanceof SystemError) throw listed;
    const own = tracked.get(directory);
    for (const { name, type } of listed.survey.entries) {
      if (budget.tick(2)) yield turn;
      const path = directory + name;
      const isDirectory = type === "directory";
      const isTracked = own?.has(name) || (spellings.has(path.toLowerCase()) && !tracked.has(`${path}/`));
      const isCandidate =
        name !== ".git" && !isTracked && (isDirectory ? pathspec.reaches(path) : pathspec.matches(path));
      if (!isCandidate && !isUnit) {
        isEmptied = false;
        continue;
      }
      const ignored = withinIgnored || (!isUnit && (yield* isIgnored(path, isDirectory)));
      const goes = isDirectory ? yield* call(descend(path, ignored, isUnit)) : ignored === takesIgnored && claim(path);
      isEmptied &&= goes;
    }
    return isEmptied;
  }

  function claim(path: string): boolean {
    const isBlocked = visibility.isBlocked(path);
    (isBlocked ? blocked : doomed).push(path);
    return !isBlocked;
  }

  function* descend(path: string, ignored: boolean, withinUnit: boolean): Task<boolean> {
    if ((ignored && !takesIgnored) || visibility.isBlockedDirectory(path)) return false;
    const directory = `${path}/`;
    // The current directory stays, and so do those above it.
    const stays = tracked.has(directory) || repository.prefix.startsWith(directory);
    if (!stays && !settings.directories && (ignored || !takesIgnored)) return false;
    const isRepository =
      !stays && !withinUnit && (yield* files.probe(worktree.locate(`${directory}.git`), false)) !== undefined;
    if (isRepository && (settings.force < 2 || ignored !== takesIgnored || !pathspec.matches(path))) return false;
    const before = doomed.length;
    const isEmptied = yield* visit(directory, ignored, withinUnit || isRepository);
    if (stays || !isEmptied || !pathspec.matches(path)) return false;
    if (takesIgnored && !ignored && doomed.length === before) return false;
    doomed.length = before;
    if (settings.directories) doomed.push(directory);
    return true;
  }

  const top = visibility.scope.slice(0, -1);
  yield* visit(visibility.scope, top !== "" && (yield* ignoredPartOf(isIgnored, top, true)) !== undefined);
  return { doomed, blocked };
}
