import type { Value } from "../values/value.ts";

/** Offsets into the program's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A program that cannot be compiled. */
export class ProgramError extends Error {
  readonly span: Span | undefined;

  constructor(message: string, span?: Span) {
    super(message);
    this.span = span;
  }
}

export type Expression =
  | { readonly kind: "identity" }
  | { readonly kind: "constant"; readonly value: Value }
  | { readonly kind: "string"; readonly format: string; readonly parts: readonly (string | Expression)[] }
  | { readonly kind: "index"; readonly target: Expression; readonly key: Expression; readonly optional?: boolean }
  | { readonly kind: "iterate"; readonly target: Expression; readonly optional?: boolean }
  | { readonly kind: "array"; readonly body: Expression }
  | { readonly kind: "object"; readonly entries: readonly Entry[] }
  | { readonly kind: "negate"; readonly body: Expression }
  | { readonly kind: "pipe"; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "comma"; readonly items: readonly Expression[] }
  | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
  /** The operator is what comes before the `=`. */
  | { readonly kind: "assign"; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "if"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: "try"; readonly body: Expression; readonly handler: Expression | undefined }
  | ({ readonly kind: "bind"; readonly body: Expression } & Binding)
  | ({ readonly kind: "reduce"; readonly initial: Expression; readonly update: Expression } & Binding)
  | ({
      readonly kind: "foreach";
      readonly initial: Expression;
      readonly update: Expression;
      readonly extract: Expression;
    } & Binding)
  | { readonly kind: "define"; readonly definitions: readonly Definition[]; readonly body: Expression }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[]; readonly span?: Span }
  | { readonly kind: "variable"; readonly name: string; readonly span?: Span }
  | { readonly kind: "label"; readonly name: string; readonly body: Expression }
  | { readonly kind: "break"; readonly name: string; readonly span: Span };

export type Of<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

export interface Entry {
  readonly key: Expression;
  readonly value: Expression;
}

/** `source as pattern ?// pattern`. */
export interface Binding {
  readonly source: Expression;
  readonly patterns: readonly Pattern[];
}

/** Binds a value to a name, its parts to further patterns, or both. Names of variables keep their `$`. */
export interface Pattern {
  readonly name?: string;
  readonly parts: readonly PatternPart[];
}

export interface PatternPart {
  readonly key: Expression;
  readonly pattern: Pattern;
}

export interface Definition {
  readonly name: string;
  readonly parameters: readonly string[];
  readonly body: Expression;
}

/** An `include` has no alias; the alias of a JSON file starts with `$`. */
export interface Import {
  readonly path: Expression;
  readonly alias: string | undefined;
  readonly metadata: Expression | undefined;
}

export interface Module {
  readonly metadata: Expression | undefined;
  readonly imports: readonly Import[];
  readonly body: Expression;
}

export const identity: Expression = { kind: "identity" };

export function constant(value: Value): Expression {
  return { kind: "constant", value };
}

export function call(name: string, ...args: Expression[]): Expression {
  return { kind: "call", name, args };
}
