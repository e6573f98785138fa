import type { Budget } from "@x/kernel";
import { Failure } from "@x/utility";

/** Operators are calls of the functions that bear their spelling. */
export type Expression =
  | { readonly kind: "literal"; readonly value: string | number | boolean | null }
  | { readonly kind: "regex"; readonly source: string; readonly ignoreCase: boolean }
  | { readonly kind: "column"; readonly name: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Expression[] };

export interface NamedExpression {
  /** What follows `as`, or else the expression as it was written. */
  readonly name: string;
  readonly expression: Expression;
}

const levels = ["|", "|| or", "&& and", "== != < <= > >= eq ne lt le gt ge in not", "+ - ++", "* / // %", "**"];
const precedence = new Map(
  levels.flatMap((operators, level) => operators.split(" ").map((operator) => [operator, level])),
);
const powerLevel = levels.length - 1;
const constants = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const escapes = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
]);

const identifier = /[\p{L}_][\p{L}\p{N}_]*/uy;
const operator = /\|\||&&|[=!<>]=|\+\+|\/\/|\*\*|[-+*/%<>|]|[a-z]+\b/y;
const numeral = /\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

function call(name: string, ...args: Expression[]): Expression {
  return { kind: "call", name, args };
}

class Parser {
  readonly #source: string;
  readonly #budget: Budget;
  #at = 0;
  #depth = 0;

  constructor(source: string, budget: Budget) {
    this.#source = source;
    this.#budget = budget;
  }

  clauses(): NamedExpression[] {
    const clauses: NamedExpression[] = [];
    do {
      const start = this.#at;
      const expression = this.#expression(0);
      const written = this.#source.slice(start, this.#at).trim();
      const name = this.#match(/as\b/y) ? (this.#match(identifier) ?? this.#string() ?? this.#fail("a name")) : written;
      clauses.push({ name, expression });
    } while (this.#eat(","));
    if (this.#at < this.#source.length) this.#fail("an operator");
    return clauses;
  }

  #fail(expected: string): never {
    const rest = this.#source.slice(this.#at, this.#at + 20);
    throw new Failure(
      `syntax error at character ${this.#at + 1}: expected ${expected}, but found ${rest ? JSON.stringify(rest) : "the end"}`,
    );
  }

  #skipBlanks(): void {
    while (/\s/.test(this.#source[this.#at] ?? "")) this.#at++;
  }

  #match(pattern: RegExp): string | undefined {
    this.#skipBlanks();
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#source)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #eat(character: string): boolean {
    this.#skipBlanks();
    if (this.#source[this.#at] !== character) return false;
    this.#at++;
    return true;
  }

  #expect(character: string): void {
    if (!this.#eat(character)) this.#fail(`"${character}"`);
  }

  /** Each link of a chain counts as a level, since the tree grows by one. */
  #deepen(): void {
    this.#budget.require("maxNesting", ++this.#depth);
    this.#budget.charge(1);
  }

  #expression(lowest: number): Expression {
    const depth = this.#depth;
    this.#deepen();
    let left = this.#unary();
    for (let name = this.#operator(lowest); name; name = this.#operator(lowest)) {
      const level = precedence.get(name)!;
      if (name === "not" && !this.#match(/in\b/y)) this.#fail('"in"');
      this.#deepen();
      const right = this.#expression(level === powerLevel ? level : level + 1);
      left = name === "not" ? call("not", call("in", left, right)) : call(name, left, right);
    }
    this.#depth = depth;
    return left;
  }

  #operator(lowest: number): string | undefined {
    const start = this.#at;
    const name = this.#match(operator) ?? "";
    if ((precedence.get(name) ?? -1) >= lowest) return name;
    this.#at = start;
    return undefined;
  }

  #unary(): Expression {
    if (this.#eat("!")) return call("not", this.#expression(powerLevel));
    if (this.#eat("-")) return call("neg", this.#expression(powerLevel));
    let subject = this.#primary();
    for (let mark = this.#match(/[.[]/y); mark; mark = this.#match(/[.[]/y)) {
      this.#deepen();
      subject = mark === "." ? this.#method(subject) : this.#subscript(subject);
    }
    return subject;
  }

  #method(subject: Expression): Expression {
    const name = this.#match(identifier) ?? this.#fail("a function's name");
    this.#expect("(");
    return call(name, subject, ...this.#list(")"));
  }

  #subscript(subject: Expression): Expression {
    const start: Expression = this.#match(/(?=:)/y) === undefined ? this.#expression(0) : { kind: "literal", value: 0 };
    const isSlice = this.#eat(":");
    const end = isSlice && this.#match(/(?=\])/y) === undefined ? [this.#expression(0)] : [];
    this.#expect("]");
    return call(isSlice ? "slice" : "get", subject, start, ...end);
  }

  #list(closer: string): Expression[] {
    const items: Expression[] = [];
    if (this.#eat(closer)) return items;
    do items.push(this.#expression(0));
    while (this.#eat(","));
    this.#expect(closer);
    return items;
  }

  /** Reads up to the closer, and leaves escapes as they are written. */
  #delimited(closer: string): string {
    const start = this.#at;
    for (; this.#source[this.#at] !== closer; this.#at += this.#source[this.#at] === "\\" ? 2 : 1) {
      if (this.#at >= this.#source.length) this.#fail(`a closing ${closer}`);
    }
    return this.#source.slice(start, this.#at++);
  }

  #string(): string | undefined {
    const quote = this.#match(/["'`]/y);
    return quote && this.#delimited(quote).replace(/\\([nrt\\"'`])/g, (_, letter) => escapes.get(letter) ?? letter);
  }

  #primary(): Expression {
    if (this.#eat("[")) return { kind: "call", name: "[]", args: this.#list("]") };
    if (this.#eat("/"))
      return { kind: "regex", source: this.#delimited("/"), ignoreCase: this.#match(/i\b/y) !== undefined };
    if (this.#eat("(")) {
      const inner = this.#expression(0);
      this.#expect(")");
      return inner;
    }
    const digits = this.#match(numeral)?.replaceAll("_", "");
    if (digits) return { kind: "literal", value: /^\d{16,}$/.test(digits) ? digits : Number(digits) };
    const text = this.#string();
    if (text !== undefined) return { kind: "literal", value: text };
    const name = this.#match(identifier) ?? this.#fail("a value");
    if (this.#eat("(")) return { kind: "call", name, args: this.#list(")") };
    return constants.has(name) ? { kind: "literal", value: constants.get(name) ?? null } : { kind: "column", name };
  }
}

/** Reads `EXPRESSION [as NAME], …`. */
export function parseClauses(source: string, budget: Budget): NamedExpression[] {
  return new Parser(source, budget).clauses();
}
