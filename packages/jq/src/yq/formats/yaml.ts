import { type Budget, isLong, type Task, turn } from "@x/kernel";
import { eachField } from "@x/utility";
import { isContainer, type Value } from "../../values/value.ts";
import {
  Composer,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
  type Scalar,
  type ScalarTag,
  visit,
  Document as YamlDocument,
} from "../../yaml.ts";
import { type Document, type Format, FormatError, type Style } from "./format.ts";
import { requireModestSize } from "./size.ts";
import { Reading } from "./yaml-reading.ts";
import { Verbatim, Writing } from "./yaml-writing.ts";

const verbatimTag: ScalarTag = {
  tag: "!verbatim",
  default: true,
  identify: (value) => value instanceof Verbatim,
  resolve: (text) => text,
  stringify: ({ value }) => (value as Verbatim).text,
};

function* parseDocuments(text: string, budget: Budget, lines: LineCounter): Task<YamlDocument.Parsed[]> {
  const parser = new Parser(lines.addNewLine);
  const composer = new Composer({ intAsBigInt: true, uniqueKeys: false, merge: false, resolveKnownTags: false });
  const documents: YamlDocument.Parsed[] = [];
  let tokens = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    // Reading an integer takes more than linear time.
    if (/^[-+]?\d[\da-fxo]{4096}/i.test(lexeme)) budget.require("maxArgumentSize", lexeme.length);
    // Each line of a long scalar costs as much as a token.
    if (isLong(lexeme)) for (const _ of eachField(lexeme, "\n")) budget.require("maxTokens", ++tokens);
    for (const token of parser.next(lexeme)) documents.push(...composer.next(token));
    budget.require("maxNesting", parser.stack.length);
    budget.require("maxTokens", ++tokens);
    if (budget.tick(16)) yield turn;
  }
  for (const token of parser.end()) documents.push(...composer.next(token));
  return [...documents, ...composer.end(true, text.length)];
}

/** Whether a result looks like the document after an edit, rather than something built from it. */
function isEditOf(result: Value, original: Value): boolean {
  if (original === null || result === original) return true;
  if (Array.isArray(result) && Array.isArray(original)) return true;
  if (!(result instanceof Map && original instanceof Map)) return false;
  return 2 * [...original.keys()].filter((key) => result.has(key)).length >= original.size;
}

interface Source {
  readonly document: YamlDocument.Parsed;
  readonly reading: Reading;
  readonly value: Value;
  readonly startsWithMarker: boolean;
}

function encode(value: Value, budget: Budget, style: Style, source?: Source): string {
  if (style.unwrap && typeof value === "string") return `${value}\n`;
  const origin = isContainer(value) ? source?.reading.origins.get(value) : undefined;
  const isWhole = source && isContainer(value) && (origin ? value === source.value : isEditOf(value, source.value));
  const output = new YamlDocument(undefined, { customTags: [verbatimTag] });
  const node = new Writing(budget, source?.reading, !style.pretty).write(
    value,
    isWhole ? source.document.contents : origin,
  );
  output.contents = node;
  if (isWhole)
    Object.assign(output, { commentBefore: source.document.commentBefore, comment: source.document.comment });
  node.spaceBefore = false;
  const directives = isWhole && source.startsWithMarker;
  return output.toString({
    indent: Math.max(style.indent, 1),
    lineWidth: 0,
    flowCollectionPadding: false,
    directives,
    verifyAliasOrder: false,
  });
}

/** The library gives a key with no value the comments on the lines below it, which belong to the next key. */
function reattachComments(document: YamlDocument.Parsed, text: string): void {
  let stray: Scalar | undefined;
  visit(document, {
    Pair(_, { key, value }) {
      if (stray && isScalar(key)) {
        const gap = text.slice(stray.range![0], key.range![0]).split("\n");
        const comments = stray.comment!.split("\n");
        stray.comment = gap[0]!.includes("#") ? comments.shift() : undefined;
        key.commentBefore = [...comments, ...(key.commentBefore ? [key.commentBefore] : [])].join("\n") || undefined;
        key.spaceBefore = gap.slice(1, -1).some((line) => line.trim() === "");
        stray.spaceBefore = false;
      }
      stray = isScalar(value) && value.source === "" && value.type === "PLAIN" && value.comment ? value : undefined;
    },
  });
}

function* decode(input: string, budget: Budget): Task<Document[]> {
  const text = input.replace(/\r\n?/g, "\n");
  // The library reads a scalar in one go.
  if (text.length > budget.limits.maxScriptSize) {
    for (const line of eachField(text, "\n")) {
      budget.require("maxScriptSize", line.length);
      if (budget.tick(1 + (line.length >> 6))) yield turn;
    }
  }
  const lines = new LineCounter();
  const fail = (offset: number, cause: string): never => {
    const { line, col } = lines.linePos(offset);
    throw new FormatError(`line ${line}, column ${col}: ${cause}`);
  };
  const documents = yield* parseDocuments(text, budget, lines);
  return documents.map((document, position) => {
    const [error] = document.errors;
    if (error) fail(error.pos[0], error.message);
    reattachComments(document, text);
    const reading = new Reading(budget, (node, cause) => fail(node.range?.[0] ?? 0, cause));
    const value = reading.read(document.contents);
    requireModestSize(value, budget);
    const source = {
      document,
      reading,
      value,
      startsWithMarker: position === 0 && document.directives.docStart === true,
    };
    return { value, rewrite: (result, style) => encode(result, budget, style, source) };
  });
}

export const yaml: Format = { decode, encode: (value, budget, style) => encode(value, budget, style) };
