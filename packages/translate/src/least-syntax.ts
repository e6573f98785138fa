import { ParseError, type ParseOptions } from "@x/parser";

/** Bash starts without extglob, and `!(a)` is valid either way. So it is a pattern only if it can be nothing else. */
export function withLeastSyntax<Result>(read: (options: ParseOptions) => Result): Result {
  try {
    return read({ extglob: false });
  } catch (error) {
    if (!(error instanceof ParseError) || error.limit) throw error;
    return read({ extglob: true });
  }
}
