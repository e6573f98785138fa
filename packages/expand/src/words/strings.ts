import { isTask, normalizeText, type Task } from "@x/kernel";
import { ParseError, parseWord, type Word, type WordPart } from "@x/parser";
import { type ExpandContext, ExpansionError, type Scalar } from "../context.ts";
import { chain, type Expansion } from "../expansion.ts";
import { concatenate } from "../text/characters.ts";
import { compilePieces, constantText, settings } from "./pieces.ts";
import { type Escape, type Piece, type Result, render } from "./results.ts";

/** Expands a word without splitting or globbing it, as for `case`, `[[ … ]]` and here-strings. */
export function compileString(word: Word): Expansion<string> {
  return joinPieces(compilePieces(word.parts, settings.word));
}

/** `compileString` for the keys and listed values of an associative array, where a tilde is only a tilde. */
export function compileEntryText(word: Pick<Word, "parts">): Expansion<string> {
  return joinPieces(compilePieces(word.parts, { quoting: "literal", tildes: "none" }));
}

/** Expands text as if it stood in double quotes, as for here-documents and prompts. */
export function compileQuoted(word: Word): Expansion<string> {
  return joinPieces(compilePieces(word.parts.map(joinedBySpaces), settings.quoted));
}

/** In a here-document `$*` takes no notice of `IFS`. */
function joinedBySpaces(part: WordPart): WordPart {
  return part.type === "Parameter" && part.name === "*" ? { ...part, name: "@" } : part;
}

/** Expands the right side of an assignment. */
export function compileAssignmentValue(word: Word): Expansion<Scalar> {
  return compileScalar(word.parts, "value");
}

/** The value of a word that no expansion can change. */
export function literalValue(word: Word): string | undefined {
  return inertText(word) ?? constantValue(word);
}

/** Whether unquoted text is safe from every expansion. */
export function isInert(text: string): boolean {
  return /^[^~*?[({]+$/.test(text);
}

/**
 * The value of a word that is one piece of such text, or of quoted text, as most words are. Compiling them as pieces
 * makes a whole run of `echo hello` take 22% longer.
 */
export function inertText({ parts }: Word): string | undefined {
  const only = parts.length === 1 ? parts[0] : undefined;
  return (only?.type === "Literal" && isInert(only.value)) || only?.type === "SingleQuoted" ? only.value : undefined;
}

function constantValue(word: Word): string | undefined {
  const couldChange = (part: WordPart) => part.type === "Literal" && /[*?(]|\[.|\{.|[=:]~/s.test(part.value);
  if (word.parts.some(couldChange)) return undefined;
  const opensLate = (part: WordPart) => part.type === "Literal" && /[[{]$/.test(part.value);
  if (word.parts.slice(0, -1).some(opensLate)) return undefined;
  return constantText(compilePieces(word.parts, settings.word));
}

/** Like a string, except that a lone number stays a number. */
export function compileScalar(parts: readonly WordPart[], setting: keyof typeof settings): Expansion<Scalar> {
  const pieces = compilePieces(parts, settings[setting]);
  if (pieces.length !== 1 || pieces[0]!.constant !== undefined) return joinPieces(pieces);
  return chain(pieces[0]!.expand, (result, context) =>
    typeof result === "object" ? render(result, "quoted", undefined, context) : result,
  );
}

/** Compiles a word that turns up at run time, such as a subscript inside a variable's value. */
export function compileWordText(text: string): Expansion<string> {
  try {
    return compileEntryText(parseWord(text));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return () => {
      throw new ExpansionError(`${text}: bad substitution`);
    };
  }
}

export function joinPieces(pieces: readonly Piece[], protect?: Escape): Expansion<string> {
  if (pieces.every((piece) => piece.constant !== undefined)) {
    const text = protectConstants(pieces, protect);
    return () => text;
  }
  return (context) => {
    let text = "";
    for (let index = 0; index < pieces.length; index++) {
      const piece = pieces[index]!;
      const result = piece.expand(context);
      if (isTask(result)) return joinRest(text, result, pieces.slice(index), protect, context);
      const next = typeof result === "string" && !protect ? result : render(result, piece.quoting, protect, context);
      text = index === 0 ? next : concatenate(text, next, context);
    }
    return text;
  };
}

export function protectConstants(pieces: readonly Piece[], protect: Escape | undefined): string {
  const texts = pieces.map(({ constant = "", quoting }) =>
    protect && quoting === "quoted" ? protect(constant) : constant,
  );
  return normalizeText(texts.join(""));
}

function* joinRest(
  start: string,
  pending: Task<Result>,
  pieces: readonly Piece[],
  protect: Escape | undefined,
  context: ExpandContext,
): Task<string> {
  let text = start;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index]!;
    const result = index === 0 ? pending : piece.expand(context);
    text = concatenate(text, render(isTask(result) ? yield* result : result, piece.quoting, protect, context), context);
  }
  return text;
}
