import type { Budget } from "@x/kernel";
import { defineUtility, Failure, quote, requireOperands } from "@x/utility";
import { isNull, keywords, operatorLevels } from "./operators.ts";

export const expr = defineUtility({
  name: "expr",
  summary: "evaluate an expression",
  usage: "EXPRESSION",
  notes:
    "The operators, loosest first, are |, &, < <= = != >= >, + -, * / %, and STRING : REGEXP. There are also\n" +
    "match STRING REGEXP, substr STRING POS LENGTH, index STRING CHARS, length STRING, + TOKEN and ( EXPRESSION ).\n" +
    "The status is 1 if the value is empty or 0, and 2 if the expression is invalid.",
  options: {},
  rawArguments: true,
  failureStatus: 2,
  *run(process, _options, operands) {
    const words = operands[0] === "--" ? operands.slice(1) : operands;
    requireOperands(words, 1);
    const value = new Evaluator(words, process.budget).whole();
    yield* process.stdout.write(`${value}\n`);
    return isNull(value) ? 1 : 0;
  },
});

/** Evaluates as it parses. What `|` and `&` pass over is not `live`: it is only parsed. */
class Evaluator {
  readonly #words: readonly string[];
  readonly #budget: Budget;
  #position = 0;
  #depth = 0;

  constructor(words: readonly string[], budget: Budget) {
    this.#words = words;
    this.#budget = budget;
  }

  whole(): string {
    const value = this.#binary(0, true);
    const extra = this.#words[this.#position];
    if (extra !== undefined) throw new Failure(`syntax error: unexpected argument ${quote(extra)}`);
    return value;
  }

  #binary(level: number, live: boolean): string {
    const operators = operatorLevels[level];
    if (!operators) return this.#operand(live);
    let left = this.#binary(level + 1, live);
    while (Object.hasOwn(operators, this.#words[this.#position] ?? "")) {
      const symbol = this.#take();
      const settled = symbol === "|" ? !isNull(left) : symbol === "&" && isNull(left);
      const right = this.#binary(level + 1, live && !settled);
      this.#budget.charge(1 + ((left.length + right.length) >> 6));
      if (live) left = operators[symbol]!(left, right, this.#budget);
    }
    return left;
  }

  #operand(live: boolean): string {
    const word = this.#take();
    if (word === "+") return this.#take();
    if (word === ")") throw new Failure("syntax error: unexpected ')'");
    if (word !== "(" && !Object.hasOwn(keywords, word)) return word;
    this.#budget.require("maxNesting", ++this.#depth);
    const value = word === "(" ? this.#group(live) : this.#keyword(word, live);
    this.#depth--;
    return value;
  }

  #keyword(word: string, live: boolean): string {
    const { arity, apply } = keywords[word]!;
    const operands = Array.from({ length: arity }, () => this.#operand(live));
    return live ? apply(operands, this.#budget) : "";
  }

  #group(live: boolean): string {
    const value = this.#binary(0, live);
    const next = this.#words[this.#position++];
    if (next === undefined) throw new Failure(`syntax error: expecting ')' after ${quote(this.#words.at(-1)!)}`);
    if (next !== ")") throw new Failure(`syntax error: expecting ')' instead of ${quote(next)}`);
    return value;
  }

  #take(): string {
    const word = this.#words[this.#position++];
    if (word === undefined) throw new Failure(`syntax error: missing argument after ${quote(this.#words.at(-1)!)}`);
    return word;
  }
}
