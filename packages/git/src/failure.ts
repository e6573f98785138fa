import { Failure } from "@x/utility";

/** Ends git with a message that is printed as it stands. */
export class GitFailure extends Failure {}

export function fatal(message: string): GitFailure {
  return new GitFailure(`fatal: ${message}`, 128);
}

export function refusal(message: string, status = 1): GitFailure {
  return new GitFailure(`error: ${message}`, status);
}
