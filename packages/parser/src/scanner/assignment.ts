import type { Input } from "../input/input.ts";
import { isNamePart, isNameStart } from "../names.ts";
import type { ArrayElement, ArrayLiteral, Assignment, Word, WordPart } from "../tree.ts";
import { ARGUMENT_SUBSCRIPT, COMMAND_WORD, METACHARACTERS, SUBSCRIPT } from "../words/contexts.ts";
import { addPart, addText, readParts, readWord, wordFrom } from "../words/word.ts";
import { skipBlanks } from "./blanks.ts";
import { readHereDocuments } from "./here-document.ts";
import { readOperator } from "./operators.ts";

/**
 * Where a word that may be an assignment stands. Only before a command can a subscript hold blanks; the arguments of
 * `eval`, `let` and `alias` may hold array literals, but stay words.
 */
export type AssignmentPlace = "prefix" | "declaration" | "evaluation";

/** What stands between a name and a value. */
type Target = Pick<ArrayElement, "subscript" | "append">;

export function readAssignmentOrWord(input: Input, place: AssignmentPlace): Assignment | Word {
  const start = input.position;
  if (!isNameStart(input.peek())) return readWord(input, COMMAND_WORD);
  const name = input.takeWhile(isNamePart);
  const parts: WordPart[] = [];
  addText(parts, input, start, name);
  const target = readTarget(input, parts, place === "prefix");
  if (!target) return wordFrom(input, start, readParts(input, COMMAND_WORD, parts));
  const value = readValue(input, place === "evaluation");
  if (value.type === "Word" && place === "evaluation") {
    for (const part of value.parts) addPart(parts, part);
    return wordFrom(input, start, parts);
  }
  return { type: "Assignment", start: input.startAt(start), end: input.endAt(), name, ...target, value };
}

/** Reads `[subscript]+=` or as much of it as is there, and adds it to `parts` in case the word is no assignment. */
function readTarget(input: Input, parts: WordPart[], allowsBlanks: boolean): Target | undefined {
  const opening = input.position;
  let subscript: Word | undefined;
  if (take(input, "[", parts)) {
    subscript = readWord(input, allowsBlanks ? SUBSCRIPT : ARGUMENT_SUBSCRIPT);
    for (const part of subscript.parts) addPart(parts, part);
    if (!take(input, "]", parts)) {
      if (allowsBlanks) throw input.unclosed("]", opening);
      return undefined;
    }
  }
  const append = take(input, "+", parts);
  if (!take(input, "=", parts)) return undefined;
  return subscript ? { subscript, append } : { append };
}

function take(input: Input, character: string, parts: WordPart[]): boolean {
  if (!input.accept(character)) return false;
  addText(parts, input, input.position - 1);
  return true;
}

function readValue(input: Input, asWord: boolean): Word | ArrayLiteral {
  if (input.peek() !== "(") return readWord(input, COMMAND_WORD);
  const start = input.position;
  const parts: WordPart[] = [];
  const array = readArrayLiteral(input, parts);
  // With more text after its parenthesis, an array literal is only a string.
  if (!asWord && METACHARACTERS.includes(input.peek())) return array;
  return wordFrom(input, start, readParts(input, COMMAND_WORD, parts));
}

/** Reads `( … )`, and adds to `parts` what it would be as a word. */
export function readArrayLiteral(input: Input, parts: WordPart[] = []): ArrayLiteral {
  const opening = input.position;
  const elements: ArrayElement[] = [];
  take(input, "(", parts);
  for (;;) {
    if (skipBlanks(input) === "") throw input.unclosed(")", opening);
    if (take(input, ")", parts)) break;
    const start = input.position;
    input.source.countToken(input.startAt(start));
    const operator = readOperator(input);
    if (operator === "\n") {
      readHereDocuments(input, false);
      continue;
    }
    if (operator) throw input.unexpected(operator, input.startAt(start), true);
    if (elements.length > 0) addText(parts, input, start, " ");
    elements.push(readElement(input, parts));
  }
  return { type: "ArrayLiteral", start: input.startAt(opening), end: input.endAt(), elements };
}

function readElement(input: Input, literalParts: WordPart[]): ArrayElement {
  const start = input.position;
  const parts: WordPart[] = [];
  const target = input.peek() === "[" ? readTarget(input, parts, true) : undefined;
  const value = target ? readWord(input, COMMAND_WORD) : wordFrom(input, start, readParts(input, COMMAND_WORD, parts));
  for (const part of target ? [...parts, ...value.parts] : parts) addPart(literalParts, part);
  return { type: "ArrayElement", start: input.startAt(start), end: input.endAt(), append: false, ...target, value };
}
