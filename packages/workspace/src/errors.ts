import { getSystemErrorMap } from "node:util";

/**
 * - `options`: an option is wrong, or names a directory that is not there.
 * - `damaged`: the session file is not one, is damaged, or is of a later format. It is left as it is.
 * - `mismatch`: the session was saved with other directories.
 * - `in-use`: another workspace owns the session.
 * - `unsaved`: the session could not be written.
 */
export type WorkspaceErrorCode = "options" | "damaged" | "mismatch" | "in-use" | "unsaved";

/** Why a workspace could not be opened or saved. Nothing has been lost. */
export class WorkspaceError extends Error {
  override readonly name = "WorkspaceError";
  readonly code: WorkspaceErrorCode;

  constructor(code: WorkspaceErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function toWorkspaceError(error: unknown, code: WorkspaceErrorCode = "unsaved"): WorkspaceError {
  return error instanceof WorkspaceError ? error : new WorkspaceError(code, causeOf(error));
}

/** Why a call to the host failed, without the call's name and the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno = 0, message = String(error) } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
