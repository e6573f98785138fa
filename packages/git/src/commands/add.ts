import { ancestorsOf, noBytes, type Task } from "@x/kernel";
import { flag } from "@x/utility";
import { fatal, refusal } from "../failure.ts";
import { indexFlags } from "../repository/index-format.ts";
import { isIntent } from "../repository/staging.ts";
import { isSame, modes, sortPaths } from "../repository/trees.ts";
import { blockedFailure, noteBlocked } from "../repository/visibility.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { ignoredPartOf, loadIgnoreRules } from "../worktree/ignores.ts";
import { Overview } from "../worktree/overview.ts";
import { Pathspec } from "../worktree/paths.ts";
import { findUntracked } from "../worktree/untracked.ts";
import { openWorktree, type Worktree } from "../worktree/worktree.ts";

const silencing = (advice: string): string =>
  `hint: Turn this message off by running\nhint: "git config advice.${advice} false"\n`;

export const add = defineSubcommand({
  name: "add",
  summary: "stage files",
  usage: "[OPTION]... [PATH]...",
  options: {
    all: flag("-A, --all", "with no path, stage the whole work tree"),
    update: flag("-u, --update", "stage only files that are tracked"),
    force: flag("-f, --force", "stage ignored files too"),
    intent: flag("-N, --intent-to-add", "record only that a new file will be added"),
    dryRun: flag("-n, --dry-run", "only show what would be staged"),
    verbose: flag("-v, --verbose", "show what is staged"),
  },
  *run(repository, options, { all: words }) {
    const { process, objects } = repository;
    if (words.length === 0 && !options.all && !options.update) {
      yield* process.stderr.write(
        `Nothing specified, nothing added.\nhint: Maybe you wanted to say 'git add .'?\n${silencing("addEmptyPathspec")}`,
      );
      return 0;
    }
    const worktree = yield* openWorktree(repository);
    const { index, visibility } = worktree;
    const pathspec = new Pathspec(repository, words);
    const tracked = index.paths().filter(pathspec.matches);
    const overview = new Overview(worktree);
    const others = options.update
      ? []
      : (yield* findUntracked(worktree, pathspec, { ignored: options.force ? "disregard" : "skip" }, overview)).others;
    const ignored = yield* findIgnored(worktree, pathspec, [...tracked, ...others]);
    const blocked: string[] = [];
    for (const name of [...sortPaths(yield* overview.touched(pathspec)), ...others]) {
      const path = name.replace(/\/$/, "");
      const staged = index.entries.get(path);
      const entry = yield* worktree.entry(path);
      if ((!staged || isIntent(staged)) && visibility.isBlocked(path)) {
        blocked.push(path);
        continue;
      }
      if (name !== path && !entry)
        throw refusal(`'${name}' does not have a commit checked out\nfatal: adding files failed`, 128);
      if (name !== path) yield* process.stderr.write(`warning: adding embedded git repository: ${path}\n`);
      if (staged && entry && (options.intent || (isSame(staged, entry) && !isIntent(staged)))) continue;
      if (options.dryRun || options.verbose) yield* process.stdout.write(`${entry ? "add" : "remove"} '${path}'\n`);
      if (options.dryRun) continue;
      yield* worktree.stage(
        path,
        entry && options.intent
          ? { mode: entry.mode, id: objects.draft(noBytes), flags: indexFlags.intentToAdd }
          : entry,
      );
    }
    yield* index.save();
    const named = pathspec.patterns.find(({ path }) => blocked.includes(path));
    if (named) throw blockedFailure(named.word, "it was not added");
    yield* noteBlocked(repository, blocked, "not added");
    if (ignored.length === 0 || options.update) return 0;
    const lines = [
      "The following paths are ignored by one of your .gitignore files:",
      ...ignored,
      "hint: Use -f if you really want to add them.",
    ];
    yield* process.stderr.write(asLines(lines) + silencing("addIgnoredFile"));
    return 1;
  },
});

/** The paths that were named and matched nothing because they are ignored. Throws for one that is absent or in a submodule. */
function* findIgnored(worktree: Worktree, pathspec: Pathspec, found: readonly string[]): Task<string[]> {
  const ignored: string[] = [];
  for (const { word, path } of pathspec.unmatched(found)) {
    if (path === "") continue;
    const submodule = ancestorsOf(path).find((name) => worktree.index.entries.get(name)?.mode === modes.submodule);
    if (submodule) throw fatal(`Pathspec '${word}' is in submodule '${submodule}'`);
    const stat = yield* worktree.stat(path);
    if (!stat) throw fatal(`pathspec '${word}' did not match any files`);
    const part = yield* ignoredPartOf(yield* loadIgnoreRules(worktree.repository), path, stat.type === "directory");
    if (part !== undefined) ignored.push(part);
  }
  return sortPaths(ignored);
}
