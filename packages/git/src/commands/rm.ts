import type { Task } from "@x/kernel";
import { flag } from "@x/utility";
import { fatal, refusal } from "../failure.ts";
import { filesOf } from "../history/commits.ts";
import { isIntent, isSkipped } from "../repository/staging.ts";
import { isSame, modes } from "../repository/trees.ts";
import { blockedFailure } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { Pathspec } from "../worktree/paths.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

export const rm = defineSubcommand({
  name: "rm",
  summary: "remove files from the index and the work tree",
  usage: "[OPTION]... PATH...",
  options: {
    cached: flag("--cached", "keep the files in the work tree"),
    recursive: flag("-r", "remove directories"),
    force: flag("-f, --force", "remove files that have changes"),
    dryRun: flag("-n, --dry-run", "only show what would be removed"),
    quiet: flag("-q, --quiet", "do not list the files"),
    ignoreUnmatch: flag("--ignore-unmatch", "succeed even if a path matches nothing"),
  },
  *run(repository, options, { all }) {
    if (all.length === 0) throw fatal("No pathspec was given. Which files should I remove?");
    const worktree = yield* openWorktree(repository);
    const { index, visibility } = worktree;
    const pathspec = new Pathspec(repository, all);
    const named = index.paths().filter(pathspec.matches);
    const paths = named.filter((path) => !isSkipped(index.entries.get(path)));
    for (const { word, path, matches } of pathspec.patterns) {
      if (!paths.some(matches) && named.some(matches))
        throw refusal(`'${word}' is marked skip-worktree or lies outside the sparse checkout, so nothing was removed`);
      if (!paths.some(matches) && !options.ignoreUnmatch) throw fatal(`pathspec '${word}' did not match any files`);
      const isDirectory = paths.some((name) => path === "" || name.startsWith(`${path}/`));
      if (isDirectory && !options.recursive) throw fatal(`not removing '${word}' recursively without -r`);
    }
    visibility.requireInside(index.paths().filter(pathspec.covers));
    const blocked = options.cached ? undefined : paths.find(visibility.isBlocked);
    if (blocked) throw blockedFailure(blocked, "it may hold changes that would be lost; use --cached to keep the file");
    const submodule = paths.find((path) => index.entries.get(path)?.mode === modes.submodule);
    if (submodule && !options.cached) throw fatal(`removing the submodule '${submodule}' is not supported`);
    if (!options.force) yield* refuseChanged(worktree, paths, options.cached);
    if (!options.quiet) yield* repository.process.stdout.write(asLines(paths.map((path) => `rm '${path}'`)));
    if (options.dryRun) return 0;
    yield* index.requireWritable();
    for (const path of paths) {
      if (!options.cached) yield* worktree.put(path, undefined);
      index.set(path, undefined);
    }
    yield* index.save();
    return 0;
  },
});

function* refuseChanged(worktree: Worktree, paths: readonly string[], cached: boolean): Task<void> {
  const { repository, index } = worktree;
  const committed = yield* filesOf(repository, yield* repository.refs.resolve("HEAD"));
  const [both, staged, edited]: [string[], string[], string[]] = [[], [], []];
  for (const path of paths) {
    const entry = index.entries.get(path);
    const current = entry && (yield* worktree.entry(path));
    if (!current || (cached && isIntent(entry))) continue;
    const [isStaged, isEdited] = [!isSame(entry, committed.get(path)), !isSame(entry, current)];
    if (isStaged && isEdited) both.push(path);
    else if (!cached && (isStaged || isEdited)) (isStaged ? staged : edited).push(path);
  }
  const keep = "--cached to keep the file, or -f";
  const complain = (names: readonly string[], what: string, remedy: string): string[] =>
    names.length === 0
      ? []
      : [
          `the following ${names.length > 1 ? "files have" : "file has"} ${what}:\n${asLines(names.map((name) => `    ${name}`))}(use ${remedy} to force removal)`,
        ];
  const complaints = [
    ...complain(both, "staged content different from both the\nfile and the HEAD", "-f"),
    ...complain(staged, "changes staged in the index", keep),
    ...complain(edited, "local modifications", keep),
  ];
  if (complaints.length > 0) throw refusal(complaints.join("\nerror: "));
}
