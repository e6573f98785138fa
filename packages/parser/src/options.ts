export interface ParseLimits {
  /** In UTF-16 code units. Unlimited by default. */
  readonly maxScriptSize?: number;
  /** Words, operators, and parts of words such as escapes. Unlimited by default. */
  readonly maxTokens?: number;
  /** Compound commands and expansions inside one another; 200 by default. */
  readonly maxNesting?: number;
}

export interface ParseOptions {
  /** Whether `@(a|b)` and its kin are patterns; true by default. */
  readonly extglob?: boolean;
  readonly posix?: boolean;
  /** Whether to keep comments, in the outermost `Script`. */
  readonly comments?: boolean;
  /** The number of the source's first line; 1 by default. */
  readonly firstLine?: number;
  /** The text of an alias. Nodes that come from it have the position of the alias's name. */
  readonly aliases?: (name: string) => string | undefined;
  readonly limits?: ParseLimits;
  /** Told of what bash accepts with a warning, such as a here-document that the end of the input closes. */
  readonly onWarning?: (message: string, line: number) => void;
}
