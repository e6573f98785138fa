import { guarded, openInput } from "./grammar/commands.ts";
import type { Input } from "./input/input.ts";
import { isName, isNamePart } from "./names.ts";
import { isSyntaxError } from "./parse-error.ts";
import { readArrayLiteral } from "./scanner/assignment.ts";
import { skipBlanks } from "./scanner/blanks.ts";
import type { ArrayLiteral, Word } from "./tree.ts";
import { SUBSCRIPT, WHOLE_TEXT } from "./words/contexts.ts";
import { asSubscript } from "./words/parameter.ts";
import { readQuotedText, readWord } from "./words/word.ts";

/** A variable, or an element of one. */
export interface Reference {
  readonly name: string;
  readonly subscript?: Word | "@" | "*";
}

/** Parses text as one unquoted word, in which blanks and operators are ordinary. Throws a `ParseError`. */
export function parseWord(text: string): Word {
  return guarded(openInput(text, {}), (input) => readWord(input, WHOLE_TEXT));
}

/** Parses text as the body of a here-document. Bad syntax makes the whole a `BadSubstitution`. */
export function parseQuotedText(text: string): Word {
  return guarded(openInput(text, {}), readQuotedText);
}

/** Parses `(a b [key]=value)`. Throws a `ParseError`. */
export function parseArrayLiteral(text: string): ArrayLiteral {
  return guarded(openInput(text, {}), (input) => {
    if (skipBlanks(input) !== "(") throw unexpectedRest(input);
    const array = readArrayLiteral(input);
    if (skipBlanks(input) !== "") throw unexpectedRest(input);
    return array;
  });
}

/** Parses `name` or `name[subscript]`; gives nothing for any other text. */
export function parseReference(text: string): Reference | undefined {
  if (isName(text)) return { name: text };
  if (!text.endsWith("]")) return undefined;
  try {
    return guarded(openInput(text, {}), readElementReference);
  } catch (error) {
    if (isSyntaxError(error)) return undefined;
    throw error;
  }
}

function readElementReference(input: Input): Reference | undefined {
  const name = input.takeWhile(isNamePart);
  if (!isName(name) || !input.accept("[")) return undefined;
  const subscript = readWord(input, SUBSCRIPT);
  if (subscript.text === "" || !input.accept("]") || input.peek() !== "") return undefined;
  return { name, subscript: asSubscript(subscript) };
}

function unexpectedRest(input: Input): Error {
  const [token = ""] = input.text.slice(input.position).split(/\s/, 1);
  return input.unexpected(token || "newline", input.position);
}
