import type { ParseLimits } from "./options.ts";

const EXCERPT_REACH = 80;

/** Text that is not bash, or that is past a limit. The message has bash's wording. */
export class ParseError extends Error {
  override readonly name = "ParseError";
  /** The line that bash reports. For an unexpected end of the input, that is the one after the last. */
  readonly line: number;
  /** Counted from 1, in `sourceLine`. */
  readonly column: number;
  readonly offset: number;
  readonly sourceLine: string;
  /** Whether more input could make the text valid. */
  readonly incomplete: boolean;
  /** Whether bash would drop the command and go on with the next line, as it does for an error in an array literal. */
  readonly recoverable: boolean;
  readonly limit?: keyof ParseLimits;

  constructor(
    message: string,
    details: {
      source: string;
      offset: number;
      line: number;
      incomplete?: boolean;
      recoverable?: boolean;
      limit?: keyof ParseLimits;
    },
  ) {
    super(message);
    const { source, offset } = details;
    const shown = offset === source.length && source.endsWith("\n") ? offset - 1 : offset;
    const lineStart = shown === 0 ? 0 : source.lastIndexOf("\n", shown - 1) + 1;
    const lineEnd = source.indexOf("\n", shown);
    this.line = details.line;
    this.column = shown - lineStart + 1;
    this.offset = offset;
    this.sourceLine = source.slice(lineStart, lineEnd < 0 ? source.length : lineEnd);
    this.incomplete = details.incomplete ?? false;
    this.recoverable = details.recoverable ?? false;
    if (details.limit) this.limit = details.limit;
  }

  /** The source line, clipped if it is long, over a caret. */
  get excerpt(): string {
    const index = this.column - 1;
    const from = Math.max(0, index - EXCERPT_REACH);
    const to = index + EXCERPT_REACH;
    const before = (from > 0 ? "…" : "") + this.sourceLine.slice(from, index);
    const after = this.sourceLine.slice(index, to) + (to < this.sourceLine.length ? "…" : "");
    return `${before}${after}\n${before.replace(/[^\t]/gu, " ")}^`;
  }
}

/** Whether bash could have put the error off until it expands the text. A limit is never put off. */
export function isSyntaxError(error: unknown): error is ParseError {
  return error instanceof ParseError && error.limit === undefined;
}
