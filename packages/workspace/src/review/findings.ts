import { parentOf } from "@x/kernel";
import type { Change, ChangeSet } from "@x/review";
import { gitControls } from "@x/review/listing";
import type { GitSummary } from "../git/summary.ts";

/** All that a review is made from. */
export interface Findings {
  readonly changes: ChangeSet;
  readonly repositories: readonly GitSummary[];
  /** For each change that git ignores, the directory to fold it into. */
  readonly ignored: ReadonlyMap<Change, string>;
  /** The changes under a `.git` that no summary of a repository covers, and that are shown as files. */
  readonly loose: readonly Change[];
  hostRuns(path: string): boolean;
  /** The paths at which the agent has put its own lines in the place of someone else's. */
  readonly overrides: ReadonlySet<string>;
  /** What else deserves care. Its text has been escaped. */
  readonly warnings?: readonly string[];
}

/** The findings of a shell whose files are no workspace's, of which nothing is known but their changes. */
export function plainFindings(changes: ChangeSet): Findings {
  const loose = gitControls(changes);
  const hostRuns = (path: string): boolean => loose.some((change) => change.path === path);
  return { changes, repositories: [], ignored: new Map(), loose, hostRuns, overrides: new Set() };
}

/** The directories that these changes happen in. To make or remove one of those is not worth a word of its own. */
export function parentsOf(changes: readonly Change[]): Set<string> {
  return new Set(changes.flatMap(({ path, from = path }) => [parentOf(path), parentOf(from)]));
}
