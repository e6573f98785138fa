import { outerPath } from "@x/fs/internal";
import { joinPath, type Task } from "@x/kernel";
import type { Change, ChangeSet } from "@x/review";
import { describeChanges } from "@x/review/internal";
import { inspect } from "../git/inspect.ts";
import { placeOf } from "../git/places.ts";
import { StagedRepository } from "../git/staged-repository.ts";
import { type GitSummary, summarize } from "../git/summary.ts";
import type { HostRuns } from "../policy/host-runs.ts";
import type { Selection } from "../staging/apply.ts";
import { isDirectory } from "../staging/file-state.ts";
import { findStage } from "../staging/stages.ts";
import type { Staging } from "../staging/staging.ts";
import type { Findings } from "./findings.ts";
import { findIgnored } from "./ignored.ts";

export function changeSetOf({ geography }: Staging, selections: readonly Selection[], id: string): ChangeSet {
  const stages = selections.map(({ stage, differences }) => ({
    point: stage.mount.point,
    fileSystem: stage.view,
    differences,
    isScratch: () => false,
  }));
  return describeChanges(stages, geography.layout.project, id);
}

export function* gatherFindings(
  staging: Staging,
  hostRuns: HostRuns,
  selections: readonly Selection[],
  id: string,
  all: boolean,
): Task<Findings> {
  const { geography } = staging;
  const changes = changeSetOf(staging, selections, id);
  const runs = (path: string): boolean =>
    path.endsWith("/git-rebase-todo") || hostRuns.kindOf(geography.hostPathOf(path)!) !== undefined;
  const isLoose = ({ path, before, after }: Change): boolean => {
    const { stage, path: inner } = findStage(staging, path)!;
    const { kind, common } = placeOf(stage, inner)!;
    if ((kind !== "other" && kind !== "config") || (after ?? before)!.type === "directory") return false;
    // A new repository's own trimmings are of no interest, and a deleted one is told of as a whole.
    if (!stage.ledger.get(common)?.disk) return after?.type === "symlink" || (runs(path) && !path.endsWith(".sample"));
    return after !== undefined || !stage.ledger.changed.has(joinPath(common, "HEAD"));
  };
  const overrides = selections.flatMap(({ stage, differences }) =>
    differences
      .filter(({ path }) => stage.ledger.get(path)!.overrides)
      .map(({ path }) => outerPath(stage.mount.point, path)),
  );
  return {
    changes,
    repositories: changes.git.length === 0 ? [] : summariesOf(staging, selections, all),
    ignored: findIgnored(geography, changes.files),
    loose: changes.git.filter(isLoose),
    hostRuns: runs,
    overrides: new Set(overrides),
  };
}

function summariesOf(staging: Staging, selections: readonly Selection[], all: boolean): GitSummary[] {
  return inspect(staging.fileSystem, function* (process) {
    const summaries: GitSummary[] = [];
    for (const { stage, repositories } of selections) {
      for (const common of repositories) {
        const { staged, disk } = stage.ledger.get(common) ?? {};
        if (isDirectory(staged) || isDirectory(disk))
          summaries.push(yield* summarize(new StagedRepository({ ...staging, process }, stage, common), all));
      }
    }
    return summaries;
  });
}
