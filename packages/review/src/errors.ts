/**
 * - `conflict`: files beneath have changed since they were read.
 * - `outdated`: the changes are no longer those that were approved.
 * - `unknown-path`: a chosen path has no change.
 * - `busy`: a job is running, git holds a lock, or another process is applying changes.
 * - `failed`: the layer beneath refused a write.
 */
export type ApplyErrorCode = "conflict" | "outdated" | "unknown-path" | "busy" | "failed";

/** Why changes were not applied or discarded. They are still pending. */
export class ApplyError extends Error {
  override readonly name = "ApplyError";
  readonly code: ApplyErrorCode;
  readonly paths: readonly string[];

  constructor(code: ApplyErrorCode, message: string, paths: readonly string[] = []) {
    const more = paths.length > 10 ? ` and ${paths.length - 10} more` : "";
    super(paths.length === 0 ? message : `${message}: ${paths.slice(0, 10).join(", ")}${more}`);
    this.code = code;
    this.paths = paths;
  }
}

export function conflictAt(paths: readonly string[]): ApplyError {
  return new ApplyError("conflict", "nothing was applied, because these have changed since they were read", paths);
}

export function lockedAt(lock: string): ApplyError {
  const message = "nothing was applied, because git is at work; try again or, if no git is running, remove its lock";
  return new ApplyError("busy", message, [lock]);
}
