import { getSystemErrorMap } from "node:util";

/** Ends the program with one line on stderr. The default status is that of a wrong invocation. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status = 2) {
    super(message);
    this.status = status;
  }
}

/** Why a call to the host failed, without the call's name and the path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno = 0, message = String(error) } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}
