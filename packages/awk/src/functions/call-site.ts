import type { Regex } from "@x/pattern";
import type { Evaluate } from "../compile/emitter.ts";
import type { ExpressionCompiler } from "../compile/expressions.ts";
import type { AwkArray } from "../runtime/cells.ts";
import type { Machine } from "../runtime/machine.ts";
import type { Value } from "../runtime/values.ts";
import type { Expression } from "../syntax/tree.ts";

/** Compiles one call of a built-in function. The number of arguments has been checked. */
export type Builtin = (site: CallSite, machine: Machine) => Evaluate<Value>;

/** Hands out the arguments of a call from left to right, each compiled for the type that is asked for. */
export class CallSite {
  readonly compiler: ExpressionCompiler;
  readonly call: Expression;
  readonly #lastWaiting: number;
  #taken = 0;

  constructor(compiler: ExpressionCompiler, call: Expression) {
    this.compiler = compiler;
    this.call = call;
    this.#lastWaiting = call.operands.findLastIndex((operand) => compiler.waits(operand));
  }

  /** The argument that comes next, if there is one. */
  get next(): Expression | undefined {
    return this.call.operands[this.#taken];
  }

  take<T>(compile: (argument: Expression) => Evaluate<T>): Evaluate<T> {
    const evaluate = compile(this.next!);
    return this.#taken++ < this.#lastWaiting ? this.compiler.keep(evaluate) : evaluate;
  }

  value(): Evaluate<Value> {
    return this.take((argument) => this.compiler.value(argument));
  }

  number(): Evaluate<number> {
    return this.take((argument) => this.compiler.number(argument));
  }

  text(): Evaluate<string> {
    return this.take((argument) => this.compiler.text(argument));
  }

  regex(): Evaluate<Regex> {
    return this.take((argument) => this.compiler.regex(argument));
  }

  array(): Evaluate<AwkArray> {
    return this.take((argument) => this.compiler.array(argument));
  }

  rest(): Evaluate<Value[]> {
    const values: Evaluate<Value>[] = [];
    while (this.next) values.push(this.value());
    return () => values.map((value) => value());
  }
}
