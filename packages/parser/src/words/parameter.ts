import type { Input } from "../input/input.ts";
import { isDigit, isNamePart, isNameStart } from "../names.ts";
import type { BadSubstitution, Parameter, ParameterOperation, Word, WordPart } from "../tree.ts";
import {
  type Context,
  HERE_DOCUMENT_OPERAND,
  OPERAND,
  PARAMETER_SUBSCRIPT,
  POSIX_QUOTED_OPERAND,
  QUOTED_OPERAND,
  SEARCH_PATTERN,
  SLICE_LENGTH,
  SLICE_OFFSET,
} from "./contexts.ts";
import { addText, plainText, readArithmetic, readParts, readWord, withoutContinuations, wordFrom } from "./word.ts";

type Inside = Pick<Parameter, "name" | "indirect" | "subscript" | "operation">;

export function isSpecialParameter(character: string): boolean {
  return character !== "" && "@*#?-$!".includes(character);
}

/** Reads what follows `${`. */
export function readBracedParameter(input: Input, context: Context, opening: number): Parameter | BadSubstitution {
  const start = input.startAt(opening);
  const inside = readInside(input, context);
  if (inside && input.accept("}")) return { type: "Parameter", start, end: input.endAt(), braced: true, ...inside };
  readParts(input, OPERAND);
  input.close("}", opening);
  const text = input.text.slice(opening, input.position);
  const message = `${withoutContinuations(text)}: bad substitution`;
  return { type: "BadSubstitution", start, end: input.endAt(), form: "parameter", text, message };
}

/** `[@]` and `[*]` stand for all the elements. */
export function asSubscript(word: Word): Word | "@" | "*" {
  const text = plainText(word);
  return text === "@" || text === "*" ? text : word;
}

function readInside(input: Input, context: Context): Inside | undefined {
  const prefix = readPrefix(input);
  const reference = readReference(input);
  if (!reference) return undefined;
  if (prefix === "#") return { ...reference, operation: { kind: "Length" } };
  const listing = prefix === "!" ? readListing(input, reference) : undefined;
  if (listing) return { ...reference, operation: listing };
  const indirect = prefix === "!";
  if (input.peek() === "}") return indirect ? { ...reference, indirect } : reference;
  // With nothing after it, an operator on `$#` is taken for a name whose length is wanted.
  if (reference.name === "#" && !indirect && input.peekSecond() === "}") return undefined;
  const operation = readOperation(input, context);
  return operation && { ...reference, indirect, operation };
}

/** Reads a `#` or `!` that is not itself the parameter. */
function readPrefix(input: Input): "#" | "!" | undefined {
  const prefix = input.peek();
  if (prefix !== "#" && prefix !== "!") return undefined;
  const position = input.position++;
  const next = input.peek();
  if (isNamePart(next)) return prefix;
  if (prefix === "#" && isSpecialParameter(next) && input.peekSecond() === "}") return prefix;
  if (prefix === "!" && next !== "" && (input.source.posix ? "@*" : "@*#?").includes(next)) return prefix;
  input.position = position;
  return undefined;
}

function readReference(input: Input): Inside | undefined {
  const first = input.peek();
  if (isDigit(first)) return { name: input.takeWhile(isDigit), indirect: false };
  if (isSpecialParameter(first)) {
    // In `${${name}}` the second `$` opens an expansion of its own.
    if (first === "$" && /[{(']/.test(input.peekSecond())) return undefined;
    input.position++;
    return { name: first, indirect: false };
  }
  if (!isNameStart(first)) return undefined;
  const name = input.takeWhile(isNamePart);
  if (!input.accept("[")) return { name, indirect: false };
  const subscript = readWord(input, PARAMETER_SUBSCRIPT);
  if (!input.accept("]") || subscript.parts.length === 0) return undefined;
  return { name, indirect: false, subscript: asSubscript(subscript) };
}

/** `${!name[@]}` and `${!prefix*}` */
function readListing(input: Input, { name, subscript }: Inside): ParameterOperation | undefined {
  const next = input.peek();
  if (subscript !== undefined) return typeof subscript === "string" && next === "}" ? { kind: "Keys" } : undefined;
  if ((next !== "@" && next !== "*") || input.peekSecond() !== "}" || !isNameStart(name.charAt(0))) return undefined;
  input.position++;
  return { kind: "Names", form: next };
}

function readOperation(input: Input, context: Context): ParameterOperation | undefined {
  const colon = input.accept(":");
  const operator = input.peek();
  if (operator === "-" || operator === "=" || operator === "?" || operator === "+") {
    input.position++;
    return { kind: "Default", operator, colon, word: readWord(input, operandContext(input, context)) };
  }
  if (colon) return operator === "}" ? undefined : readSlice(input);
  switch (operator) {
    case "#":
    case "%":
      return { kind: "Remove", operator: readOnceOrTwice(input, operator), pattern: readWord(input, OPERAND) };
    case "^":
    case ",":
    case "~":
      return { kind: "ChangeCase", operator: readOnceOrTwice(input, operator), pattern: readWord(input, OPERAND) };
    case "/":
      return readReplacement(input);
    case "@": {
      input.position++;
      const word = readWord(input, OPERAND);
      return { kind: "Transform", operator: plainText(word) ?? word.text };
    }
    default:
      return undefined;
  }
}

function operandContext(input: Input, outer: Context): Context {
  if (outer.escapes === undefined) return OPERAND;
  if (input.source.posix) return POSIX_QUOTED_OPERAND;
  return outer.inHereDocument ? HERE_DOCUMENT_OPERAND : QUOTED_OPERAND;
}

function readOnceOrTwice<Sign extends string>(input: Input, sign: Sign): Sign | Doubled<Sign> {
  input.position++;
  return input.accept(sign) ? ((sign + sign) as Doubled<Sign>) : sign;
}

type Doubled<Sign extends string> = Sign extends unknown ? `${Sign}${Sign}` : never;

function readSlice(input: Input): ParameterOperation {
  const offset = readArithmetic(input, SLICE_OFFSET);
  if (!input.accept(":")) return { kind: "Slice", offset };
  return { kind: "Slice", offset, length: readArithmetic(input, SLICE_LENGTH) };
}

function readReplacement(input: Input): ParameterOperation {
  input.position++;
  const suffix = (["/", "#", "%"] as const).find((sign) => input.accept(sign)) ?? "";
  const operator = `/${suffix}` as const;
  const start = input.position;
  const parts: WordPart[] = [];
  // The pattern of `//` cannot be empty, so a third slash is its first character.
  if (operator === "//" && input.accept("/")) addText(parts, input, start, "/");
  const pattern = wordFrom(input, start, readParts(input, SEARCH_PATTERN, parts));
  if (!input.accept("/")) return { kind: "Replace", operator, pattern };
  return { kind: "Replace", operator, pattern, replacement: readWord(input, OPERAND) };
}
