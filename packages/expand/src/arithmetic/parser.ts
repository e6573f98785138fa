import { type Operand, Scanner, type Variable } from "./scanner.ts";

/** An operator with its right side. `blame` is the offset to report if that side is out of range. */
export interface Link {
  readonly operator: string;
  readonly operand: Expression;
  readonly blame: number;
}

/** Operators that group to the left form a flat chain, so that a long sum needs no deep recursion. */
export type Expression =
  | Operand
  | { readonly kind: "unary"; readonly operator: string; readonly operand: Expression }
  | { readonly kind: "chain"; readonly first: Expression; readonly links: readonly Link[] }
  | { readonly kind: "choice"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: "step"; readonly target: Variable; readonly amount: number; readonly postfix: boolean }
  | { readonly kind: "assignment"; readonly target: Variable; readonly link: Link };

export interface ParsedExpression {
  readonly expression: Expression;
  /** How deep it nests. */
  readonly height: number;
}

/** How deep expressions may nest, counting those reached through variables. */
export const maxDepth = 1024;
export const tooDeep = "expression recursion level exceeded";

const levels = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", "**"];
const precedences = new Map(levels.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank])));
const assignmentOperator = /^([-+*/%&|^]|<<|>>)?=$/;

/** Throws a `Fault` for bad syntax. */
export function parseExpression(source: string): ParsedExpression {
  return new Parser(source).parse();
}

class Parser {
  readonly #scanner: Scanner;
  #depth = 0;
  #height = 0;
  /** The variable just read, for as long as it could be assigned to. */
  #assignable: Variable | undefined;

  constructor(source: string) {
    this.#scanner = new Scanner(source);
  }

  parse(): ParsedExpression {
    this.#scanner.advance();
    const expression: Expression = this.#at("") ? { kind: "number", value: 0 } : this.#sequence();
    if (!this.#at("")) throw this.#scanner.fault("syntax error in expression");
    return { expression, height: this.#height };
  }

  #at(operator: string): boolean {
    return this.#scanner.token === operator;
  }

  #accept(operator: string): boolean {
    if (!this.#at(operator)) return false;
    this.#scanner.advance();
    return true;
  }

  #nested(parse: () => Expression): Expression {
    if (++this.#depth > maxDepth / 2) throw this.#scanner.fault(tooDeep);
    this.#height = Math.max(this.#height, this.#depth);
    const expression = parse();
    this.#depth--;
    return expression;
  }

  #sequence(): Expression {
    const first = this.#assignment();
    const links: Link[] = [];
    while (this.#accept(",")) links.push({ operator: ",", operand: this.#assignment(), blame: 0 });
    return links.length > 0 ? { kind: "chain", first, links } : first;
  }

  #assignment(): Expression {
    const left = this.#choice();
    const { token } = this.#scanner;
    if (typeof token !== "string" || !assignmentOperator.test(token)) return left;
    const target = this.#assignable;
    if (left !== target) throw this.#scanner.fault("attempted assignment to non-variable");
    this.#scanner.advance();
    const operand = this.#nested(() => this.#assignment());
    return { kind: "assignment", target, link: { operator: token.slice(0, -1), operand, blame: this.#scanner.start } };
  }

  #choice(): Expression {
    const test = this.#binary(0);
    if (!this.#accept("?")) return test;
    if (this.#at("") || this.#at(":")) throw this.#scanner.fault("expression expected");
    const yes = this.#nested(() => this.#sequence());
    if (!this.#accept(":")) throw this.#scanner.fault("`:' expected for conditional expression");
    if (this.#at("")) throw this.#scanner.fault("expression expected");
    return { kind: "choice", test, yes, no: this.#nested(() => this.#choice()) };
  }

  #binary(lowest: number): Expression {
    const scanner = this.#scanner;
    const first = this.#unary();
    const links: Link[] = [];
    for (let operator = scanner.token; typeof operator === "string"; operator = scanner.token) {
      const precedence = precedences.get(operator);
      if (precedence === undefined || precedence < lowest) break;
      scanner.advance();
      const { start } = scanner;
      const isPower = operator === "**";
      const operand = this.#nested(() => this.#binary(isPower ? precedence : precedence + 1));
      links.push({ operator, operand, blame: isPower ? scanner.start : start });
    }
    return links.length > 0 ? { kind: "chain", first, links } : first;
  }

  #unary(): Expression {
    const { token } = this.#scanner;
    if (typeof token === "object") return this.#operand(token);
    if (token === "++x" || token === "--x") return this.#prefixStep(token === "++x" ? 1 : -1);
    if (this.#accept("(")) {
      const inner = this.#nested(() => this.#sequence());
      if (!this.#accept(")")) throw this.#scanner.fault("missing `)'");
      this.#assignable = undefined;
      return inner;
    }
    if (!["-", "+", "!", "~"].includes(token)) throw this.#scanner.fault("syntax error: operand expected");
    this.#scanner.advance();
    return { kind: "unary", operator: token, operand: this.#nested(() => this.#unary()) };
  }

  #operand(operand: Operand): Expression {
    this.#scanner.advance();
    if (operand.kind !== "variable") return operand;
    if (this.#accept("x++")) return { kind: "step", target: operand, amount: 1, postfix: true };
    if (this.#accept("x--")) return { kind: "step", target: operand, amount: -1, postfix: true };
    this.#assignable = operand;
    return operand;
  }

  #prefixStep(amount: number): Expression {
    this.#scanner.advance();
    // The scanner reports a prefix step only where a name follows.
    const target = this.#scanner.token as Variable;
    this.#scanner.advance();
    if (this.#at("x++")) throw this.#scanner.fault("++: assignment requires lvalue");
    if (this.#at("x--")) throw this.#scanner.fault("--: assignment requires lvalue");
    return { kind: "step", target, amount, postfix: false };
  }
}
