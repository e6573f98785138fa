import type { Budget } from "@x/kernel";
import { Failure } from "@x/utility";
import { Source } from "../formats/source.ts";

export interface Token {
  readonly kind: "path" | "variable" | "number" | "string" | "environment" | "word" | "mark" | "end";
  readonly text: string;
  readonly offset: number;
}

/** The first that matches wins. A key in a path ends only at a space or at punctuation, so `.a-b` and `.a+1` are keys. */
const patterns: readonly (readonly [Token["kind"], RegExp])[] = [
  ["mark", /\.\[|\.\.\.?/y],
  ["path", /\."[^"]+"\??|\.[^ \t\n;{}:[\],|.()=!]+/y],
  ["variable", /\$[\w-]+/y],
  ["number", /0x[\da-f]+|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/iy],
  ["environment", /(?:str)?env\([^)]+\)|envsubst\((?:ne|nu|ff|[ ,])+\)/y],
  ["word", /@?[a-z_]\w*|~/iy],
  ["mark", /[=!<>+-]=|\|?=(?:c\b)?|\*=?[+?]*(?:[cdn][+?cdn]*(?!\w))?|\/\/|\]\??|[.()[{}:;,|<>+/%-]/y],
];

export function badExpression(expression: string, offset: number, cause: string): Failure {
  const place = offset < expression.length ? `at '${expression.slice(offset, offset + 24)}'` : "at its end";
  return new Failure(`bad expression, ${place}: ${cause}`);
}

function takeString(source: Source): string | undefined {
  const start = source.offset;
  if (!source.take('"')) return undefined;
  while (source.take(/[^"\\]+|\\./sy));
  if (!source.take('"')) throw badExpression(source.text, start, "the string is never closed");
  return source.text.slice(start, source.offset);
}

function takeToken(source: Source): Token {
  const { offset } = source;
  const string = takeString(source);
  if (string) return { kind: "string", text: string, offset };
  for (const [kind, pattern] of patterns) {
    const text = source.take(pattern);
    if (text) return { kind, text, offset };
  }
  throw badExpression(
    source.text,
    offset,
    source.take("'") ? "a string takes double quotes" : "this is not yq's syntax",
  );
}

export function scan(expression: string, budget: Budget): Token[] {
  budget.require("maxScriptSize", expression.length);
  const source = new Source(expression);
  const tokens: Token[] = [];
  while (!source.isDone) {
    budget.charge(4);
    if (!source.take(/\s+|#[^\n]*/y)) budget.require("maxTokens", tokens.push(takeToken(source)));
  }
  return [...tokens, { kind: "end", text: "", offset: expression.length }];
}

const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", f: "\f", v: "\v", b: "\b", a: "\x07" };

/**
 * The pieces of a string: text, and at the odd places the expressions in `\(…)`. As in the Go yq, escapes are read
 * first, unknown ones stay as they are, and two backslashes that are left become one.
 */
export function readString(literal: string, interpolates: boolean): string[] {
  const text = literal
    .slice(1, -1)
    .replace(/\\\\(?!\()|\\["ntrfvba]|\\\\/g, (pair, at: number, all: string) =>
      pair === "\\\\" && all[at + 2] === "(" ? pair : (escapes[pair[1]!] ?? pair[1]!),
    );
  if (!interpolates) return [text];
  const pieces = [""];
  let depth = 0;
  for (const [part] of text.matchAll(/\\[\\()]|[^\\()]+|./gs)) {
    const before = depth;
    if (part === "\\(" || (part === "(" && depth > 0)) depth++;
    else if (part === ")" && depth > 0) depth--;
    if (before + depth === 1) pieces.push("");
    else pieces[pieces.length - 1] += part === "\\\\" || (part === "\\)" && depth > 0) ? part[1]! : part;
  }
  return depth > 0 ? [text] : pieces;
}
