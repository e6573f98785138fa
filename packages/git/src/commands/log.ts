import type { Task } from "@x/kernel";
import { flag } from "@x/utility";
import { fatal } from "../failure.ts";
import { Graph, sortTopologically } from "../history/graph.ts";
import { CommitPrinter, printerOptions } from "../history/printer.ts";
import { splitRevisions } from "../history/revisions.ts";
import { Selection, selectionOptions, type Visit } from "../history/selection.ts";
import { defineSubcommand } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";

export const log = defineSubcommand({
  name: "log",
  summary: "show the history",
  usage: "[OPTION]... [REVISION]... [[--] PATH...]",
  options: {
    ...selectionOptions,
    oldestFirst: flag("--reverse", "show the oldest first"),
    topological: flag("--topo-order", "keep each branch's commits together"),
    graph: flag("--graph", "draw the branches"),
    ...printerOptions,
  },
  *run(repository, options, operands) {
    if (options.graph && options.oldestFirst) throw fatal("options '--reverse' and '--graph' cannot be used together");
    const { revisions, paths } = yield* splitRevisions(repository, operands);
    const pathspec = new Pathspec(repository, paths);
    const selection = new Selection(repository, options, pathspec);
    yield* selection.start(revisions);
    const sorted = options.graph || options.topological ? (yield* sortVisits(selection)).reverse() : undefined;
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

/** The commits to show, each with its nearest shown ancestors for parents. */
function* sortVisits(selection: Selection): Task<Visit[]> {
  const visits = new Map<string, Visit>();
  for (let visit = yield* selection.next(); visit; visit = yield* selection.next()) visits.set(visit.commit.id, visit);
  const nearest = (id: string): string[] => {
    let visit = visits.get(id);
    while (visit?.verdict === "pruned") visit = visits.get(visit.parents[0] ?? "");
    return visit ? [visit.commit.id] : [];
  };
  const kept = [...visits.values()].filter(({ verdict }) => verdict !== "pruned");
  const nodes = kept.map((visit) => ({
    ...visit,
    id: visit.commit.id,
    parents: [...new Set(visit.parents.flatMap(nearest))],
  }));
  const isShown = (id: string): boolean => visits.get(id)?.verdict === "shown";
  return sortTopologically(nodes).map((node) => ({ ...node, parents: node.parents.filter(isShown) }));
}
