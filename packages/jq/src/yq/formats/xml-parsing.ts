import { type Budget, type Task, turn } from "@x/kernel";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { FormatError } from "./format.ts";

/** What the library gives: one tag's children under its name, and its attributes under `:@`. */
export type Item = Record<string, unknown>;

export const attributePrefix = "+@";

/** A part of a document that ends just after a tag. */
interface Piece {
  readonly end: number;
  /** How many elements are open at its end. */
  readonly depth: number;
}

/** The library cannot give way, so it gets a piece at a time, after stand-ins for the elements that are open. */
export function* parseXml(text: string, budget: Budget, pieceLength: number = 2 ** 16): Task<Item[]> {
  const pieces = yield* divide(text, budget, pieceLength);
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    throw new FormatError(`line ${verdict.err.line}, column ${verdict.err.col ?? 1}: ${verdict.err.msg}`);
  }
  const document: Item[] = [];
  /** The children of the document and of each open element. */
  let open = [document];
  let start = 0;
  for (const { end, depth } of pieces) {
    if (budget.tick(end - start)) yield turn;
    let items = parsePiece("<a>".repeat(open.length - 1) + text.slice(start, end), budget);
    for (const children of open) {
      const standIn = children === open.at(-1) ? undefined : items.shift();
      for (const item of items) children.push(item);
      if (standIn) items = childrenOf(standIn);
    }
    open = [document];
    while (open.length <= depth) open.push(childrenOf(open.at(-1)!.at(-1)!));
    start = end;
  }
  return document;
}

function childrenOf(element: Item): Item[] {
  return Object.values(element).find(Array.isArray)!;
}

function parsePiece(text: string, budget: Budget): Item[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: attributePrefix,
    cdataPropName: "#cdata",
    parseTagValue: false,
    processEntities: false,
    maxNestedTags: budget.limits.maxNesting,
    // The library uses names as keys of objects, so a space keeps `__proto__` and its like ordinary.
    transformTagName: (name) => (name in Object.prototype || name === "prototype" ? `${name} ` : name),
  });
  try {
    return parser.parse(text);
  } catch (error) {
    throw new FormatError((error as Error).message);
  }
}

/** Markup that holds no tags, whatever it looks like. */
const opaque = /<!--.*?(?:-->|$)|<!\[CDATA\[.*?(?:\]\]>|$)|<\?.*?(?:\?>|$)/sy;
/** The inside of a tag, up to the end of its next quoted value or else up to its own end. */
const tagPart = /[^<>"']*(?:"[^"]*"|'[^']*'|>)?/y;

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** The library builds a text a character at a time, which costs it about 100 ns and 40 bytes for each. */
function requireModestPiece(length: number, budget: Budget): void {
  budget.require("maxScriptSize", 2 * length);
}

/** Finds the pieces, and refuses a document that is too much for the steps that are not divided. */
function* divide(text: string, budget: Budget, pieceLength: number): Task<Piece[]> {
  const pieces: Piece[] = [];
  let pieceStart = 0;
  let depth = 0;
  let tokens = 0;
  for (let start = text.indexOf("<"), end = 0; start >= 0; start = text.indexOf("<", end)) {
    end = endOf(opaque, text, start);
    const isTag = end === start;
    if (isTag) end++;
    for (let from = -1; end > from && (from < 0 || text[end - 1] !== ">"); ) {
      from = end;
      if (isTag) end = endOf(tagPart, text, from);
      if (text[start + 1] !== "/") budget.require("maxTokens", ++tokens);
      if (budget.tick(2 + ((end - from) >> 6))) yield turn;
    }
    if (!isTag || text[start + 1] === "!") continue;
    if (text[start + 1] === "/") depth--;
    else if (text[end - 2] !== "/") depth++;
    if (end - pieceStart < pieceLength || depth <= 0) continue;
    requireModestPiece(end - pieceStart, budget);
    pieces.push({ end, depth });
    pieceStart = end;
  }
  requireModestPiece(text.length - pieceStart, budget);
  return [...pieces, { end: text.length, depth: 0 }];
}
