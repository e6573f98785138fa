import { flag } from "@x/utility";
import { quotingOf } from "../diff/pairs.ts";
import { fatal, refusal } from "../failure.ts";
import { isIntent } from "../repository/staging.ts";
import { formatMode, isSame } from "../repository/trees.ts";
import { defineSubcommand } from "../subcommand.ts";
import { asLines } from "../text.ts";
import { ignoredPartOf, loadIgnoreRules } from "../worktree/ignores.ts";
import { Pathspec, relativeTo } from "../worktree/paths.ts";
import { findUntracked } from "../worktree/untracked.ts";
import { openWorktree } from "../worktree/worktree.ts";

export const lsFiles = defineSubcommand({
  name: "ls-files",
  summary: "list the files in the index and the work tree",
  usage: "[OPTION]... [PATH]...",
  options: {
    cached: flag("-c, --cached", "list tracked files, which is the default"),
    modified: flag("-m, --modified", "list changed files"),
    deleted: flag("-d, --deleted", "list deleted files"),
    others: flag("-o, --others", "list untracked files"),
    ignored: flag("-i, --ignored", "list only ignored files"),
    stage: flag("-s, --stage", "show modes, ids and stages"),
    unmerged: flag("-u, --unmerged", "list only conflicts, as --stage does"),
    standard: flag("--exclude-standard", "heed .gitignore and its kin"),
    directory: flag("--directory", "show an untracked directory as one name"),
    fullName: flag("--full-name", "show paths from the top"),
    mustMatch: flag("--error-unmatch", "fail if a path matches nothing"),
    nul: flag("-z", "end names with NUL and do not quote them"),
  },
  *run(repository, options, { all }) {
    const { others, modified, deleted, ignored, unmerged, standard } = options;
    if (ignored && !others && !options.cached) throw fatal("ls-files -i must be used with either -o or -c");
    if (ignored && !standard) throw fatal("ls-files --ignored needs some exclude pattern");
    const worktree = yield* openWorktree(repository);
    const pathspec = new Pathspec(repository, all, ".");
    const listed: { path: string; lead?: string }[] = [];
    if (others) {
      const found = yield* findUntracked(worktree, pathspec, {
        collapse: options.directory,
        ignored: ignored ? "list" : standard ? "skip" : "disregard",
      });
      for (const path of ignored ? found.ignored : found.others) listed.push({ path });
    }
    const hasStages = options.stage || unmerged;
    const cached = options.cached || hasStages || !(others || modified || deleted);
    const isIgnored = ignored ? yield* loadIgnoreRules(repository) : undefined;
    for (const row of worktree.index.rows()) {
      const { path, id, stage } = row;
      if (!pathspec.matches(path) || (isIgnored && !(yield* ignoredPartOf(isIgnored, path, false)))) continue;
      const current = modified || deleted ? yield* worktree.entry(path) : row;
      const reasons = [
        cached && (!unmerged || stage > 0),
        deleted && !current,
        modified && (isIntent(row) || !isSame(current, row)),
      ];
      for (const _ of reasons.filter(Boolean))
        listed.push({ path, lead: hasStages ? `${formatMode(row)} ${id} ${stage}\t` : "" });
    }
    const quote = options.nul ? String : yield* quotingOf(repository);
    const lines = listed.map(
      ({ path, lead = "" }) => lead + quote(relativeTo(options.fullName ? "" : repository.prefix, path)),
    );
    yield* repository.process.stdout.write(asLines(lines, options.nul ? "\0" : "\n"));
    const [missing] = options.mustMatch && all.length > 0 ? pathspec.unmatched(listed.map(({ path }) => path)) : [];
    if (missing)
      throw refusal(`pathspec '${missing.word}' did not match any file(s) known to git\nDid you forget to 'git add'?`);
    return 0;
  },
});
