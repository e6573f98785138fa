import { flag, UsageFailure } from "@x/utility";
import { defaultDiffSettings } from "../diff/options.ts";
import { listCommits, orderOptions } from "../history/listing.ts";
import { CommitPrinter, messageOptions } from "../history/printer.ts";
import { selectionOptions } from "../history/selection.ts";
import { splitStarts } from "../history/starts.ts";
import { defineSubcommand } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";

export const revList = defineSubcommand({
  name: "rev-list",
  summary: "list or count commits",
  usage: "[OPTION]... REVISION... [[--] PATH...]",
  options: {
    ...selectionOptions,
    ...orderOptions,
    counts: flag("--count", "print only how many there are"),
    showsParents: flag("--parents", "print each commit's parents too"),
    noHeader: flag("--no-commit-header", "with a template, leave out the line with the id"),
    quiet: flag("--quiet", "print nothing"),
    ...messageOptions,
  },
  *run(repository, options, operands) {
    const { process, objects } = repository;
    const { revisions, paths } = yield* splitStarts(repository, operands);
    if (!revisions) throw new UsageFailure("name a revision, such as HEAD");
    const pathspec = new Pathspec(repository, paths);
    const visits = yield* listCommits(repository, options, revisions, pathspec, options.showsParents);
    if (options.counts) {
      const onLeft = visits.filter(({ commit }) => commit.mark === "<").length;
      yield* process.stdout.write(`${options.marksSides ? `${onLeft}\t` : ""}${visits.length - onLeft}\n`);
      return 0;
    }
    const { format, oneline, shortIds, longIds } = options;
    const isBrief = oneline || format?.format === "oneline";
    const template = isBrief ? { format: "%s", isTemplate: true, terminates: true } : format;
    if (template && !template.isTemplate) throw new UsageFailure(`use git log for --pretty=${template.format}`);
    const settings = { ...defaultDiffSettings, ...options, format: template && { ...template, terminates: true } };
    const printer = new CommitPrinter(repository, settings, pathspec, "none");
    for (const { commit, parents } of options.quiet ? [] : visits) {
      const name = (oneline || shortIds) && !longIds ? yield* objects.short(commit.id) : commit.id;
      const shownParents = pathspec.isEverything ? commit.parents : parents;
      const title = [(commit.mark ?? "") + name, ...(options.showsParents ? shownParents : [])].join(" ");
      if (!template || isBrief) yield* process.stdout.write(title + (isBrief ? " " : "\n"));
      else if (!options.noHeader) yield* process.stdout.write(`commit ${title}\n`);
      if (template) yield* printer.print(commit, []);
    }
    return 0;
  },
});
