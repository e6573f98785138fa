import { ifPossible } from "@x/host-node/internal";
import { isWithin, joinPath, normalizePath, parentOf, SystemError } from "@x/kernel";
import { ApplyError, type ApplyOptions, type ChangeSet } from "@x/review";
import { counted, describeChange, spellPath } from "@x/review/listing";
import { causeOf } from "../errors.ts";
import type { Geography } from "../layout/geography.ts";
import type { Mount } from "../layout/layout.ts";
import { retrying } from "../retry.ts";
import { parentsOf } from "../review/findings.ts";
import { FoundReview, type Review } from "../review/review.ts";
import type { DiscardOptions, Reviewer, ReviewOptions } from "../reviewer.ts";
import { listed } from "../wording.ts";
import type { Call, CallChoice, Edit, LoggedCall, Part, Portion, Replayed, Undoer, UndoRequest } from "./calls.ts";
import { changeSetOf, findingsOf, type Scene, sumOf } from "./findings.ts";
import { byPath, Merger, reversed } from "./merge-edits.ts";
import { isPending, type UndoRecord } from "./record.ts";
import { Replay, type Sequel } from "./replay.ts";
import { idPrefixOf } from "./shelf.ts";
import { Territory } from "./territory.ts";

export interface HistoryParts {
  readonly geography: Geography;
  /** Where scripts now see the directories, which may not be where they did. */
  readonly mounts: readonly Mount[];
  /** Set if it is the agent who asks, to the number of the last call from before its workspace. */
  readonly inherited?: number | undefined;
  mayRead?(path: string): boolean;
  /** Hears of the paths that an undo or a redo has written, with a note for the agent. */
  onWritten?(paths: readonly string[], note: string): void;
}

const stands = ({ undoneAt }: Edit): boolean => undoneAt === undefined;

/** What can be done with the calls in a record. */
export class History implements Reviewer, Undoer {
  readonly #record: UndoRecord;
  readonly #parts: HistoryParts;
  readonly #scene: Scene;

  constructor(record: UndoRecord, parts: HistoryParts) {
    const territory = new Territory(record.mountsWith(parts.mounts));
    this.#record = record;
    this.#parts = parts;
    this.#scene = { territory, geography: parts.geography, merger: new Merger(record.contents) };
  }

  /** When the last call that can be undone began, when the last undo was, and how many edits wait for review. */
  get standing(): { readonly calledAt: number; readonly undoneAt: number; readonly count: number } {
    const count = sumOf(this.#scene, editsOf(this.#choose({}, isPending))).size;
    return { calledAt: this.#last()?.call.time ?? 0, undoneAt: this.#undoneAt, count };
  }

  async log(): Promise<LoggedCall[]> {
    return this.#record.summary.calls.map((call) => this.#describe(call));
  }

  async review({ paths, forModel, all = false, binding, ...choice }: ReviewOptions = {}): Promise<Review> {
    const isChosen = choice.call !== undefined || choice.since !== undefined;
    const isShown = choice.call !== undefined ? () => true : isChosen ? stands : isPending;
    const portions = this.#choose(choice, (edit) => isShown(edit) && (!forModel || this.#isInView(edit)), paths);
    const lost = paths ? [] : portions.flatMap(({ call }) => call.lost);
    const findings = findingsOf(this.#scene, editsOf(portions), lost, all);
    const expired =
      !isChosen && this.#record.summary.hasExpired ? ["earlier calls have expired, and are not shown"] : [];
    if (binding && !isChosen && !paths && this.#record.summary.hasUnseen !== false)
      ifPossible(() => this.#record.set({ hasUnseen: false }));
    const warnings = [...findings.warnings!, ...expired];
    return new FoundReview({ ...findings, warnings }, undefined, forModel ? this.#parts.mayRead : undefined);
  }

  /** The changes are on the disk already, so this only marks them as reviewed. */
  async apply({ paths, id }: ApplyOptions = {}): Promise<ChangeSet> {
    const changesIn = (some: readonly Portion[]) => changeSetOf(this.#scene, sumOf(this.#scene, editsOf(some)));
    const isOutdated =
      id === undefined ? this.#record.summary.hasUnseen : id !== changesIn(this.#choose({}, isPending)).id;
    if (isOutdated)
      throw new ApplyError("outdated", "nothing was marked, because there are changes since the last review");
    const portions = this.#choose({}, isPending, paths);
    this.#record.mark(portions, { isReviewed: true });
    if (!paths)
      this.#record.set({ hasUnseen: null, hasExpired: false, reviewedThrough: this.#record.summary.lastNumber });
    return changesIn(portions);
  }

  /** It reaches only what the person has not yet reviewed. The agent must name a call that its workspace did not make. */
  async discard({ paths, ...choice }: DiscardOptions = {}): Promise<number> {
    const { inherited } = this.#parts;
    const isWanted = (edit: Edit): boolean => isPending(edit) && (inherited === undefined || this.#isInView(edit));
    const found = this.#choose(choice, isWanted, paths).filter(({ call, edits }) => !call.isStray && edits.length > 0);
    if (choice.call !== undefined && found.length === 0) throw this.#nothingIn(choice.call);
    const isChosen = choice.call !== undefined || choice.since !== undefined;
    const portions = found.filter(({ call }) => isChosen || call.number > (inherited ?? 0));
    if (portions.length === 0 && found.length > 0) {
      const ids = listed(found.map(({ call }) => this.#idOf(call)));
      const advice = "to discard those, name them with `call` or `since`";
      throw new ApplyError("unknown-path", `the only such changes are an earlier session's, in call ${ids}; ${advice}`);
    }
    return (await this.#replay(portions, "undone")).count;
  }

  async undo({ skip, isPart, ...choice }: UndoRequest & Part = {}): Promise<Replayed> {
    const isUnskipped = this.#outside(skip, isPart);
    const isWanted = (edit: Edit): boolean => stands(edit) && isUnskipped(edit);
    const isChosen = choice.call !== undefined || choice.since !== undefined;
    // What was skipped of a call that is partly undone is passed over. A call that stands whole never is.
    const last = this.#choose({}, stands).findLast(
      ({ call, edits }) => edits.some(isUnskipped) || (edits.length > 0 && call.edits.every(stands)),
    );
    if (!isChosen && last && !last.edits.some(isUnskipped)) {
      const advice = "to undo an earlier call, give its id";
      throw new ApplyError("unknown-path", `call ${this.#idOf(last.call)} changed only what is skipped; ${advice}`);
    }
    const portions = isChosen ? this.#choose(choice, isWanted) : portionsOf(last ? [last.call] : [], isWanted);
    if (editsOf(portions).length > 0 || isPart) return this.#replay(portions, "undone");
    throw choice.call === undefined
      ? new ApplyError("unknown-path", "there is nothing to undo")
      : this.#nothingIn(choice.call);
  }

  async redo({ skip }: Pick<UndoRequest, "skip"> = {}): Promise<Replayed> {
    const isUnskipped = this.#outside(skip);
    const undoneAt = lastUndoOf(this.#edits.filter(isUnskipped));
    if (undoneAt === 0) throw new ApplyError("unknown-path", "there is nothing to redo");
    const passed = this.#record.summary.calls.find(
      ({ edits }) => !edits.some(stands) && lastUndoOf(edits) > undoneAt && !edits.some(isUnskipped),
    );
    if (passed) throw new ApplyError("unknown-path", `call ${this.#idOf(passed)} changed only what is skipped`);
    return this.#replay(
      portionsOf(this.#record.summary.calls, (edit) => edit.undoneAt === undoneAt && isUnskipped(edit)),
      "redone",
    );
  }

  #last(): Portion | undefined {
    return this.#choose({}, stands).findLast(({ edits }) => edits.length > 0);
  }

  /** A path that is mistyped must not be written for want of a match. */
  #outside(skip: readonly string[] = [], mayBeUnknown = false): (edit: Edit) => boolean {
    const unknown = skip.filter((given) => !this.#edits.some(({ path }) => this.#isAmong(path, [given])));
    if (unknown.length > 0 && !mayBeUnknown)
      throw new ApplyError("unknown-path", "paths start at the top of the project, and no call has changed", unknown);
    return ({ path }) => skip.length === 0 || !this.#isAmong(path, skip);
  }

  #nothingIn(id: string): ApplyError {
    const call = this.#record.summary.calls.find((one) => this.#idOf(one) === id)!;
    const reasons: Partial<Record<LoggedCall["status"], string>> = {
      undone: "is undone already",
      reviewed: "has been reviewed by the user",
      stray: "may hold the user's own edits",
    };
    const reason = call.edits.length === 0 ? "changed only what cannot be restored" : reasons[this.#statusOf(call)];
    return new ApplyError("unknown-path", `call ${id} ${reason ?? "has nothing left that can be taken back here"}`);
  }

  /** An earlier workspace may have written to directories that this one's scripts are not given. */
  #isInView({ path }: Edit): boolean {
    return this.#parts.mounts.some(({ host }) => isWithin(path, host));
  }

  #choose({ call: id, since }: CallChoice, isWanted: (edit: Edit) => boolean, paths?: readonly string[]): Portion[] {
    const { calls } = this.#record.summary;
    if (id !== undefined && since !== undefined) throw new TypeError("give either a call, or one to start from");
    const first = calls.find((call) => this.#idOf(call) === (id ?? since));
    if (!first && (id ?? since) !== undefined) throw new ApplyError("unknown-path", `there is no call ${id ?? since}`);
    const chosen =
      id === undefined ? calls.filter((call) => !call.isStray && call.number >= (first?.number ?? 0)) : [first!];
    const portions = portionsOf(chosen, (edit) => isWanted(edit) && (!paths || this.#isAmong(edit.path, paths)));
    const unmatched = paths?.filter((given) => !editsOf(portions).some(({ path }) => this.#isAmong(path, [given])));
    if (unmatched?.length) throw new ApplyError("unknown-path", "there is no change at", unmatched);
    // A call that changed only what cannot be restored is still to be told of.
    const hollow = chosen.filter(
      ({ edits, number }) => edits.length === 0 && (first || number > this.#reviewedThrough),
    );
    return [...portions, ...hollow.map((call) => ({ call, edits: [] }))].sort((a, b) => a.call.number - b.call.number);
  }

  get #edits(): Edit[] {
    return this.#record.summary.calls.flatMap((call) => call.edits);
  }

  get #undoneAt(): number {
    return lastUndoOf(this.#edits);
  }

  get #reviewedThrough(): number {
    return this.#record.summary.reviewedThrough ?? 0;
  }

  /** A repository's files go together or not at all. */
  #isAmong(path: string, paths: readonly string[]): boolean {
    const { territory, geography } = this.#scene;
    const common = territory.gitPlaceOf(path)?.common;
    return paths
      .map((given) => normalizePath(given, geography.layout.project))
      .some(
        (place) =>
          isWithin(territory.scriptPathOf(path), place) || (common && isWithin(place, territory.scriptPathOf(common))),
      );
  }

  async #replay(portions: readonly Portion[], verb: "undone" | "redone"): Promise<Replayed> {
    const groups = byPath(editsOf(portions));
    if (groups.size === 0) return { calls: [], count: 0 };
    const moves = new Map([...groups].map(([path, edits]) => [path, verb === "undone" ? reversed(edits) : edits]));
    if (verb === "undone")
      for (const edit of this.#objectsLeftIn(editsOf(portions)))
        if (!moves.has(edit.path)) moves.set(edit.path, reversed([edit]));
    const paths = await this.#write(moves, verb === "undone" ? this.#sequelsOf(groups) : new Map());
    const ids = listed(portions.map(({ call }) => this.#idOf(call)));
    const names = paths.filter((path) => !this.#scene.territory.gitPlaceOf(path)).map((path) => this.#spell(path));
    try {
      this.#parts.onWritten?.(
        paths,
        `the user has ${verb} call ${ids}, which changes ${listed(names) || "git's state"}`,
      );
      this.#record.mark(portions, { undoneAt: verb === "undone" ? Math.max(Date.now(), this.#undoneAt + 1) : null });
    } catch (error) {
      throw new ApplyError(
        "failed",
        `it is ${verb}, but the record cannot say so (${causeOf(error)}); make room, and repeat it`,
      );
    }
    return { calls: portions.map(({ call }) => this.#describe(call)), count: paths.length };
  }

  #write(...plan: Parameters<Replay["perform"]>): Promise<string[]> {
    return retrying(() => {
      const merger = new Merger(this.#record.contents);
      try {
        return new Replay(this.#scene.territory, merger, (path) => this.#spell(path)).perform(...plan);
      } catch (error) {
        if (error instanceof SystemError) throw new ApplyError("failed", `nothing was changed (${error.message})`);
        if (error instanceof ApplyError) error.message = error.message.replace("was applied", "was changed");
        throw error;
      } finally {
        merger.scratch.close();
      }
    });
  }

  /** The objects that earlier undos have spared, in the repositories that these edits made. */
  #objectsLeftIn(edits: readonly Edit[]): Edit[] {
    const stores = edits
      .filter(({ path, before }) => !before && path.endsWith("/HEAD"))
      .filter(({ path }) => this.#scene.territory.gitPlaceOf(path)?.common === parentOf(path))
      .map(({ path }) => joinPath(parentOf(path), "objects"));
    return this.#edits.filter(
      (edit) => !stands(edit) && !edit.before && stores.some((store) => isWithin(edit.path, store)),
    );
  }

  #sequelsOf(groups: ReadonlyMap<string, readonly Edit[]>): Map<string, Sequel> {
    const standing = editsOf(portionsOf(this.#record.summary.calls, (edit) => stands(edit) && groups.has(edit.path)));
    const sequels = [...byPath(standing)].map(([path, edits]) => {
      const chosen = groups.get(path)!;
      const all = edits.slice(edits.indexOf(chosen[0]!));
      return [path, { all: reversed(all), rest: reversed(all.filter((edit) => !chosen.includes(edit))) }] as const;
    });
    return new Map(sequels.filter(([, { rest }]) => rest.length > 0));
  }

  #describe(call: Call): LoggedCall {
    const { time, script, edits, lost } = call;
    const { files, git } = changeSetOf(this.#scene, sumOf(this.#scene, edits));
    const parents = parentsOf(files);
    const changes = files
      .filter(({ kind, path }) => kind === "mode" || !parents.has(path))
      .map((change) => describeChange(change, this.#parts.geography.layout.project));
    if (git.length > 0) changes.push(`${counted(git.length, "change")} under .git`);
    const status = this.#statusOf(call);
    return { id: this.#idOf(call), time, script, status, changes, lost: lost.map((path) => this.#spell(path)) };
  }

  #statusOf({ edits, isStray, number }: Call): LoggedCall["status"] {
    if (!edits.every(stands)) return edits.some(stands) ? "partly undone" : "undone";
    if (isStray) return "stray";
    return (edits.length > 0 ? edits.some(isPending) : number > this.#reviewedThrough) ? "new" : "reviewed";
  }

  #idOf({ number }: Call): string {
    return idPrefixOf(this.#record.path) + number;
  }

  #spell(path: string): string {
    return spellPath(this.#scene.territory.scriptPathOf(path), this.#parts.geography.layout.project);
  }
}

function portionsOf(calls: readonly Call[], isWanted: (edit: Edit) => boolean): Portion[] {
  return calls.map((call) => ({ call, edits: call.edits.filter(isWanted) })).filter(({ edits }) => edits.length > 0);
}

function lastUndoOf(edits: readonly Edit[]): number {
  return edits.reduce((last, { undoneAt = 0 }) => Math.max(last, undoneAt), 0);
}

function editsOf(portions: readonly Portion[]): Edit[] {
  return portions.flatMap(({ edits }) => edits);
}
