import { listChanges } from "@x/review/listing";
import type { Review } from "./review.ts";

export interface Presentation {
  /**
   * A line for each change; the changes as data; a patch for `git apply`; the review for a person to read; or the
   * review's parts, each ended by a NUL.
   */
  readonly format: "list" | "json" | "patch" | "text" | "parts";
  /** Has nothing cut or folded. */
  readonly all?: boolean | undefined;
  /** The command that does that. */
  readonly command?: string | undefined;
}

/** A review as text alone, which can pass from one process to another. */
export interface Shown {
  readonly count: number;
  readonly output: string;
  /** What belongs on standard error. */
  readonly remarks: readonly string[];
}

export async function present(review: Review, { format, all, command }: Presentation): Promise<Shown> {
  const { changes, count } = review;
  const { id, root, files, git } = changes;
  const writers = {
    list: () => listChanges(changes),
    json: async () => `${JSON.stringify({ id, root, files, git, patch: await review.patch() })}\n`,
    patch: () => review.patch(),
    parts: () =>
      review
        .parts()
        .map((path) => `${path}\0`)
        .join(""),
    text: () => (count === 0 ? "" : review.text(all ? { maxLines: Infinity } : { command })),
  };
  return { count, output: await writers[format](), remarks: format === "patch" ? await review.remarks() : [] };
}
