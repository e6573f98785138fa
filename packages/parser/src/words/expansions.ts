import type { Input } from "../input/input.ts";
import { Extract } from "../input/offset-map.ts";
import { isDigit, isNamePart, isNameStart } from "../names.ts";
import { isSyntaxError } from "../parse-error.ts";
import type { AnsiQuoted, ArithmeticText, ProcessSubstitution, Script, WordPart } from "../tree.ts";
import { decodeAnsiQuotes } from "./ansi-quotes.ts";
import { ARITHMETIC, BRACKETED_ARITHMETIC, type Context } from "./contexts.ts";
import { isSpecialParameter, readBracedParameter } from "./parameter.ts";
import { readArithmetic, readDoubleQuotes, withoutContinuations } from "./word.ts";

/** Reads what a `$` starts, which may be no more than itself. */
export function readDollar(input: Input, context: Context): WordPart {
  const opening = input.position++;
  const start = input.startAt(opening);
  const next = input.peek();
  if (next === "{" || next === "(" || next === "[") {
    input.source.descend(start);
    input.position++;
    const part = next === "{" ? readBracedParameter(input, context, opening) : readEnclosed(input, next, opening);
    input.source.ascend();
    return part;
  }
  if (isNameStart(next) || isDigit(next) || isSpecialParameter(next)) {
    const name = isNameStart(next) ? input.takeWhile(isNamePart) : input.text[input.position++]!;
    return { type: "Parameter", start, end: input.endAt(), name, braced: false, indirect: false };
  }
  if (context.doubleQuotes && !context.inHereDocument) {
    if (next === "'" && context.singleQuotes !== "text") return readAnsiQuotes(input, opening);
    if (next === '"') return readDoubleQuotes(input, context.doubleQuotes, opening);
  }
  return { type: "Literal", start, end: input.endAt(), value: "$" };
}

function readEnclosed(input: Input, bracket: "(" | "[", opening: number): WordPart {
  const start = input.startAt(opening);
  if (bracket === "[") {
    const expression = readArithmetic(input, BRACKETED_ARITHMETIC);
    input.close("]", opening);
    return { type: "ArithmeticExpansion", start, end: input.endAt(), expression };
  }
  const known = input.aliases ? undefined : input.ambiguous?.get(opening);
  if (known) {
    input.position = known.position;
    for (const comment of known.comments) input.source.comments?.push(comment);
    return known.part;
  }
  const isAmbiguous = input.peek() === "(";
  const expression = tryArithmetic(input, opening);
  if (expression) return { type: "ArithmeticExpansion", start, end: input.endAt(), expression };
  const pending = input.hereDocuments.length;
  const earlierComments = input.source.comments?.length;
  const script = readSubstitutedScript(input);
  const part: WordPart = { type: "CommandSubstitution", start, end: input.endAt(), backquoted: false, script };
  if (isAmbiguous && !input.aliases && input.hereDocuments.length === pending) {
    const comments = input.source.comments?.slice(earlierComments) ?? [];
    input.ambiguous ??= new Map();
    input.ambiguous.set(opening, { part, comments, position: input.position });
  }
  return part;
}

/** After one `(`, reads `( … ))`. Reads nothing unless the second parenthesis closes together with the first. */
export function tryArithmetic(input: Input, opening: number): ArithmeticText | undefined {
  if (input.peek() !== "(") return undefined;
  const offset = input.isFromAlias(opening) ? undefined : input.startAt(opening);
  if (offset !== undefined && input.source.notArithmetic?.has(offset)) return undefined;
  const rewind = input.checkpoint();
  input.position++;
  const expression = readArithmetic(input, ARITHMETIC);
  input.close(")", opening);
  if (input.accept(")")) return expression;
  if (input.text[opening] === "$" && input.peek() === "") throw input.unclosed(")", opening);
  rewind();
  if (offset !== undefined) input.source.noteNotArithmetic(offset);
  return undefined;
}

export function readProcessSubstitution(input: Input): ProcessSubstitution {
  const start = input.startAt(input.position);
  const operator = input.text[input.position++] === "<" ? "<" : ">";
  input.accept("(");
  input.source.descend(start);
  const script = readSubstitutedScript(input);
  input.source.ascend();
  return { type: "ProcessSubstitution", start, end: input.endAt(), operator, script };
}

/** A newline inside a substitution does not start the body of a here-document from outside it. */
function readSubstitutedScript(input: Input): Script {
  const start = input.startAt(input.position);
  const outer = input.hereDocuments;
  input.hereDocuments = [];
  const body = input.source.commands.substitution(input);
  for (const unfinished of input.hereDocuments) outer.push(unfinished);
  input.hereDocuments = outer;
  return { type: "Script", start, end: Math.max(start, input.endAt(input.position - 1)), body };
}

/** Bash parses the inside of backquotes only when it expands them, so an error there is not the script's. */
export function readBackquotes(input: Input, context: Context): WordPart {
  const opening = input.position;
  const inner = input.over(unescapeBackquotes(input, context.stops === '"' ? '$`\\"' : "$`\\"));
  const start = input.startAt(opening);
  const end = input.endAt();
  const written = input.text.slice(opening, input.position);
  const rewind = input.checkpoint();
  try {
    input.source.descend(start);
    const body = input.source.commands.script(inner);
    input.source.ascend();
    const text = withoutContinuations(written.slice(1, -1));
    const script: Script = { type: "Script", start: input.startAt(opening + 1), end: inner.endAt(), body };
    return { type: "CommandSubstitution", start, end, backquoted: true, text, script };
  } catch (error) {
    if (!isSyntaxError(error)) throw error;
    rewind();
    return { type: "BadSubstitution", start, end, form: "command", text: written, message: error.message };
  }
}

function unescapeBackquotes(input: Input, escapes: string): Extract {
  const { text, position: opening } = input;
  const extract = new Extract(text, opening + 1);
  let from = opening + 1;
  let index = from;
  for (; text[index] !== "`"; index++) {
    if (index >= text.length) throw input.unclosed("`", opening);
    if (text[index] !== "\\") continue;
    const next = text[++index] ?? "";
    if (next !== "\n" && !escapes.includes(next)) continue;
    input.source.countToken(input.startAt(opening));
    extract.append(from, index - 1);
    from = next === "\n" ? index + 1 : index;
  }
  extract.append(from, index);
  input.position = index + 1;
  return extract;
}

function readAnsiQuotes(input: Input, opening: number): AnsiQuoted {
  const { text } = input;
  const from = input.position + 1;
  let index = from;
  while (text[index] !== "'") {
    if (index >= text.length) throw input.unclosed("'", opening);
    if (text[index++] !== "\\") continue;
    input.source.countToken(input.startAt(opening));
    index++;
  }
  input.position = index + 1;
  const value = decodeAnsiQuotes(text.slice(from, index));
  return { type: "AnsiQuoted", start: input.startAt(opening), end: input.endAt(), value };
}
