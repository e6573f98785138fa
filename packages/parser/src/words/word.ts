import type { Input } from "../input/input.ts";
import { isSyntaxError } from "../parse-error.ts";
import type { ArithmeticText, DoubleQuoted, SingleQuoted, Word, WordPart } from "../tree.ts";
import { ARITHMETIC, type Context, HERE_DOCUMENT } from "./contexts.ts";
import { readBackquotes, readDollar, readProcessSubstitution } from "./expansions.ts";

/** Reads up to the character that ends a word in the context, or to the end of the input. */
export function readWord(input: Input, context: Context): Word {
  const start = input.position;
  return wordFrom(input, start, readParts(input, context));
}

export function readArithmetic(input: Input, context: Context): ArithmeticText {
  const { start, end, text, parts } = readWord(input, context);
  return { type: "ArithmeticText", start, end, text, parts };
}

/** Reads the whole input as the body of a here-document, in which bash finds errors only when it expands it. */
export function readQuotedText(input: Input): Word {
  const rewind = input.checkpoint();
  try {
    return readWord(input, HERE_DOCUMENT);
  } catch (error) {
    if (!isSyntaxError(error)) throw error;
    rewind();
    input.position = input.text.length;
    const word = wordFrom(input, 0, []);
    const { start, end, text } = word;
    return {
      ...word,
      parts: [{ type: "BadSubstitution", start, end, form: "parameter", text, message: error.message }],
    };
  }
}

/** The word that has just been read. */
export function wordFrom(input: Input, start: number, parts: readonly WordPart[]): Word {
  const text = input.text.slice(start, input.position);
  const end = input.endAt();
  return { type: "Word", start: text === "" ? end : input.startAt(start), end, text, parts };
}

/** The word's text if it has no quotes and no expansions. */
export function plainText(word: Word): string | undefined {
  const part = word.parts.length === 1 ? word.parts[0] : undefined;
  return part?.type === "Literal" ? part.value : undefined;
}

export function withoutContinuations(text: string): string {
  return text.replace(/\\./gs, (pair) => (pair === "\\\n" ? "" : pair));
}

/** Adds a part, keeping each run of plain text in one literal. */
export function addPart(parts: WordPart[], part: WordPart): void {
  const last = parts.length > 0 ? parts[parts.length - 1] : undefined;
  if (part.type !== "Literal" || last?.type !== "Literal") parts.push(part);
  else parts[parts.length - 1] = { type: "Literal", start: last.start, end: part.end, value: last.value + part.value };
}

/** Adds the text that has just been read. */
export function addText(parts: WordPart[], input: Input, start: number, value?: string): void {
  const text = value ?? input.text.slice(start, input.position);
  addPart(parts, { type: "Literal", start: input.startAt(start), end: input.endAt(), value: text });
}

/** What is open at a point in a word. */
interface Openings {
  /** The position of each. */
  pairs: number[] | undefined;
  groups: number;
  groupStart: number;
  singleQuote: number;
}

export function readParts(input: Input, context: Context, parts: WordPart[] = []): WordPart[] {
  const open: Openings = { pairs: undefined, groups: 0, groupStart: -1, singleQuote: -1 };
  for (;;) {
    readPlainText(input, context, parts);
    const character = input.peek();
    if (character === "") break;
    const part =
      open.singleQuote >= 0 && isInert(input, character) ? undefined : readSpecial(input, context, character);
    if (part) {
      input.source.countToken(part.start);
      addPart(parts, part);
      continue;
    }
    if (endsWord(input, context, character, parts, open)) break;
    input.position++;
    // Bash drops the double quotes in "${name-'"a"'}".
    if (character !== '"' || open.singleQuote < 0) addText(parts, input, input.position - 1);
  }
  if (open.singleQuote >= 0) throw input.unclosed("'", open.singleQuote);
  if (open.groups > 0) throw input.unclosed(")", open.groupStart);
  return parts;
}

function readPlainText(input: Input, { special }: Context, parts: WordPart[]): void {
  const { text, position: start } = input;
  let end = start;
  while (end < text.length) {
    const code = text.charCodeAt(end);
    if (code < 128 && special[code] === 1) break;
    end++;
  }
  input.position = end;
  if (end > start) addText(parts, input, start);
}

/** Whether the character, between paired single quotes, must not start anything that could pass the closing one. */
function isInert(input: Input, character: string): boolean {
  return character === '"' || input.text[input.position + 1] === "'";
}

/** Reads the quoting or expansion that the character starts, if it starts one here. */
function readSpecial(input: Input, context: Context, character: string): WordPart | undefined {
  switch (character) {
    case "\\":
      return readBackslash(input, context);
    case "$":
      return readDollar(input, context);
    case "`":
      return readBackquotes(input, context);
    case "'":
      return context.singleQuotes === "quote" ? readSingleQuotes(input) : undefined;
    case '"':
      return context.doubleQuotes && readDoubleQuotes(input, context.doubleQuotes, input.position);
    case "<":
    case ">":
      return context.escapes === undefined && input.peekSecond() === "(" ? readProcessSubstitution(input) : undefined;
    default:
      return undefined;
  }
}

/** Notes what the character opens or closes, and tells whether it is past the word. */
function endsWord(input: Input, context: Context, character: string, parts: WordPart[], open: Openings): boolean {
  if (character === "'" && context.singleQuotes === "pair") {
    open.singleQuote = open.singleQuote < 0 ? input.position : -1;
  } else if (open.singleQuote >= 0) {
    return false;
  } else if (character === "(" && (open.groups > 0 || opensGroup(input, context, parts))) {
    if (open.groups++ === 0) open.groupStart = input.position;
  } else if (open.groups > 0) {
    if (character === ")") open.groups--;
  } else if (character === context.nests.charAt(0)) {
    open.pairs ??= [];
    open.pairs.push(input.position);
  } else if (open.pairs?.length && character === context.nests.charAt(1)) {
    const opening = open.pairs.pop()!;
    if (context === ARITHMETIC) noteSeparateParentheses(input, opening);
  } else {
    return context.stops.includes(character);
  }
  return false;
}

/** If the text proves to be commands, a `((` whose second half closes here, alone, need not be tried as arithmetic. */
function noteSeparateParentheses(input: Input, second: number): void {
  if (input.text[second - 1] !== "(" || input.peekSecond() === ")") return;
  if (input.isFromAlias(second - 1) || input.isFromAlias(input.position)) return;
  input.source.noteNotArithmetic(input.startAt(second - 1));
}

function opensGroup(input: Input, { groups }: Context, parts: WordPart[]): boolean {
  if (groups === "all") return true;
  if (groups === "none" || (groups === "extglob" && !input.source.extglob)) return false;
  const last = parts.at(-1);
  if (last?.type === "Literal") return "?*+@!".includes(last.value.slice(-1));
  return last?.type === "Parameter" && !last.braced && "?*@!".includes(last.name);
}

function readBackslash(input: Input, { escapes }: Context): WordPart {
  const position = input.position;
  const code = input.text.codePointAt(position + 1);
  const value = code === undefined ? "" : String.fromCodePoint(code);
  input.position += 1 + value.length;
  const start = input.startAt(position);
  const quotes = value !== "" && (!escapes || escapes.includes(value));
  return { type: quotes ? "Escaped" : "Literal", start, end: input.endAt(), value: quotes ? value : `\\${value}` };
}

function readSingleQuotes(input: Input): SingleQuoted {
  const opening = input.position;
  const closing = input.text.indexOf("'", opening + 1);
  if (closing < 0) throw input.unclosed("'", opening);
  input.position = closing + 1;
  const value = input.text.slice(opening + 1, closing);
  return { type: "SingleQuoted", start: input.startAt(opening), end: input.endAt(), value };
}

export function readDoubleQuotes(input: Input, context: Context, start: number): DoubleQuoted {
  input.position++;
  const parts = readParts(input, context);
  input.close('"', start);
  return { type: "DoubleQuoted", start: input.startAt(start), end: input.endAt(), parts };
}
