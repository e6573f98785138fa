import { knownWord, type Parameter, type Script, type Word, type WordPart } from "@x/parser";
import { escapeGlob } from "@x/pattern";
import { maxChoices } from "./globs.ts";
import type { Scene } from "./scene.ts";
import type { State } from "./state.ts";
import { substitutedPipe } from "./step.ts";
import type { Value } from "./values.ts";
import { isPublic } from "./variables.ts";

/** What the expansion of words needs. */
export interface Expanding {
  readonly scene: Scene;
  readonly state: State;
  /** The text that the words' offsets are in. */
  readonly source: string;
  /** Follows the script of a substitution. */
  follow(script: Script): void;
  matchesOf(pattern: string): readonly string[] | undefined;
}

/** A part of a word: each text that it may be, or none if it is not known. */
interface Piece {
  readonly texts?: readonly string[] | undefined;
  /** Set for the script's own unquoted text, in which wildcards count. */
  readonly isBare?: boolean;
  readonly splits?: boolean;
}

const number = "(0|[1-9]\\d{0,17})";
/** Arithmetic that names no variable, whose value could hold a command, and that cannot fail, which abandons a line. */
const constant = new RegExp(`^\\s*-?${number}(\\s*([-+*<>]\\s*${number}|[/%]\\s*[1-9]\\d{0,17}))*\\s*$`);

export function judgeArithmetic(text: string | undefined, scene: Scene): void {
  if (!constant.test(text ?? "")) scene.doubts("arithmetic runs whatever a variable's subscript holds");
}

/** What a word becomes among a command's arguments. Without `asFields`, it is neither split nor matched against files. */
export function evaluate(word: Word, context: Expanding, asFields = true): Value {
  const pieces = word.parts.flatMap((part) => piecesOf(part, false, context));
  const written = word.text;
  const bare = pieces.map(({ texts, isBare }) => (isBare ? texts![0] : "_")).join("");
  if (/^=.|\(/.test(bare) && asFields) context.scene.cautions(`shells differ on what ${written} means`);
  const hasBraces = asFields && /\{.*(,|\.\.).*\}/s.test(bare);
  // What braces put together is expanded afterwards, and a range of letters can hold a backquote.
  if (hasBraces && /[$`]|(?<!\d)\.\.(?!\/)/.test(written)) context.scene.doubts(`${written} may spell an expansion`);
  if (asFields && pieces.some(({ splits }) => splits)) return { written, prefix: "", isMany: true };

  const hasWildcard = asFields && /[*?(]|\[.*\]/s.test(bare);
  const hasTilde = /(^|[=:])~/.test(bare);
  const prefix = bare.startsWith("~") ? "/" : knownWord(word).prefix;
  if (hasBraces || hasTilde || bare.includes("(")) return { written, prefix, isMany: hasBraces || hasWildcard };
  const texts = product(
    pieces.map(({ texts, isBare }) =>
      hasWildcard && !isBare ? texts?.map((text) => escapeAllButSlashes(text)) : texts,
    ),
  );
  const matches = hasWildcard ? texts?.map(context.matchesOf) : texts?.map((text) => [text]);
  const choices = matches?.includes(undefined) ? undefined : (matches?.flat() as string[] | undefined);
  const isMany = hasWildcard && (choices === undefined || choices.length > texts!.length);
  return { written, choices, prefix: choices?.length === 1 && !isMany ? choices[0]! : prefix, isMany };
}

function escapeAllButSlashes(text: string): string {
  return text.split("/").map(escapeGlob).join("/");
}

function product(lists: readonly (readonly string[] | undefined)[]): string[] | undefined {
  let all = [""];
  for (const texts of lists) {
    if (!texts || all.length * texts.length > maxChoices || all[0]!.length > 65_536) return undefined;
    all = all.flatMap((head) => texts.map((text) => head + text));
  }
  return all;
}

function piecesOf(part: WordPart, isQuoted: boolean, context: Expanding): Piece[] {
  const { scene, source } = context;
  switch (part.type) {
    case "Literal":
      return [{ texts: [part.value], isBare: !isQuoted }];
    case "AnsiQuoted":
      if (!/^\$'([^\\]|\\[nrt\\'])*'$/.test(source.slice(part.start, part.end)))
        scene.cautions("the locale decides what $'…' holds");
      return [{ texts: [part.value] }];
    case "Escaped":
    case "SingleQuoted":
      return [{ texts: [part.value] }];
    case "DoubleQuoted":
      return [{ texts: [""] }, ...part.parts.flatMap((inner) => piecesOf(inner, true, context))];
    case "Parameter":
      return [parameter(part, isQuoted, context)];
    case "CommandSubstitution":
      if (part.text?.includes("\\")) scene.cautions("backslashes in backquotes are read twice");
      context.follow(part.script);
      return [{ splits: !isQuoted }];
    case "ProcessSubstitution":
      context.follow(part.script);
      // It names a pipe to commands that are judged by themselves.
      return [{ texts: [substitutedPipe] }];
    case "ArithmeticExpansion":
      for (const inner of part.expression.parts) piecesOf(inner, true, context);
      judgeArithmetic(part.expression.text, scene);
      return [{}];
    case "BadSubstitution":
      scene.doubts(`${part.text} is malformed`);
      return [{ splits: true }];
  }
}

function parameter(node: Parameter, isQuoted: boolean, context: Expanding): Piece {
  const { name, indirect, subscript, operation } = node;
  const { scene, state } = context;
  if (!state.variables.has(name) && !isPublic(name)) scene.cautions(`$${name} may hold a secret`);
  if (indirect || operation?.kind === "Names" || operation?.kind === "Transform")
    scene.doubts("an indirect or transformed variable can run a command");
  const slice = operation?.kind === "Slice" ? [operation.offset, operation.length] : [];
  if ([subscript, ...slice].some((one) => typeof one === "object" && !new RegExp(`^${number}$`).test(one.text)))
    judgeArithmetic(undefined, scene);
  if (operation?.kind === "Default" && operation.operator === "=") scene.assigns(name);
  if (operation?.kind === "Default" && /[=?]/.test(operation.operator)) scene.cautions("it may abandon a line");

  const fields: readonly (Pick<Word, "text" | "parts"> | string | boolean | undefined)[] = [
    subscript,
    ...Object.values(operation ?? {}),
  ];
  const inner = fields.filter((field) => typeof field === "object");
  for (const word of inner) {
    if (/[$`'"\\(]/.test(word.text)) scene.cautions("quotes and expansions within braces are read in several ways");
    for (const part of word.parts) piecesOf(part, true, context);
  }

  const texts = indirect || subscript || operation ? undefined : state.variables.get(name)?.choices;
  const isList =
    name === "@" ||
    subscript === "@" ||
    indirect ||
    operation?.kind === "Names" ||
    inner.some(({ text }) => text.includes("@"));
  const isWord = texts?.every((text) => /^[^\s*?[(\\]+$/.test(text)) ?? (/^[?#$]$/.test(name) && !operation);
  return { texts, splits: isList || (!isQuoted && !isWord) };
}
