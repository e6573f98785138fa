export type Place =
  | { readonly kind: "variable"; readonly name: string }
  | { readonly kind: "element"; readonly name: string; readonly index: Expression };

export type Expression =
  | Place
  | { readonly kind: "number"; readonly digits: string }
  | { readonly kind: "group" | "negate" | "not" | "length" | "scale" | "sqrt"; readonly operand: Expression }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
  /** `operator` is empty for a plain `=`. */
  | { readonly kind: "assign"; readonly place: Place; readonly operator: string; readonly value: Expression }
  | { readonly kind: "step"; readonly place: Place; readonly by: 1 | -1; readonly givesOld: boolean }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Argument[] }
  | { readonly kind: "read" };

export type Argument = Expression | { readonly kind: "array"; readonly name: string };

export interface Local {
  readonly name: string;
  readonly kind: "variable" | "array" | "reference";
}

export interface Definition {
  readonly kind: "define";
  readonly name: string;
  readonly isVoid: boolean;
  readonly parameters: readonly Local[];
  readonly locals: readonly Local[];
  readonly body: Statement;
}

export type Statement =
  | Definition
  | { readonly kind: "expression"; readonly expression: Expression }
  | { readonly kind: "print"; readonly items: readonly (string | Expression)[] }
  | { readonly kind: "block"; readonly statements: readonly Statement[] }
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly body: Statement;
      readonly otherwise: Statement | undefined;
    }
  | {
      readonly kind: "loop";
      readonly start?: Expression | undefined;
      readonly condition: Expression | undefined;
      readonly step?: Expression | undefined;
      readonly body: Statement;
    }
  | { readonly kind: "return"; readonly value: Expression | undefined }
  | { readonly kind: "break" | "continue" | "halt" };
