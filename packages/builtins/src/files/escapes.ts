/** What each character stands for after a backslash, as in C. */
export const escapedCharacters: ReadonlyMap<string, string> = new Map(
  [..."abfnrtv\\"].map((letter, index) => [letter, "\x07\b\f\n\r\t\v\\"[index]!]),
);
