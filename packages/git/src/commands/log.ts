import type { Task } from "@x/kernel";
import { flag } from "@x/utility";
import { fatal } from "../failure.ts";
import { Graph } from "../history/graph.ts";
import { linkVisits, orderOptions, sortVisits } from "../history/listing.ts";
import { CommitPrinter, printerOptions } from "../history/printer.ts";
import { Selection, selectionOptions } from "../history/selection.ts";
import { splitStarts } from "../history/starts.ts";
import { defineSubcommand } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";

export const log = defineSubcommand({
  name: "log",
  summary: "show the history",
  usage: "[OPTION]... [REVISION]... [[--] PATH...]",
  options: {
    ...selectionOptions,
    ...orderOptions,
    graph: flag("--graph", "draw the branches"),
    ...printerOptions,
  },
  *run(repository, options, operands) {
    if (options.graph && options.oldestFirst) throw fatal("options '--reverse' and '--graph' cannot be used together");
    if (options.graph && options.marksSides) throw fatal("--left-right with --graph is not supported");
    const { revisions, paths } = yield* splitStarts(repository, operands);
    const pathspec = new Pathspec(repository, paths);
    const selection = new Selection(repository, options, pathspec);
    yield* selection.start(revisions);
    const sorted =
      options.graph || options.order ? sortVisits(yield* linkVisits(selection), options.order).reverse() : undefined;
    const printer = new CommitPrinter(repository, options, pathspec, options.firstParent ? "first-parent" : "none");
    const graph = options.graph ? new Graph() : undefined;
    const postponed: Task<void>[] = [];
    for (let found = 0; found < options.skip + (options.count ?? Infinity); ) {
      const visit = sorted ? sorted.pop() : yield* selection.next();
      if (!visit) break;
      if (visit.verdict !== "shown") continue;
      const { commit, parents } = visit;
      const pairs = yield* printer.changesOf(commit, visit.pairs);
      if ((options.filter && pairs.length === 0) || found++ < options.skip) continue;
      const printing = printer.print(commit, pairs, graph?.draw({ id: commit.id, parents }, printer.separates));
      if (options.oldestFirst) postponed.push(printing);
      else yield* printing;
    }
    for (const printing of postponed.reverse()) yield* printing;
    return printer.report.hasFaults ? 2 : 0;
  },
});
