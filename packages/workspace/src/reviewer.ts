import type { ApplyOptions, ChangeSet, Policy, Shell } from "@x/shell";
import { readerOf } from "./policy/layers.ts";
import type { Presentation, Shown } from "./review/present.ts";
import type { Review } from "./review/review.ts";
import type { CallChoice } from "./undo/calls.ts";

/** Only a workspace that writes straight to the disk has calls to choose among. */
export interface DiscardOptions extends CallChoice, Pick<ApplyOptions, "paths"> {}

export interface ReviewOptions extends CallChoice {
  /** Only the changes at or under these paths, and those that they cannot go without. */
  readonly paths?: readonly string[] | undefined;
  /** The reader is a model, so the content of what scripts may not read is left out. */
  readonly forModel?: boolean | undefined;
  /** Describes every commit, and not just the last thirty. */
  readonly all?: boolean | undefined;
  /** From now on, an `apply` without an `id` refuses any change that is not in this review. */
  readonly binding?: boolean | undefined;
}

/** Whatever holds changes that wait for a person. Its failures are `ApplyError`s, and change nothing. */
export interface Reviewer {
  review(options?: ReviewOptions): Promise<Review>;
  /** Writes changes to the disk, and returns them. */
  apply(options?: ApplyOptions): Promise<ChangeSet>;
  /** Drops all changes, or those at or under some paths, and tells how many those were. */
  discard(options?: DiscardOptions): Promise<number>;
}

export function countOf({ files, git }: ChangeSet): number {
  return files.length + git.length;
}

export async function show(review: Review, presentation: Presentation): Promise<Shown> {
  return (await import("./staging/machinery.ts")).present(review, presentation);
}

/** The review of changes that no workspace holds, such as a plan's. With a `policy`, it is for a model under that. */
export async function reviewOf(changes: ChangeSet, policy?: Policy): Promise<Review> {
  const { FoundReview, plainFindings, conflictAt } = await import("./staging/machinery.ts");
  const conflicts = [...changes.files, ...changes.git].filter(({ conflict }) => conflict).map(({ path }) => path);
  const obstacle = conflicts.length > 0 ? conflictAt(conflicts) : undefined;
  return new FoundReview(plainFindings(changes), obstacle, policy && readerOf(policy));
}

/** For a shell that keeps its changes itself, in memory or in overlays. Its review is always of all of them. */
export function reviewerOf(shell: Shell, policy: Policy): Reviewer {
  return {
    review: async ({ forModel } = {}) =>
      reviewOf(await shell.changes(), forModel ? { ...policy, learnt: shell.learntRules() } : undefined),
    apply: (options) => shell.apply(options),
    async discard(options) {
      const before = countOf(await shell.changes());
      await shell.discard(options);
      return before - countOf(await shell.changes());
    },
  };
}
