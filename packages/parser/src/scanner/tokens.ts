import type { ReservedWord } from "../names.ts";
import type { ArithmeticFor, ArithmeticText, Assignment, Condition, Span, Word } from "../tree.ts";
import type { ControlOperator, RedirectionOperator } from "./operators.ts";

/** What the tokens that are more than their text carry. */
interface Values {
  word: Word;
  assignment: Assignment;
  redirection: { readonly operator: RedirectionOperator; readonly descriptor?: number | string };
  arithmetic: ArithmeticText;
  loopArithmetic: Pick<ArithmeticFor, "initial" | "condition" | "step">;
  "[[": Condition;
}

export type TokenKind = ControlOperator | ReservedWord | keyof Values | "timeOption" | "()" | "end";

export interface Token<Kind extends TokenKind = TokenKind> extends Span {
  readonly kind: Kind;
  readonly text: string;
  readonly value: Kind extends keyof Values ? Values[Kind] : undefined;
}
