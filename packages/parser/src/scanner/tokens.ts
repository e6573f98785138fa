import { RESERVED_WORDS } from "../names.ts";
import type { ArithmeticFor, ArithmeticText, Assignment, Condition, Span, Word } from "../tree.ts";
import { CONTROL_OPERATORS, type RedirectionOperator } from "./operators.ts";

/** What the tokens that are more than their text carry. */
interface Values {
  word: Word;
  assignment: Assignment;
  redirection: { readonly operator: RedirectionOperator; readonly descriptor?: number | string };
  arithmetic: ArithmeticText;
  loopArithmetic: Pick<ArithmeticFor, "initial" | "condition" | "step">;
  "[[": Condition;
}

export const TOKEN_KINDS = [
  ...CONTROL_OPERATORS,
  ...RESERVED_WORDS,
  ...(["word", "assignment", "redirection", "arithmetic", "loopArithmetic", "timeOption", "()", "end"] as const),
] as const;

export type TokenKind = (typeof TOKEN_KINDS)[number];

export interface Token<Kind extends TokenKind = TokenKind> extends Span {
  readonly kind: Kind;
  readonly text: string;
  readonly value: Kind extends keyof Values ? Values[Kind] : undefined;
  /** The grammar's number for the kind, which it fills in. */
  tokenTypeIdx: number;
}
