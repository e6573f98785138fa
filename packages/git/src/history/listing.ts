import type { Task } from "@x/kernel";
import { flag, lastOf, type OptionValues } from "@x/utility";
import type { Repository } from "../repository/repository.ts";
import { defaultsOf } from "../subcommand.ts";
import { Pathspec } from "../worktree/paths.ts";
import { sortTopologically } from "./graph.ts";
import { Selection, selectionOptions, type Visit } from "./selection.ts";

export const orderOptions = {
  oldestFirst: flag("--reverse", "show the oldest first"),
  order: lastOf({
    topological: flag("--topo-order", "keep each branch's commits together"),
    dated: flag("--date-order", "show no parent before its children, and otherwise go by date"),
  }),
};

type Settings = OptionValues<typeof selectionOptions & typeof orderOptions>;

/** The commits that `git log` would show. With `linked`, a commit's parents are its nearest ancestors that are shown. */
export function* listCommits(
  repository: Repository,
  given: Partial<Settings>,
  revisions: readonly string[],
  pathspec = new Pathspec(repository),
  linked = false,
): Task<Visit[]> {
  const settings = { ...defaultsOf({ ...selectionOptions, ...orderOptions }), ...given };
  const selection = new Selection(repository, settings, pathspec);
  yield* selection.start(revisions);
  const end = settings.skip + (settings.count ?? Infinity);
  let visits: Visit[] = [];
  if (settings.order) visits = sortVisits(yield* linkVisits(selection), settings.order);
  else if (linked && !pathspec.isEverything) visits = yield* linkVisits(selection);
  else {
    for (let visit = yield* selection.next(); visit && visits.length < end; visit = yield* selection.next())
      if (visit.verdict === "shown") visits.push(visit);
  }
  const chosen = visits.filter(({ verdict }) => verdict === "shown").slice(settings.skip, end);
  return settings.oldestFirst ? chosen.reverse() : chosen;
}

/** The whole walk, less the commits that leave the paths alone. Parents lead past those. */
export function* linkVisits(selection: Selection): Task<Visit[]> {
  const visits = new Map<string, Visit>();
  for (let visit = yield* selection.next(); visit; visit = yield* selection.next()) visits.set(visit.commit.id, visit);
  const nearest = (id: string): string[] => {
    let visit = visits.get(id);
    while (visit?.verdict === "pruned") visit = visits.get(visit.parents[0] ?? "");
    return visit ? [visit.commit.id] : [];
  };
  const kept = [...visits.values()].filter(({ verdict }) => verdict !== "pruned");
  return kept.map((visit) => ({ ...visit, parents: [...new Set(visit.parents.flatMap(nearest))] }));
}

/** Puts linked visits in topological order, with only the parents that are shown. */
export function sortVisits(visits: readonly Visit[], order: Settings["order"]): Visit[] {
  const shown = new Set(visits.filter(({ verdict }) => verdict === "shown").map(({ commit }) => commit.id));
  const sorted = sortTopologically(
    visits.map((visit) => ({ ...visit, id: visit.commit.id })),
    order === "dated" ? ({ commit }) => commit.committer.seconds : undefined,
  );
  return sorted.map((node) => ({ ...node, parents: node.parents.filter((id) => shown.has(id)) }));
}
