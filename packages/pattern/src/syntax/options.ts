export type Dialect = "basic" | "extended" | "awk" | "perl" | "fixed";

export interface RegexOptions {
  readonly dialect: Dialect;
  /**
   * Whose reading of the POSIX dialects to follow, where GNU's programs differ from `regcomp` (and so from bash).
   * grep forgives a stray `*` or `{`, and in the Perl dialect its `$` is the very end, where `(?m)^` sees no line.
   * sed reads `\n`, `\t`, `\xHH`, `\dNNN`, `\oNNN` and `\cX`, in brackets too.
   */
  readonly tool?: "grep" | "sed" | undefined;
  readonly ignoreCase?: boolean | undefined;
  /** `^` and `$` also match at newlines. */
  readonly multiline?: boolean | undefined;
  /** `.` matches a newline. By default it does in the POSIX dialects, unless `multiline` is set. */
  readonly dotAll?: boolean | undefined;
  /** Perl's `x` flag: blanks and `#` comments in the pattern mean nothing. */
  readonly extended?: boolean | undefined;
  /** In the Perl dialect, `\w`, `\d`, `\s`, `\b` and `[:name:]` know only ASCII, as in PCRE. */
  readonly asciiClasses?: boolean | undefined;
  /** The `C` locale, where each byte is a character. Pass the text through `splitBytes` before matching. */
  readonly bytewise?: boolean | undefined;
  /** A match has no word character on either side. */
  readonly wholeWord?: boolean | undefined;
  /** A match is the whole text or, with `multiline`, whole lines. */
  readonly wholeLine?: boolean | undefined;
}

/** What parsing learns besides the tree. Patterns that are compiled together share one. */
export interface Findings {
  groupCount: number;
  readonly groupNames: Map<string, number>;
  readonly warnings: string[];
}
