import { MountedFileSystem } from "@x/fs";
import { innerPath } from "@x/fs/internal";
import { compareText, joinPath, just, runTaskSync, type Task } from "@x/kernel";
import type { ChangeSet } from "@x/review";
import { describeChanges } from "@x/review/internal";
import { spellPath } from "@x/review/listing";
import { inspect, readText } from "../git/inspect.ts";
import { parsePackedReferences, StagedRepository } from "../git/staged-repository.ts";
import { type GitSummary, summarize } from "../git/summary.ts";
import type { Geography } from "../layout/geography.ts";
import { HostRuns } from "../policy/host-runs.ts";
import { type Findings, plainFindings } from "../review/findings.ts";
import { findIgnored } from "../review/ignored.ts";
import { isSame } from "../staging/file-state.ts";
import type { Value } from "../staging/ledger.ts";
import { Stage } from "../staging/stage.ts";
import { listed } from "../wording.ts";
import type { Edit } from "./calls.ts";
import { byPath, clash, type Merger, type Move, reversed, type State } from "./merge-edits.ts";
import type { Territory } from "./territory.ts";

export interface Scene {
  readonly territory: Territory;
  readonly geography: Geography;
  readonly merger: Merger;
}

/** What some edits come to. What someone else did to a file between two of them is left out. */
export function sumOf({ merger, territory }: Scene, edits: readonly Edit[]): Map<string, Move> {
  const sum = (moves: readonly Edit[]): Move => {
    const [{ before }, { after }] = [moves[0]!, moves.at(-1)!];
    if (territory.gitPlaceOf(moves[0]!.path)) return { before, after };
    const forwards = merger.mergeAll(before, moves);
    if (forwards !== clash) return { before, after: forwards };
    const backwards = merger.mergeAll(after, reversed(moves));
    if (backwards !== clash) return { before: backwards, after };
    return { before, after: merger.mergeAll(before, moves, (state, move) => merger.merge(state, move, true)) as State };
  };
  const sums = [...byPath(edits)].map(([path, moves]) => [path, sum(moves)] as const);
  return new Map(sums.filter(([, { before, after }]) => !isSame(before, after)).sort(([a], [b]) => compareText(a, b)));
}

export function changeSetOf({ territory, geography, merger }: Scene, moves: ReadonlyMap<string, Move>): ChangeSet {
  const stages = territory.areas.map((area) => ({
    point: area.point,
    fileSystem: area.disk,
    isScratch: () => false,
    differences: [...moves]
      .filter(([path]) => territory.areaOf(path) === area)
      .map(([path, { before, after }]) => ({
        path: innerPath(area.host, path),
        before: merger.sideOf(before),
        after: merger.sideOf(after),
        conflict: false,
        inGit: territory.gitPlaceOf(path) !== undefined,
      })),
  }));
  return describeChanges(stages, geography.layout.project);
}

export function findingsOf(scene: Scene, edits: readonly Edit[], lost: readonly string[], all: boolean): Findings {
  const { territory, geography } = scene;
  const moves = sumOf(scene, edits);
  const changes = changeSetOf(scene, moves);
  const hostRuns = new HostRuns(
    territory.areas.map(({ host }) => host),
    geography.hostRepository,
  );
  const names = [...new Set(lost)].map((path) => spellPath(territory.scriptPathOf(path), geography.layout.project));
  const hostPaths = new Map([...moves.keys()].map((path) => [territory.scriptPathOf(path), path]));
  const commons = new Set([...moves.keys()].flatMap((path) => territory.gitPlaceOf(path)?.common ?? []));
  return {
    ...plainFindings(changes),
    repositories: [...commons].map((common) => summaryOf(scene, common, moves, all)),
    ignored: findIgnored(geography, changes.files),
    hostRuns: (path) => hostRuns.kindOf(hostPaths.get(path)!) !== undefined,
    warnings: names.length > 0 ? [`also changed, and can be neither shown nor undone: ${listed(names, 20)}`] : [],
  };
}

/** A repository whose moves are on the disk already, shown as if they were still staged. */
class RecordedRepository extends StagedRepository {
  override get isRemoved(): boolean {
    const { move } = this.stage.ledger.get(this.at("HEAD")) ?? {};
    return move !== undefined && move.to === undefined;
  }

  override existsOnDisk(): Task<boolean> {
    const { move } = this.stage.ledger.get(this.at("HEAD")) ?? {};
    return just(move === undefined || move.from !== undefined);
  }

  override valueOnDisk(path: string): Task<Value> {
    const { move } = this.stage.ledger.get(path) ?? {};
    return move ? just(move.from) : super.valueOnDisk(path);
  }
}

function summaryOf(scene: Scene, common: string, moves: ReadonlyMap<string, Move>, all: boolean): GitSummary {
  const { territory, geography, merger } = scene;
  const area = territory.areaOf(common)!;
  const stage = new Stage(area, area.disk, merger.scratch);
  const packedPath = joinPath(common, "packed-refs");
  const packedMove = moves.get(packedPath);
  const textNow = (path: string): string | undefined => runTaskSync(readText(area.disk, innerPath(area.host, path)));
  const [packedBefore, packedAfter] = (["before", "after"] as const).map((side) =>
    parsePackedReferences(packedMove ? merger.textOf(packedMove[side]) : textNow(packedPath)),
  );
  const repacked = packedMove ? [...packedBefore!.keys(), ...packedAfter!.keys()] : [];
  for (const path of new Set([...moves.keys(), ...repacked.map((name) => joinPath(common, name))])) {
    const move = moves.get(path);
    const place = territory.gitPlaceOf(path, !move || (move.after ?? move.before)!.type === "file");
    if (place?.common !== common || place.kind !== "reference" || (!move && textNow(path) !== undefined)) continue;
    const from = merger.textOf(move?.before)?.trim() ?? packedBefore!.get(place.name);
    const to = merger.textOf(move?.after)?.trim() ?? packedAfter!.get(place.name);
    runTaskSync(stage.enter(innerPath(area.host, path)));
    stage.ledger.update(innerPath(area.host, path), { move: { from, to } });
  }
  const summary = inspect(new MountedFileSystem({ [area.point]: area.disk }), (process) =>
    summarize(
      new RecordedRepository({ process, geography, stages: [stage] }, stage, innerPath(area.host, common)),
      all,
    ),
  );
  const hasIndex = [...moves.keys()].some(
    (path) => path.startsWith(common) && territory.gitPlaceOf(path)?.kind === "index",
  );
  return hasIndex && summary.commitCount === 0
    ? { ...summary, lines: [...summary.lines, "the index has changed"] }
    : summary;
}
