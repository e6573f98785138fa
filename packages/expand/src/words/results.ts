import { piecesOf } from "@x/kernel";
import type { ExpandContext, Scalar } from "../context.ts";
import type { Expansion } from "../expansion.ts";
import { concatenate, join } from "../text/characters.ts";
import { separatorOf } from "./splitting.ts";

/** What may still happen to text: `literal` can be a pattern, `expanded` is also split, `quoted` is left alone. */
export type Quoting = "literal" | "expanded" | "quoted";

/** A stretch of a word with one kind of quoting. */
export interface Piece {
  readonly quoting: Quoting;
  readonly expand: Expansion<Result>;
  /** The result, if it is known at compile time. */
  readonly constant: string | undefined;
  /** Whether the next piece is inside the same pair of double quotes. */
  readonly continues: boolean;
}

export type Result = Scalar | List | Nested;

/** The values of `$@`, `$*` or a whole array. */
export class List {
  readonly values: readonly string[];
  readonly form: "@" | "*";

  constructor(values: readonly string[], form: "@" | "*") {
    this.values = values;
    this.form = form;
  }

  toText(context: ExpandContext): string {
    return join(this.values, this.form === "*" ? separatorOf(context) : " ", context);
  }
}

/** The word in `${name:-word}`, whose pieces keep their own quoting. */
export class Nested {
  readonly pieces: readonly Piece[];
  readonly results: readonly Result[];

  constructor(pieces: readonly Piece[], results: readonly Result[]) {
    this.pieces = pieces;
    this.results = results;
  }
}

/** Protects quoted text from whatever will read the word: a glob, a regular expression or a replacement. */
export type Escape = (text: string) => string;

/** A result as one string, where words are not split. */
export function render(result: Result, quoting: Quoting, protect: Escape | undefined, context: ExpandContext): string {
  if (result instanceof Nested) {
    let text = "";
    for (const [index, piece] of result.pieces.entries()) {
      text = concatenate(text, render(result.results[index]!, piece.quoting, protect, context), context);
    }
    return text;
  }
  const text = typeof result === "object" ? result.toText(context) : `${result}`;
  if (!protect || quoting !== "quoted") return text;
  const { budget } = context;
  if (text.length <= budget.limits.maxArgumentSize) return protect(text);
  // What reads the escapes does so in one go, so only text that needs none may be so long.
  for (const piece of piecesOf(text)) if (protect(piece).length > piece.length) budget.exceed("maxArgumentSize");
  return text;
}
