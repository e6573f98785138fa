interface Node<Kind, Operands = readonly Expression[]> {
  readonly kind: Kind;
  /** An offset into the program's text. */
  readonly at: number;
  /** The operator, the name or the literal's value. */
  readonly text: string;
  readonly operands: Operands;
}

type One = readonly [Expression];
type Two = readonly [Expression, Expression];

export type Expression =
  | Node<"number" | "string" | "regex" | "variable", readonly []>
  | Node<"field" | "group" | "unary" | "prefix" | "postfix", One>
  | Node<"arithmetic" | "comparison" | "match" | "logical" | "assignment", Two>
  | Node<"conditional", readonly [Expression, Expression, Expression]>
  | Node<"element" | "in", readonly [array: Expression, ...subscripts: Expression[]]>
  | Node<"concatenation" | "list" | "builtin" | "call">
  /** `text` is `<`, `|` or empty. The operands are the file or command, if any, then the target, if any. */
  | Node<"getline">;

/** Closures nest as deeply as the tree, in which a chain such as `1 + 2 + …` takes a level for each term. */
export const tallestExpression = 1000;

export interface Branch {
  readonly condition: Expression;
  readonly body: Statement;
}

export interface SwitchCase {
  /** `undefined` for `default`. */
  readonly label: Expression | undefined;
  readonly body: readonly Statement[];
}

export interface Redirection {
  readonly operator: string;
  readonly target: Expression;
}

export type Statement = { readonly at: number } & (
  | { readonly kind: "block"; readonly body: readonly Statement[] }
  | { readonly kind: "expression" | "delete"; readonly value: Expression }
  | { readonly kind: "exit" | "return"; readonly value: Expression | undefined }
  | { readonly kind: "break" | "continue" | "next" | "nextfile" }
  | {
      readonly kind: "print" | "printf";
      readonly values: readonly Expression[];
      readonly redirection?: Redirection | undefined;
    }
  | { readonly kind: "if"; readonly branches: readonly Branch[]; readonly otherwise: Statement | undefined }
  | {
      readonly kind: "loop";
      readonly testsFirst: boolean;
      readonly setup?: Statement | undefined;
      readonly condition: Expression | undefined;
      readonly step?: Statement | undefined;
      readonly body: Statement;
    }
  | { readonly kind: "each"; readonly variable: Expression; readonly array: Expression; readonly body: Statement }
  | { readonly kind: "switch"; readonly value: Expression; readonly cases: readonly SwitchCase[] }
);

export type Phase = "BEGIN" | "END" | "BEGINFILE" | "ENDFILE" | "main";

export interface Rule {
  readonly phase: Phase;
  /** None, one, or the two of a range. */
  readonly patterns: readonly Expression[];
  readonly body: Statement;
}

export interface FunctionDefinition {
  readonly name: string;
  readonly at: number;
  readonly parameters: readonly string[];
  readonly body: Statement;
}

export interface Program {
  readonly rules: Rule[];
  readonly functions: FunctionDefinition[];
}

/** A fault that is found before the program runs. */
export class ProgramError {
  readonly message: string;
  readonly at: number;

  constructor(message: string, at: number) {
    this.message = message;
    this.at = at;
  }
}

export function isAssignable({ kind }: Expression): boolean {
  return kind === "variable" || kind === "element" || kind === "field";
}
