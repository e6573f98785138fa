import { decode, runTaskSync } from "@x/kernel";
import type { Difference } from "@x/review/internal";
import { groupBy } from "../group-by.ts";
import { sideOf } from "../staging/differences.ts";
import { type FileState, isDirectory, isSame } from "../staging/file-state.ts";
import { conflictsIn, mergeBytes, oursOf } from "../staging/merge-text.ts";
import type { Content } from "../store/content.ts";
import { ContentStore } from "../store/content-store.ts";
import type { Edit } from "./calls.ts";

export type State = FileState | undefined;
/** A change that is to be made again, perhaps to something else than it was made to. */
export type Move = Pick<Edit, "before" | "after">;

export const clash = Symbol("clash");
const maxMergedBytes = 64 * 2 ** 20;

export function reversed(moves: readonly Move[]): Move[] {
  return moves.map(({ before, after }) => ({ before: after, after: before })).reverse();
}

export function byPath(edits: readonly Edit[]): Map<string, Edit[]> {
  return groupBy(edits, ({ path }) => path);
}

/** Merges a record's edits with other content. What it makes, and what is on the disk now, stays out of the record. */
export class Merger {
  readonly scratch = new ContentStore();
  readonly #recorded: ContentStore;

  constructor(recorded: ContentStore) {
    this.#recorded = recorded;
  }

  contentOf(state: State): Content | undefined {
    return state?.type === "file" ? (this.#recorded.get(state.hash) ?? this.scratch.get(state.hash)) : undefined;
  }

  sideOf(state: State): Difference["before"] {
    return sideOf(state, this.contentOf(state));
  }

  bytesOf(state: State): Uint8Array | undefined {
    const content = this.contentOf(state);
    return content && content.size <= maxMergedBytes ? runTaskSync(content.read()) : undefined;
  }

  textOf(state: State): string | undefined {
    const bytes = this.bytesOf(state);
    return bytes && decode(bytes);
  }

  fileOf(bytes: Uint8Array, mode: number): FileState {
    return { type: "file", mode, size: bytes.length, mtime: 0, hash: this.scratch.add(bytes).hash };
  }

  /** What `current` becomes by the same change. With `insist`, the change wins where the two clash. */
  merge(current: State, { before, after }: Move, insist = false): State | typeof clash {
    if (isSame(current, before)) return after;
    if (isSame(current, after) || isSame(before, after)) return current;
    // Whether a directory can go is for its content to say.
    if (isDirectory(current) && isDirectory(before) && !isDirectory(after)) return after;
    if (isDirectory(current) && isDirectory(after)) return current;
    const failure = insist ? after : clash;
    if (current?.type !== "file" || before?.type !== "file") return failure;
    if (after?.type !== "file") return current.hash === before.hash ? after : failure;
    const mode = before.mode === after.mode ? current.mode : after.mode;
    if (current.hash === before.hash) return { ...after, mode, link: undefined };
    if (after.hash === before.hash || after.hash === current.hash) return { ...current, mode, link: undefined };
    const pieces = runTaskSync(mergeBytes(this.bytesOf(before), this.bytesOf(after), this.bytesOf(current)));
    return pieces && (insist || conflictsIn(pieces).length === 0) ? this.fileOf(oursOf(pieces), mode) : failure;
  }

  /** `merge` is told of each move in turn, and a clash ends it. */
  mergeAll(start: State, moves: readonly Move[], merge: Merger["merge"] = this.merge.bind(this)): State | typeof clash {
    let state: State | typeof clash = start;
    for (const move of moves) if (state !== clash) state = merge(state, move);
    return state;
  }
}
