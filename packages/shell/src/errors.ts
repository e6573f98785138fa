import { Killed, Refused, Stop, SystemError } from "@x/kernel";

/** The kernel throws light objects. The embedder's code expects an `Error`, with a `code` as Node's have. */
export function toError(thrown: unknown, subject?: string): unknown {
  if (thrown instanceof Refused) return Object.assign(new Error(thrown.denial.message), { code: thrown.code });
  if (thrown instanceof SystemError) {
    const options = "cause" in thrown ? { cause: thrown.cause } : undefined;
    const message = subject === undefined ? thrown.message : `${subject}: ${thrown.message}`;
    return Object.assign(new Error(message, options), { code: thrown.code });
  }
  if (thrown instanceof Stop) return new DOMException(thrown.message, "AbortError");
  return thrown instanceof Killed ? new DOMException("the command has ended", "AbortError") : thrown;
}
