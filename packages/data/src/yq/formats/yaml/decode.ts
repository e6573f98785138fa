import { isLong, type Task, turn } from "@x/kernel";
import { eachField } from "@x/utility";
import { Composer, type CST, Lexer, Parser } from "../../../yaml.ts";
import { type Node, nothing } from "../../nodes/node.ts";
import type { Decoding } from "../format.ts";
import { malformed, Source } from "../source.ts";
import { Composition } from "./compose.ts";

/** What the library minds, and the Go yq reads in the same way without complaint. */
const tolerated = /^Comments must be separated|^The : indicator must be at most/;

/** Reads the comments, blank lines, directives and `---` that a text starts with. */
function readPreamble(source: Source): string {
  let preamble = "";
  for (;;) {
    const marker = source.take(/[ \t]*---(?:[ \t]*(?:\n|$)|[ \t]+)/y);
    const line = marker ? "---\n" : source.take(/[ \t]*(?:(?:#|%YAML)[^\n]*)?(?:\n|$)/y);
    if (!line) return preamble;
    preamble += line;
  }
}

export function* decodeYaml(text: string, { heap, hasPreamble = true }: Decoding): Task<Node[]> {
  const { budget } = heap;
  // The library reads a scalar in one go.
  if (text.length > budget.limits.maxScriptSize) {
    for (const line of eachField(text, "\n")) {
      budget.require("maxScriptSize", line.length);
      if (budget.tick(1 + (line.length >> 6))) yield turn;
    }
  }
  const source = new Source(text);
  const preamble = readPreamble(source);
  const start = hasPreamble ? source.offset : 0;
  const parser = Object.assign(new Parser(), { offset: start });
  const checker = new Composer({ schema: "failsafe", uniqueKeys: false, merge: false, resolveKnownTags: false });
  const composition = new Composition(text, start, heap);
  const accept = (token: CST.Token): void => {
    for (const { errors } of token.type === "doc-end" ? [] : [...checker.next(token), ...checker.end()]) {
      const error = errors.find(({ message }) => !tolerated.test(message));
      if (error) throw malformed(text, error.pos[0], error.message);
    }
    if (token.type === "error") throw malformed(text, token.offset, token.message);
    composition.add(token);
  };
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text.slice(start))) {
    // Each line of a long scalar costs as much as a token.
    if (isLong(lexeme)) for (const _ of eachField(lexeme, "\n")) budget.require("maxTokens", ++tokens);
    for (const token of parser.next(lexeme)) accept(token);
    budget.require("maxNesting", parser.stack.length);
    budget.require("maxTokens", ++tokens);
    if (budget.tick(16)) yield turn;
  }
  for (const token of parser.end()) accept(token);
  const documents = composition.finish();
  if (documents.length === 0 && preamble) return [Object.assign(nothing(""), { preamble })];
  if (documents[0] && hasPreamble) documents[0].preamble = preamble;
  return documents;
}
