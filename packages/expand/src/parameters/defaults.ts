import { andThen } from "@x/kernel";
import type { Parameter, ParameterOperation, Word } from "@x/parser";
import { type ExpandContext, ExpansionError } from "../context.ts";
import { chain, type Expansion, expandAll } from "../expansion.ts";
import { compilePieces, type Setting } from "../words/pieces.ts";
import { List, Nested, type Piece, type Result } from "../words/results.ts";
import { separatorOf } from "../words/splitting.ts";
import { joinPieces } from "../words/strings.ts";
import { compileLookup, compileSubscript, elementOf, isAssociative, isVariableName, type Value } from "./lookup.ts";

type Default = Extract<ParameterOperation, { kind: "Default" }>;

/** `${name-word}`, `${name=word}`, `${name?word}` and `${name+word}`, with or without a colon. */
export function compileDefault(
  node: Parameter,
  operation: Default,
  setting: Setting,
  label: string,
): Expansion<Result> {
  const { operator, colon } = operation;
  const quoted = setting.quoting === "quoted";
  const operand = compileOperand(node, operation, setting, label);
  return chain(compileLookup(node), (value, context) => {
    // Through an indirection, an array with elements is never null.
    const missing = isMissing(
      value,
      colon && !(value instanceof List && label[0] === "!" && node.subscript !== undefined),
      quoted,
      context,
    );
    return missing === (operator === "+") ? (value ?? "") : operand(context);
  });
}

function isMissing(value: Value, colon: boolean, quoted: boolean, context: ExpandContext): boolean {
  if (!(value instanceof List)) return value === undefined || (colon && value === "");
  const { values, form } = value;
  if (values.length === 0) return true;
  const joinedTightly = values.length === 1 || (quoted && form === "*" && separatorOf(context) === "");
  return colon && joinedTightly && values.every((one) => one === "");
}

function compileOperand(node: Parameter, { operator, colon, word }: Default, setting: Setting, label: string) {
  const pieces = operandPieces(word, setting, operator);
  if (operator === "=") return compileAssignment(node, joinPieces(pieces), label);
  if (operator === "?") {
    const standard = colon ? "parameter null or not set" : "parameter not set";
    return chain(joinPieces(pieces), (message): Result => {
      throw new ExpansionError(`${label}: ${word.parts.length > 0 ? message : standard}`, "shell");
    });
  }
  const [only] = pieces;
  if (!only) return () => "";
  if (
    pieces.length === 1 &&
    only.constant !== undefined &&
    (only.quoting === "quoted") === (setting.quoting === "quoted")
  ) {
    return only.expand;
  }
  const expansions = pieces.map((piece) => piece.expand);
  return chain(
    (context) => expandAll(expansions, context),
    (results): Result => new Nested(pieces, results),
  );
}

function operandPieces(word: Word, { quoting, tildes }: Setting, operator: Default["operator"]): Piece[] {
  if (quoting === "quoted") return compilePieces(word.parts, { quoting, tildes: operator === "?" ? "start" : "none" });
  return compilePieces(word.parts, { quoting: "expanded", tildes: tildes === "value" ? "value" : "start" });
}

/** The result is what the variable holds afterwards, which its attributes may have changed. */
function compileAssignment({ name, subscript }: Parameter, text: Expansion<string>, label: string): Expansion<Result> {
  const key = typeof subscript === "object" ? compileSubscript(subscript) : undefined;
  return chain(text, (value, context) => {
    if (name === "") throw new ExpansionError(`${label.slice(1)}: invalid indirect expansion`);
    if (!isVariableName(name)) throw new ExpansionError(`$${name}: cannot assign in this way`);
    if (subscript === undefined) {
      context.set(name, value);
      return elementOf(context.get(name), undefined) ?? value;
    }
    if (!key && !isAssociative(name, context)) throw new ExpansionError(`${name}[${subscript}]: bad array subscript`);
    return andThen(key ? key(context, name) : `${subscript}`, (found) => {
      context.setElement(name, found, value);
      return elementOf(context.get(name), found) ?? value;
    });
  });
}
