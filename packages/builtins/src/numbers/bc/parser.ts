import type { Budget } from "@x/kernel";
import { SyntaxProblem } from "./scanner.ts";
import type { Argument, Definition, Expression, Local, Place, Statement } from "./syntax.ts";

/** Thrown when the tokens end where the next line may go on, as after `if (x)`. */
export class Unfinished {}

const keywords = new Set(
  "auto break continue define else for halt if length limits print quit read return sqrt void warranty while".split(
    " ",
  ),
);
const escapes: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  q: '"',
  r: "\r",
  t: "\t",
  "\\": "\\",
};

/** Unlike C's, `!` is looser than a comparison, and an assignment is tighter. */
const levels = { not: 3, assignment: 5, unary: 9 };
const precedence = new Map(
  [["||"], ["&&"], [], ["<", "<=", ">", ">=", "==", "!="], [], ["+", "-"], ["*", "/", "%"], ["^"]].flatMap(
    (operators, index) => operators.map((operator) => [operator, index + 1] as const),
  ),
);

/** Parses whole lines. Throws a `SyntaxProblem` or `Unfinished`. */
export class Parser {
  readonly #tokens: readonly string[];
  readonly #budget: Budget;
  #position = 0;
  #depth = 0;
  #loops = 0;
  #inFunction = false;

  constructor(tokens: readonly string[], budget: Budget) {
    this.#tokens = tokens;
    this.#budget = budget;
  }

  lines(): Statement[] {
    const statements: Statement[] = [];
    while (this.#position < this.#tokens.length) {
      if (this.#accept("\n") || this.#accept(";")) continue;
      if (this.#accept("define")) statements.push(this.#definition());
      else statements.push(this.#terminated());
    }
    return statements;
  }

  get #next(): string {
    return this.#tokens[this.#position] ?? "";
  }

  get #atEndOfStatement(): boolean {
    return this.#next === "\n" || this.#next === ";" || this.#next === "}";
  }

  #accept(token: string): boolean {
    if (this.#next !== token) return false;
    this.#position++;
    return true;
  }

  #expect(token: string): void {
    if (!this.#accept(token)) throw new SyntaxProblem();
  }

  #skipNewlines(): void {
    while (this.#next === "\n") this.#position++;
    if (this.#next === "") throw new Unfinished();
  }

  #name(): string {
    if (!/^[a-z]/.test(this.#next) || keywords.has(this.#next)) throw new SyntaxProblem();
    return this.#tokens[this.#position++]!;
  }

  #list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.#accept(",")) items.push(item());
    return items;
  }

  #parenthesized<T>(item: () => T): T[] {
    this.#expect("(");
    const items = this.#next === ")" ? [] : this.#list(item);
    this.#expect(")");
    return items;
  }

  #definition(): Definition {
    const isVoid = this.#accept("void");
    const name = this.#name();
    const parameters = this.#parenthesized(() => this.#local());
    this.#skipNewlines();
    this.#expect("{");
    this.#skipNewlines();
    const locals = this.#accept("auto") ? this.#list(() => this.#local()) : [];
    this.#inFunction = true;
    const body = this.#block();
    this.#inFunction = false;
    return { kind: "define", name, isVoid, parameters, locals, body };
  }

  #local(): Local {
    const isReference = this.#accept("*");
    const name = this.#name();
    if (!this.#accept("[")) return { name, kind: "variable" };
    this.#expect("]");
    return { name, kind: isReference ? "reference" : "array" };
  }

  #block(): Statement {
    const statements: Statement[] = [];
    while (!this.#accept("}")) if (!this.#accept("\n") && !this.#accept(";")) statements.push(this.#terminated());
    return { kind: "block", statements };
  }

  #terminated(): Statement {
    const statement = this.#statement();
    if (!this.#atEndOfStatement) throw new SyntaxProblem();
    return statement;
  }

  #body(isLoop = false): Statement {
    this.#skipNewlines();
    this.#loops += Number(isLoop);
    const body = this.#statement();
    this.#loops -= Number(isLoop);
    return body;
  }

  #statement(): Statement {
    this.#budget.require("maxNesting", ++this.#depth);
    const statement = this.#compound() ?? this.#simple();
    this.#depth--;
    return statement;
  }

  #compound(): Statement | undefined {
    if (this.#accept("{")) return this.#block();
    if (this.#accept("if")) {
      return {
        kind: "if",
        condition: this.#group(),
        body: this.#body(),
        otherwise: this.#accept("else") ? this.#body() : undefined,
      };
    }
    if (this.#accept("while")) return { kind: "loop", condition: this.#group(), body: this.#body(true) };
    if (!this.#accept("for")) return undefined;
    this.#expect("(");
    const [start, condition, step] = [";", ";", ")"].map((closer) =>
      this.#accept(closer) ? undefined : this.#closedBy(closer),
    );
    return { kind: "loop", start, condition, step, body: this.#body(true) };
  }

  #simple(): Statement {
    const word = this.#tokens[this.#position++] ?? "";
    if (word.startsWith('"')) return { kind: "print", items: [word.slice(1)] };
    switch (word) {
      case "print":
        return { kind: "print", items: this.#list(() => this.#printed()) };
      case "halt":
        return { kind: word };
      case "break":
      case "continue":
        if (this.#loops === 0)
          throw new SyntaxProblem(word === "break" ? "Break outside a for/while" : "Continue outside a for");
        return { kind: word };
      case "return":
        if (!this.#inFunction) throw new SyntaxProblem("Return outside of a function.");
        if (this.#next === "(" && this.#tokens[this.#position + 1] === ")") this.#position += 2;
        return { kind: word, value: this.#atEndOfStatement || this.#next === "else" ? undefined : this.#expression() };
      case "limits":
      case "warranty":
        throw new SyntaxProblem(`${word} is not supported`);
      default:
        this.#position--;
        return { kind: "expression", expression: this.#expression() };
    }
  }

  #printed(): string | Expression {
    if (!this.#next.startsWith('"')) return this.#expression();
    return this.#tokens[this.#position++]!.slice(1).replace(/\\(.?)/gs, (_, letter: string) => escapes[letter] ?? "");
  }

  #group(): Expression {
    this.#expect("(");
    return this.#closedBy(")");
  }

  #closedBy(closer: string): Expression {
    const expression = this.#expression();
    this.#expect(closer);
    return expression;
  }

  /** Takes only operators that are tighter than `level`. */
  #expression(level = 0): Expression {
    this.#budget.require("maxNesting", ++this.#depth);
    let left = this.#operand();
    for (let own = precedence.get(this.#next) ?? 0; own > level; own = precedence.get(this.#next) ?? 0) {
      const operator = this.#tokens[this.#position++]!;
      left = { kind: "binary", operator, left, right: this.#expression(operator === "^" ? own - 1 : own) };
    }
    this.#depth--;
    return left;
  }

  #operand(): Expression {
    const word = this.#next;
    if (word === "(") return { kind: "group", operand: this.#group() };
    const isCall = this.#tokens[++this.#position] === "(";
    if (word === "-") return { kind: "negate", operand: this.#expression(levels.unary) };
    if (word === "!") return { kind: "not", operand: this.#expression(levels.not) };
    if (word === "++" || word === "--")
      return { kind: "step", place: this.#place(), by: word === "++" ? 1 : -1, givesOld: false };
    if (word !== "." && /^[\dA-Z.]/.test(word)) return { kind: "number", digits: word };
    if (isCall && (word === "length" || word === "scale" || word === "sqrt"))
      return { kind: word, operand: this.#group() };
    if (isCall && word === "read" && this.#parenthesized(() => this.#expression()).length === 0) return { kind: word };
    this.#position--;
    if (isCall) return { kind: "call", name: this.#name(), args: this.#parenthesized(() => this.#argument()) };
    return this.#use(this.#place());
  }

  #use(place: Place): Expression {
    if (this.#accept("++")) return { kind: "step", place, by: 1, givesOld: true };
    if (this.#accept("--")) return { kind: "step", place, by: -1, givesOld: true };
    const operator = /^([-+*/%^]?)=$/.exec(this.#next)?.[1];
    if (operator === undefined) return place;
    this.#position++;
    return { kind: "assign", place, operator, value: this.#expression(levels.assignment) };
  }

  #place(): Place {
    const name = this.#accept(".") ? "last" : this.#name();
    return this.#accept("[") ? { kind: "element", name, index: this.#closedBy("]") } : { kind: "variable", name };
  }

  #argument(): Argument {
    if (this.#tokens[this.#position + 1] !== "[" || this.#tokens[this.#position + 2] !== "]") return this.#expression();
    return { kind: "array", name: this.#local().name };
  }
}
