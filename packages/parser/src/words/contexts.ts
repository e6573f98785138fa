/** The rules by which the parts of a word are read in one kind of place. */
export interface Context {
  /** The characters that end the word. */
  readonly stops: string;
  /** A pair that nests: its second character ends the word only when it has no first to close. */
  readonly nests: string;
  /** As inside double quotes: the characters that a backslash quotes, or empty for any. Absent outside quotes. */
  readonly escapes: string | undefined;
  /** Paired single quotes stay in the text, but nothing between them ends the word. */
  readonly singleQuotes: "quote" | "pair" | "text";
  /** How to read what follows a double quote; without this, a double quote is text. */
  readonly doubleQuotes: Context | undefined;
  /** Which parentheses make a group in which nothing ends the word. */
  readonly groups: "none" | "extglob" | "pattern" | "all";
  /** In a here-document `$'…'` is text, even in an operand. */
  readonly inHereDocument: boolean;
  /** Marks the ASCII characters that are not always plain text here. */
  readonly special: Uint8Array;
}

export const METACHARACTERS = " \t\n;&|<>()";

function context(rules: Partial<Context>): Context {
  const { stops = "", nests = "", singleQuotes = "quote", groups = "none", inHereDocument = false } = rules;
  const { escapes, doubleQuotes } = rules;
  const special = new Uint8Array(128);
  for (const character of `\\$\`'"<>${stops}${nests}`) special[character.charCodeAt(0)] = 1;
  return { stops, nests, escapes, singleQuotes, doubleQuotes, groups, inHereDocument, special };
}

const DOUBLE_QUOTED = context({ stops: '"', escapes: '$`"\\', singleQuotes: "text" });

function unquoted(rules: Partial<Context>): Context {
  return context({ doubleQuotes: DOUBLE_QUOTED, ...rules });
}

function arithmetic(stops: string, nests: string): Context {
  return context({
    stops,
    nests,
    escapes: '$`"\\',
    singleQuotes: "pair",
    doubleQuotes: DOUBLE_QUOTED,
  });
}

export const COMMAND_WORD = unquoted({ stops: METACHARACTERS, groups: "extglob" });
export const TEST_PATTERN = unquoted({ stops: METACHARACTERS, groups: "pattern" });
export const TEST_REGEX = unquoted({ stops: METACHARACTERS.replace("|", ""), groups: "all" });
export const WHOLE_TEXT = unquoted({});
export const HERE_DOCUMENT = context({ escapes: "$`\\", singleQuotes: "text", inHereDocument: true });

export const SUBSCRIPT = unquoted({ stops: "]", nests: "[]" });
export const ARGUMENT_SUBSCRIPT = unquoted({ stops: `]${METACHARACTERS}`, nests: "[]", groups: "extglob" });
export const PARAMETER_SUBSCRIPT = unquoted({ stops: "]}", nests: "[]" });

export const OPERAND = unquoted({ stops: "}" });
export const SEARCH_PATTERN = unquoted({ stops: "/}" });
export const QUOTED_OPERAND = context({
  stops: "}",
  escapes: '$`"\\}',
  singleQuotes: "pair",
  // In "${name-"\a"}" the inner quotes let a backslash quote any character.
  doubleQuotes: context({ ...DOUBLE_QUOTED, escapes: "" }),
});
export const POSIX_QUOTED_OPERAND = context({ ...QUOTED_OPERAND, singleQuotes: "text" });
export const HERE_DOCUMENT_OPERAND = context({ ...QUOTED_OPERAND, inHereDocument: true });

export const ARITHMETIC = arithmetic(")", "()");
export const BRACKETED_ARITHMETIC = arithmetic("]", "[]");
export const LOOP_ARITHMETIC = arithmetic(";)", "()");
export const SLICE_OFFSET = arithmetic(":}", "?:");
export const SLICE_LENGTH = arithmetic("}", "");
