const RESERVED_WORDS = [
  "if",
  "then",
  "elif",
  "else",
  "fi",
  "case",
  "esac",
  "for",
  "select",
  "while",
  "until",
  "do",
  "done",
  "in",
  "function",
  "time",
  "coproc",
  "{",
  "}",
  "!",
  "[[",
  "]]",
] as const;

export type ReservedWord = (typeof RESERVED_WORDS)[number];

const reservedWords: ReadonlySet<string> = new Set(RESERVED_WORDS);

/** Whether the text is one of bash's keywords, such as `if` or `[[`. */
export function isReservedWord(text: string): boolean {
  return reservedWords.has(text);
}

/** Whether the text can name a variable. */
export function isName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text);
}

export function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}

export function isNameStart(character: string): boolean {
  return (character >= "a" && character <= "z") || (character >= "A" && character <= "Z") || character === "_";
}

export function isNamePart(character: string): boolean {
  return isNameStart(character) || isDigit(character);
}
