import { normalizeText } from "@x/kernel";
import type { WordPart } from "@x/parser";
import { compileArithmetic } from "../arithmetic/arithmetic.ts";
import { toScalar } from "../arithmetic/integers.ts";
import { ExpansionError } from "../context.ts";
import { chain, type Expansion } from "../expansion.ts";
import { compileParameter } from "../parameters/parameter.ts";
import type { Piece, Quoting, Result } from "./results.ts";
import { findTildes, type Tildes } from "./tildes.ts";

/** Where parts stand: how their plain text is quoted, and where a tilde counts. */
export interface Setting {
  readonly quoting: Quoting;
  readonly tildes: Tildes;
}

export const settings = {
  word: { quoting: "literal", tildes: "start" },
  value: { quoting: "literal", tildes: "value" },
  assignment: { quoting: "literal", tildes: "assignment" },
  quoted: { quoting: "quoted", tildes: "none" },
} as const satisfies Record<string, Setting>;

export function compilePieces(parts: readonly WordPart[], setting: Setting): Piece[] {
  const pieces: Piece[] = [];
  for (const [index, part] of parts.entries()) {
    switch (part.type) {
      case "Literal":
        addLiteral(pieces, part.value, setting, index === 0, index === parts.length - 1);
        break;
      case "Escaped":
      case "SingleQuoted":
      case "AnsiQuoted":
        addConstant(pieces, part.value, "quoted");
        break;
      case "DoubleQuoted":
        addDoubleQuoted(pieces, compilePieces(part.parts, settings.quoted));
        break;
      case "ProcessSubstitution":
        pieces.push(dynamicPiece((context) => context.substituteProcess(part), "quoted"));
        break;
      default:
        pieces.push(dynamicPiece(compileDollar(part, setting), setting.quoting === "quoted" ? "quoted" : "expanded"));
    }
  }
  return pieces;
}

type Dollar = Extract<
  WordPart,
  { type: "Parameter" | "CommandSubstitution" | "ArithmeticExpansion" | "BadSubstitution" }
>;

function compileDollar(part: Dollar, setting: Setting): Expansion<Result> {
  switch (part.type) {
    case "Parameter":
      return compileParameter(part, setting);
    case "CommandSubstitution":
      return (context) => context.substituteCommand(part);
    case "ArithmeticExpansion":
      return chain(compileArithmetic(part.expression), toScalar);
    case "BadSubstitution":
      return (context) => {
        if (part.form === "parameter") throw new ExpansionError(part.message);
        context.warn(part.message);
        return "";
      };
  }
}

function dynamicPiece(expand: Expansion<Result>, quoting: Quoting): Piece {
  return { quoting, expand, constant: undefined, continues: false };
}

function addConstant(pieces: Piece[], text: string, quoting: Quoting): void {
  const joins = pieces.at(-1)?.quoting === quoting && pieces.at(-1)?.constant !== undefined;
  const constant = joins ? pieces.pop()!.constant + text : text;
  pieces.push({ quoting, expand: () => constant, constant, continues: false });
}

function addDoubleQuoted(pieces: Piece[], inner: readonly Piece[]): void {
  if (inner.length === 0) addConstant(pieces, "", "quoted");
  for (const [index, { expand, constant }] of inner.entries()) {
    pieces.push({ quoting: "quoted", expand, constant, continues: index < inner.length - 1 });
  }
}

function addLiteral(pieces: Piece[], text: string, { quoting, tildes }: Setting, first: boolean, last: boolean): void {
  let from = 0;
  for (const { start, end } of findTildes(text, tildes, first, last)) {
    if (start > from) addConstant(pieces, text.slice(from, start), quoting);
    const prefix = text.slice(start + 1, end);
    // POSIX does not treat an argument as an assignment, however much it looks like one.
    const byLooks = tildes === "assignment";
    const expand: Expansion<string> = (context) =>
      (byLooks && context.options.posix ? undefined : context.tilde(prefix)) ?? `~${prefix}`;
    pieces.push(dynamicPiece(expand, "quoted"));
    from = end;
  }
  if (from < text.length) addConstant(pieces, text.slice(from), quoting);
}

/** The text of pieces that need no expansion. */
export function constantText(pieces: readonly Piece[]): string | undefined {
  if (pieces.some((piece) => piece.constant === undefined)) return undefined;
  return normalizeText(pieces.map((piece) => piece.constant).join(""));
}
