import { type Budget, type Eventually, start, type Task, TextBuilder, turn } from "@x/kernel";
import { type Extent, type Glob, type Substitution, substitute } from "@x/pattern";
import type { ExpandContext } from "../context.ts";
import { chain, type Expansion, withResult } from "../expansion.ts";
import { compileGlobSource } from "../words/patterns.ts";
import { compilePieces, settings } from "../words/pieces.ts";
import { joinPieces } from "../words/strings.ts";
import { compileEdit, type Edit, type Operation, patternReader } from "./edits.ts";

type Operator = Operation<"Replace">["operator"];

class Replacement implements Substitution<Extent> {
  readonly occurrence = 1;
  readonly adjacent = true;
  readonly global: boolean;
  readonly #operator: Operator;
  readonly #glob: Glob | undefined;
  /** The replacement's text before, between and after the places where the match goes. */
  readonly #around: readonly string[];

  constructor(operator: Operator, glob: Glob | undefined, around: readonly string[]) {
    this.global = operator === "//";
    this.#operator = operator;
    this.#glob = glob;
    this.#around = around;
  }

  find(text: string, from: number, budget: Budget): Extent | undefined {
    const glob = this.#glob;
    if (this.#operator === "/#") {
      const end = glob ? glob.matchPrefix(text, true, budget) : 0;
      return end < 0 ? undefined : { start: 0, end };
    }
    if (this.#operator === "/%") {
      const start = glob ? glob.matchSuffix(text, true, budget) : text.length;
      return start < 0 ? undefined : { start, end: text.length };
    }
    const match = glob?.search(text, from, budget);
    return match?.start === text.length && text !== "" ? undefined : match;
  }

  replace({ start, end }: Extent, text: string, budget: Budget): string {
    const around = this.#around;
    if (around.length === 1) return around[0]!;
    budget.require("maxStringSize", (around.length - 1) * (end - start));
    budget.charge(around.length >> 2);
    return around.join(text.slice(start, end));
  }
}

/** `${name/pattern/replacement}` */
export function compileReplacement(operation: Operation<"Replace">): Edit {
  const pieces = compilePieces(operation.replacement?.parts ?? [], settings.word);
  const plain = chain(joinPieces(pieces), (text) => [text]);
  const isQuoted = pieces.every((piece) => piece.quoting === "quoted");
  const template = isQuoted ? plain : chain(joinPieces(pieces, protectAmpersands), splitAtAmpersands);
  const around: Expansion<string[]> = (context) => (context.options.patsub_replacement ? template : plain)(context);
  const readPattern = patternReader(true);
  const replacement = withResult(around, (texts, source: string, context) => {
    // Bash looks for an anchor after it has expanded the pattern.
    const anchor = source[0] === "#" ? "/#" : source[0] === "%" ? "/%" : undefined;
    if (anchor && operation.operator === "/")
      return new Replacement(anchor, readPattern(source.slice(1), context), texts);
    return new Replacement(operation.operator, readPattern(source, context), texts);
  });
  return compileEdit(
    chain(compileGlobSource(operation.pattern), replacement),
    (text, found, { budget }) => substitute(text, found, budget).text,
  );
}

function protectAmpersands(text: string): string {
  return text.replace(/[\\&]/g, "\\$&");
}

function splitAtAmpersands(template: string, { budget }: ExpandContext): Eventually<string[]> {
  return template.includes("&") || template.includes("\\") ? start(readTemplate(template, budget)) : [template];
}

function* readTemplate(template: string, budget: Budget): Task<string[]> {
  const around: string[] = [];
  let text = new TextBuilder(budget);
  for (const [token, escaped] of template.matchAll(/\\([\\&])|[^\\&]+|./gs)) {
    if (token === "&") {
      budget.require("maxArrayElements", around.push(text.text));
      text = new TextBuilder(budget);
    } else text.append(escaped ?? token);
    if (budget.tick()) yield turn;
  }
  around.push(text.text);
  return around;
}
