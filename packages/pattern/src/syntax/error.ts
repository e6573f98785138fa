/** A pattern is malformed or too large. The message is the one that GNU's regex, or PCRE, gives. */
export class PatternError extends Error {
  override readonly name = "PatternError";
}

export const tooBig = "Regular expression too big";

/** A pattern is compiled in one go, so only plain text may be longer than this. */
export const maxPatternLength = 2 ** 19;
