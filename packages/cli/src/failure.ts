export { causeOf } from "@x/workspace/internal";

/** Ends the program with one line on stderr. The default status is that of a wrong invocation. */
export class Failure extends Error {
  readonly status: number;

  constructor(message: string, status = 2) {
    super(message);
    this.status = status;
  }
}
