import { andThen, type Task, turn } from "@x/kernel";
import type { Word, WordPart } from "@x/parser";
import { hasGlobSyntax } from "@x/pattern";
import { type ExpandContext, ExpansionError } from "../context.ts";
import { type Expansion, expandAll } from "../expansion.ts";
import { concatenate } from "../text/characters.ts";
import { type Alternative, type Braces, expandBraces, measureBraces, parseBraces, toParts } from "./braces.ts";
import { FieldBuilder, globCharacter, isLongExpansion, matchesNothing } from "./field-builder.ts";
import { matchPaths } from "./pathnames.ts";
import { compilePieces, constantText, settings } from "./pieces.ts";
import { List, type Piece, type Result } from "./results.ts";
import { separatorsOf } from "./splitting.ts";
import { inertText, isInert, protectConstants } from "./strings.ts";
import { looksLikeAssignment } from "./tildes.ts";

/** Adds the fields of one word. It returns a task only if it has to wait. */
type AddFields = (fields: string[], context: ExpandContext) => Task<undefined> | undefined;

/** A word's one field if nothing can change it, or else the way to its fields. */
type CompiledWord = string | AddFields;

/** Brace expansions up to this size stay compiled between runs. */
const maxKeptAlternatives = 256;

/**
 * Every expansion, as for the words of a command. Each run returns a new array. In an argument that looks like an
 * assignment, a tilde counts after the `=`; in an element of an array it does not.
 */
export function compileFields(words: readonly Word[], role: "argument" | "element" = "argument"): Expansion<string[]> {
  const compiled: CompiledWord[] = [];
  let constant = true;
  for (let index = 0; index < words.length; index++) {
    const word = inertText(words[index]!) ?? compileWord(words[index]!, role);
    constant &&= typeof word === "string";
    compiled.push(word);
  }
  if (constant) return () => compiled.slice() as string[];
  return (context) => {
    const fields: string[] = [];
    for (let index = 0; index < compiled.length; index++) {
      const pending = addWord(compiled[index]!, fields, context);
      if (pending) return addRest(pending, compiled.slice(index + 1), fields, context);
    }
    return fields;
  };
}

function addWord(word: CompiledWord, fields: string[], context: ExpandContext): Task<undefined> | undefined {
  if (typeof word !== "string") return word(fields, context);
  fields.push(word);
  return undefined;
}

function* addRest(
  first: Task<undefined>,
  words: readonly CompiledWord[],
  fields: string[],
  context: ExpandContext,
): Task<string[]> {
  yield* first;
  for (const word of words) {
    const pending = addWord(word, fields, context);
    if (pending) yield* pending;
  }
  return fields;
}

function compileWord({ parts }: Word, role: "argument" | "element"): CompiledWord {
  const plain = compileParts(parts, role === "argument" && looksLikeAssignment(parts) ? "assignment" : "word");
  const braces = parseBraces(parts);
  if (!braces) return plain;
  const expanded = compileBraces(braces);
  return (fields, context) => addWord(context.options.braceexpand ? expanded : plain, fields, context);
}

function compileBraces(braces: Braces): AddFields {
  const { count, size } = measureBraces(braces);
  let kept: CompiledWord[] | undefined;
  return (fields, context) => {
    const { budget } = context;
    budget.require("maxNesting", braces.depth);
    budget.require("maxBraceResults", count);
    budget.require("maxArrayElements", fields.length + count);
    budget.require("maxMemoryBytes", size);
    if (count <= maxKeptAlternatives) kept ??= Array.from(expandBraces(braces), compileAlternative);
    return addAlternatives(kept ?? compileEach(expandBraces(braces)), fields, context);
  };
}

function* addAlternatives(words: Iterable<CompiledWord>, fields: string[], context: ExpandContext): Task<undefined> {
  const { budget } = context;
  let size = 0;
  for (const word of words) {
    const start = fields.length;
    const pending = addWord(word, fields, context);
    if (pending) yield* pending;
    for (let index = start; index < fields.length; index++) size += fields[index]!.length;
    budget.require("maxMemoryBytes", size);
    if (budget.tick()) yield turn;
  }
  return undefined;
}

function* compileEach(alternatives: Iterable<Alternative>): Iterable<CompiledWord> {
  for (const alternative of alternatives) yield compileAlternative(alternative);
}

function compileAlternative(alternative: Alternative): CompiledWord {
  if (typeof alternative === "string" && isInert(alternative)) return alternative;
  return compileParts(toParts(alternative), "word");
}

function compileParts(parts: readonly WordPart[], setting: "word" | "assignment"): CompiledWord {
  const pieces = compilePieces(parts, settings[setting]);
  const couldGlob = pieces.some((piece) => piece.quoting === "literal" && globCharacter.test(piece.constant ?? ""));
  const constant = constantText(pieces);
  if (constant !== undefined && pieces.length > 0) {
    const withoutQuoted = protectConstants(pieces, () => "x");
    if (!couldGlob || !hasGlobSyntax(withoutQuoted, true)) return constant;
  }
  if (pieces.length === 1 && !couldGlob) return compileLonePiece(pieces[0]!);

  const expansions = pieces.map((piece) => piece.expand);
  const add = (results: Result[], fields: string[], context: ExpandContext) => {
    const text = couldGlob ? undefined : asOneField(pieces, results, context);
    return text ? addWord(text, fields, context) : buildFields(pieces, results, fields, context);
  };
  return (fields, context) => andThen(expandAll(expansions, context), add, fields, context);
}

/** `"$x"`, `$x` and `"$@"` are most of all words, and seldom need a builder. */
function compileLonePiece(piece: Piece): AddFields {
  const { expand } = piece;
  const quoted = piece.quoting === "quoted";
  const add = (result: Result, fields: string[], context: ExpandContext) => {
    if (typeof result !== "object") {
      const text = `${result}`;
      if (quoted || (text !== "" && staysWhole(text, context))) return addWord(text, fields, context);
    } else if (quoted && result instanceof List && result.form === "@") {
      context.budget.require("maxArrayElements", fields.length + result.values.length);
      let size = 0;
      for (const value of result.values) {
        fields.push(value);
        size += value.length;
      }
      context.budget.charge((result.values.length >> 3) + (size >> 6));
      return undefined;
    }
    return buildFields([piece], [result], fields, context);
  };
  return (fields, context) => andThen(expand(context), add, fields, context);
}

function staysWhole(text: string, context: ExpandContext): boolean {
  return text.length < 1024 && separatorsOf(context).find(text, 0) === text.length && !globCharacter.test(text);
}

/** The word's text, if none of its results is a list, or would be split, or could be a pattern. */
function asOneField(pieces: readonly Piece[], results: readonly Result[], context: ExpandContext): string | undefined {
  let field = "";
  for (let index = 0; index < pieces.length; index++) {
    const result = results[index]!;
    if (typeof result === "object") return undefined;
    const text = `${result}`;
    if (pieces[index]!.quoting === "expanded" && !staysWhole(text, context)) return undefined;
    field = concatenate(field, text, context);
  }
  return field;
}

function buildFields(
  pieces: readonly Piece[],
  results: readonly Result[],
  fields: string[],
  context: ExpandContext,
): Task<undefined> | undefined {
  for (let index = 0; index < pieces.length; index++) {
    if (isLongExpansion(pieces[index]!, results[index]!)) return buildLongFields(pieces, results, fields, context);
  }
  const start = fields.length;
  const builder = new FieldBuilder(fields, context);
  builder.addWord(pieces, results);
  return builder.patterns && replacePatterns(builder.patterns, fields, start, context);
}

function* buildLongFields(
  pieces: readonly Piece[],
  results: readonly Result[],
  fields: string[],
  context: ExpandContext,
): Task<undefined> {
  const start = fields.length;
  const builder = new FieldBuilder(fields, context);
  yield* builder.addLongWord(pieces, results);
  return builder.patterns && (yield* replacePatterns(builder.patterns, fields, start, context));
}

function* replacePatterns(
  patterns: ReadonlyMap<number, string>,
  fields: string[],
  start: number,
  context: ExpandContext,
): Task<undefined> {
  const { budget, options } = context;
  for (const [index, field] of fields.splice(start).entries()) {
    const pattern = patterns.get(start + index);
    const paths =
      pattern === undefined ? [field] : pattern === matchesNothing ? [] : yield* matchPaths(pattern, context);
    if (budget.tick()) yield turn;
    if (paths.length === 0 && options.failglob) throw new ExpansionError(`no match: ${field}`);
    if (paths.length === 0 && !options.nullglob) fields.push(field);
    budget.require("maxArrayElements", fields.length + paths.length);
    for (const path of paths) fields.push(path);
  }
  return undefined;
}
