import { expandEscapes, parseReplacement } from "./escapes.ts";
import type { Action, Substitution, Syntax } from "./program.ts";
import { readRegex } from "./regexes.ts";
import type { Scanner } from "./scanner.ts";

export function readEndOfCommand(scanner: Scanner): void {
  if (!eatEndOfCommand(scanner.skipBlanks())) {
    scanner.next();
    scanner.fail("extra characters after command");
  }
}

function eatEndOfCommand(scanner: Scanner): boolean {
  return "}#".includes(scanner.peek()) || scanner.eat(";") || scanner.eat("\n");
}

export function readLabel(scanner: Scanner): string {
  return scanner.skipBlanks().take(/[^ \t\n;}#]*/y);
}

export function forbidInSandbox(scanner: Scanner, { sandbox }: Syntax): void {
  if (sandbox) scanner.fail("e/r/w commands disabled in sandbox mode");
}

/** A name runs to the end of the line, over any `;` or `}`. */
export function readFileName(scanner: Scanner, syntax: Syntax): string {
  forbidInSandbox(scanner, syntax);
  const name = scanner.skipBlanks().take(/[^\n]*/y);
  scanner.next();
  return name || scanner.fail("missing filename in r/R/w/W commands");
}

/** Reads what follows an `s`. */
export function readSubstitution(scanner: Scanner, syntax: Syntax): Substitution {
  const unterminated = "unterminated `s' command";
  const delimiter = scanner.next();
  const source = scanner.delimited(delimiter, "regex", unterminated);
  const text = scanner.delimited(delimiter, "replacement", unterminated);
  const replacement = parseReplacement(expandEscapes(text, "replacement", scanner, syntax), syntax);
  const { letters, occurrence = 1, file } = readFlags(scanner, syntax);
  const regex = readRegex(source, letters.replace(/[^im]/gi, ""), scanner, syntax);
  const highest = replacement.reduce<number>(
    (most, part) => (typeof part === "number" ? Math.max(most, part) : most),
    0,
  );
  if (regex && highest > regex.groupCount && !syntax.posix) {
    scanner.fail(`invalid reference \\${highest} on \`s' command's RHS`);
  }
  if (letters.includes("e")) forbidInSandbox(scanner, syntax);
  const effects = [...letters.replace(/[^pe]/g, "").replace(/e+/, "e")] as ("p" | "e")[];
  return { name: "s", regex, replacement, global: letters.includes("g"), occurrence, effects, file };
}

function readFlags(scanner: Scanner, syntax: Syntax): { letters: string; occurrence?: number; file?: string } {
  let letters = "";
  let occurrence: number | undefined;
  while (!eatEndOfCommand(scanner.skipBlanks()) && !scanner.take(/\r\n/y)) {
    const letter = scanner.next();
    if (letter === "w") return { letters, occurrence, file: readFileName(scanner, syntax) };
    if (/\d/.test(letter)) {
      if (occurrence !== undefined) scanner.fail("multiple number options to `s' command");
      occurrence = Number(letter + scanner.take(/\d*/y));
      if (occurrence === 0) scanner.fail("number option to `s' command may not be zero");
      continue;
    }
    if (!(syntax.posix ? "gp" : "gpeiImM").includes(letter)) scanner.fail("unknown option to `s'");
    if ("gp".includes(letter) && letters.includes(letter))
      scanner.fail(`multiple \`${letter}' options to \`s' command`);
    if (!letters.includes(letter)) letters += letter;
  }
  return { letters, occurrence };
}

/** Reads what follows a `y`. */
export function readTransliteration(scanner: Scanner, syntax: Syntax): Action {
  const delimiter = scanner.next();
  const readCharacters = (): string[] => {
    const text = scanner.delimited(delimiter, "replacement", "unterminated `y' command");
    return [...expandEscapes(text, "text", scanner, syntax)];
  };
  const from = readCharacters();
  const to = readCharacters();
  if (from.length !== to.length) scanner.fail("strings for `y' command are different lengths");
  readEndOfCommand(scanner);
  const pairs = from.map((character, index) => [character, to[index]!] as const);
  // Of a character given twice, the first counts, except in the C locale.
  return { name: "y", mapping: new Map(syntax.bytewise ? pairs : pairs.reverse()) };
}
