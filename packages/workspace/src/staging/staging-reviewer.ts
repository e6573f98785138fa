import { normalizePath } from "@x/kernel";
import { ApplyError, type ApplyOptions, type ChangeSet } from "@x/review";
import { codeOf } from "../errors.ts";
import type { HostRuns } from "../policy/host-runs.ts";
import { retrying } from "../retry.ts";
import { changeSetOf, gatherFindings } from "../review/gather.ts";
import { FoundReview, type Review } from "../review/review.ts";
import type { Reviewer, ReviewOptions } from "../reviewer.ts";
import { type Approval, choose, drop, requireApplicable, type Selection, write } from "./apply.ts";
import { idOf } from "./differences.ts";
import type { Staging } from "./staging.ts";

/** What the workspace does around each step. */
export interface Keeper {
  readonly staging: Staging;
  readonly hostRuns: HostRuns;
  /** Compares every staged path with the disk, whatever the watcher says. */
  mergeAll(discarded?: ReadonlySet<string>): void;
  save(tidy: boolean): void;
  mayRead(path: string): boolean;
}

/** Each step is made at once, so it can come in the middle of a call. */
export class StagingReviewer implements Reviewer {
  readonly #keeper: Keeper;
  readonly #staging: Staging;

  constructor(keeper: Keeper) {
    this.#keeper = keeper;
    this.#staging = keeper.staging;
  }

  async review({ paths, forModel, all = false, binding }: ReviewOptions = {}): Promise<Review> {
    const staging = this.#staging;
    const { hostRuns, mayRead } = this.#keeper;
    this.#keeper.mergeAll();
    const selections = this.#choose(paths);
    const findings = staging.quietly(gatherFindings(staging, hostRuns, selections, idOf(staging.stages), all));
    if (binding) staging.standing.reviewed = staging.standing.serial;
    this.#saveIfPossible();
    return new FoundReview(
      findings,
      this.#obstacleTo(selections, { reviewed: Infinity, force: false }),
      forModel ? mayRead : undefined,
    );
  }

  apply(options: ApplyOptions = {}): Promise<ChangeSet> {
    let isAdmitted = false;
    const attempt = (): ChangeSet => {
      isAdmitted = false;
      const selections = this.#admit(options);
      isAdmitted = true;
      return this.#write(selections);
    };
    // A file may be saved just as it is about to be replaced.
    return retrying(attempt, ({ code }) => isAdmitted && code === "conflict");
  }

  async discard({ paths }: Pick<ApplyOptions, "paths"> = {}): Promise<number> {
    // What cannot be read back must still be able to go.
    try {
      this.#keeper.mergeAll();
    } catch (error) {
      if (paths) throw error;
    }
    const selections = this.#choose(paths, true);
    const { files, git } = changeSetOf(this.#staging, selections, "");
    this.#staging.quietly(drop(selections, paths === undefined));
    this.#keeper.mergeAll(new Set(files.flatMap(({ path, from = path }) => [path, from])));
    this.#keeper.save(true);
    return files.length + git.length;
  }

  #admit({ paths, id, force = false }: ApplyOptions): Selection[] {
    const { stages, standing } = this.#staging;
    this.#keeper.mergeAll();
    if (id !== undefined && id !== idOf(stages))
      throw new ApplyError(
        "outdated",
        "nothing was applied, because the changes are no longer those that were reviewed",
      );
    const selections = this.#choose(paths);
    const obstacle = this.#obstacleTo(selections, { reviewed: id === undefined ? standing.reviewed : Infinity, force });
    if (obstacle) throw obstacle;
    return selections;
  }

  #write(selections: readonly Selection[]): ChangeSet {
    const staging = this.#staging;
    const applied = changeSetOf(staging, selections, idOf(staging.stages));
    staging.quietly(write(selections));
    staging.standing.commit = undefined;
    this.#keeper.mergeAll();
    if (!staging.hasChanges) staging.standing.reviewed = undefined;
    // What is on the disk drops out of the session at the next merge, so a failure to save loses nothing.
    this.#saveIfPossible(true);
    return applied;
  }

  #choose(paths: readonly string[] | undefined, undoing = false): Selection[] {
    const { project } = this.#staging.geography.layout;
    return choose(
      this.#staging,
      paths?.map((path) => normalizePath(path, project)),
      undoing,
    );
  }

  #obstacleTo(selections: readonly Selection[], approval: Approval): ApplyError | undefined {
    try {
      this.#staging.quietly(requireApplicable(this.#staging, selections, approval));
      return undefined;
    } catch (error) {
      if (error instanceof ApplyError) return error;
      throw error;
    }
  }

  /** On a full disk, the changes must still be able to be seen and applied. */
  #saveIfPossible(tidy = false): void {
    try {
      this.#keeper.save(tidy);
    } catch (error) {
      if (codeOf(error) !== "unsaved") throw error;
    }
  }
}
