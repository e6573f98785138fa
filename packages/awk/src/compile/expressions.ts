import { commit, isLong } from "@x/kernel";
import type { Regex } from "@x/pattern";
import { Failure } from "@x/utility";
import { compileBuiltin } from "../functions/table.ts";
import { type AwkArray, type Cell, type Key, keyOfText, type Place } from "../runtime/cells.ts";
import { isTrue, toNumber, type Value } from "../runtime/values.ts";
import { unescapeString } from "../syntax/escapes.ts";
import { type Expression, ProgramError } from "../syntax/tree.ts";
import { compileCall, compileGetline } from "./calls.ts";
import { Emitter, type Evaluate } from "./emitter.ts";
import { arithmetic, comparison, operation } from "./operators.ts";

type Of<Kind> = Expression extends infer Node
  ? Node extends { kind: infer Kinds }
    ? Kind extends Kinds
      ? Node
      : never
    : never
  : never;

/** Compiles an expression for the type that its context wants, so that most conversions cost nothing at run time. */
export class ExpressionCompiler extends Emitter {
  /** Those of the function that is being compiled. */
  parameters: readonly string[] = [];

  value(expression: Expression): Evaluate<Value> {
    const { machine } = this;
    this.waits(expression);
    switch (expression.kind) {
      case "number":
      case "arithmetic":
      case "prefix":
      case "postfix":
      case "unary":
        return this.number(expression);
      case "string":
      case "concatenation":
        return this.text(expression);
      case "regex":
      case "comparison":
      case "match":
      case "logical":
      case "in": {
        const condition = this.condition(expression);
        return () => (condition() ? 1 : 0);
      }
      case "variable":
      case "element":
        return this.#read(expression);
      case "field": {
        const index = this.#fieldIndex(expression.operands[0]);
        return () => machine.record.valueAt(index());
      }
      case "group":
        return this.value(expression.operands[0]);
      case "assignment":
        return this.#assignment(expression);
      case "conditional":
        return this.#conditional(expression);
      case "builtin":
        return compileBuiltin(this, expression);
      case "call":
        return compileCall(this, expression);
      case "getline":
        return compileGetline(this, expression);
      case "list":
        throw new ProgramError("syntax error: a list in parentheses needs `in' after it", expression.at);
    }
  }

  number(expression: Expression): Evaluate<number> {
    this.waits(expression);
    switch (expression.kind) {
      case "number": {
        const number = Number(expression.text);
        return () => number;
      }
      case "group":
        return this.number(expression.operands[0]);
      case "arithmetic": {
        const {
          text,
          operands: [left, right],
        } = expression;
        if ("/%".includes(text) && left.kind === "number" && right.kind === "number" && Number(right.text) === 0) {
          throw new ProgramError("division by zero attempted", expression.at);
        }
        return arithmetic(text, this.before(this.number(left), [right]), this.number(right));
      }
      case "unary":
        return this.#unary(expression.text, expression.operands[0]);
      case "prefix":
      case "postfix":
        return this.#step(expression);
      case "field": {
        const { record } = this.machine;
        const index = this.#fieldIndex(expression.operands[0]);
        return () => record.numberAt(index());
      }
      default: {
        const value = this.value(expression);
        return () => toNumber(value());
      }
    }
  }

  /** `format` is `OFMT` for what is printed. */
  text(expression: Expression, format?: Cell): Evaluate<string> {
    const { machine } = this;
    this.waits(expression);
    if (expression.kind === "string") {
      const text = machine.ingest(unescapeString(expression.text, (message) => machine.warn(message)));
      return () => text;
    }
    if (expression.kind === "concatenation")
      return this.joined(this.inOrder(expression.operands, (operand) => this.text(operand)));
    if (expression.kind === "field" && !format) {
      const index = this.#fieldIndex(expression.operands[0]);
      return () => machine.record.textAt(index());
    }
    const value = this.value(expression);
    return () => machine.text(value(), format);
  }

  joined(parts: readonly Evaluate<string>[], separator?: Cell): Evaluate<string> {
    const { machine } = this;
    const { budget } = machine;
    if (parts.length === 1) return parts[0]!;
    return () => {
      let text = parts[0]!();
      for (let index = 1; index < parts.length; index++) {
        const part = parts[index]!();
        text += separator ? machine.text(separator.get()) + part : part;
        budget.require("maxStringSize", text.length);
      }
      if (isLong(text)) machine.bePatient();
      return text;
    };
  }

  condition(expression: Expression): Evaluate<boolean> {
    const { machine } = this;
    this.waits(expression);
    switch (expression.kind) {
      case "regex": {
        const regex = this.regex(expression);
        return () => regex().test(machine.record.text, machine.budget);
      }
      case "group":
        return this.condition(expression.operands[0]);
      case "match": {
        const [subject, pattern] = expression.operands;
        const text = this.before(this.text(subject), [pattern]);
        const regex = this.regex(pattern);
        const expected = expression.text === "~";
        return () => {
          const tested = text();
          return regex().test(tested, machine.budget) === expected;
        };
      }
      case "comparison": {
        const [left, right] = this.inOrder(expression.operands, (operand) => this.value(operand));
        return comparison(expression.text, () => machine.compare(left!(), right!()));
      }
      case "logical":
        return this.#logical(expression);
      case "in": {
        const [name, ...subscripts] = expression.operands;
        const key = this.before(this.key(subscripts), [name]);
        const array = this.array(name);
        return () => array().cells.has(key());
      }
      default: {
        const value = this.value(expression);
        return () => isTrue(value());
      }
    }
  }

  /** A literal stands for itself here, and not for a match against `$0`. */
  regex(expression: Expression): Evaluate<Regex> {
    const { machine } = this;
    if (expression.kind !== "regex") {
      const source = this.text(expression);
      return () => machine.regex(source());
    }
    const source = machine.ingest(expression.text.replace(/\\./gs, (pair) => (pair === "\\\n" ? "" : pair)));
    try {
      const usual = machine.regex(source);
      const { ignoreCase } = machine;
      return () => (machine.ignoreCase === ignoreCase ? usual : machine.regex(source));
    } catch (error) {
      throw error instanceof Failure ? new ProgramError(error.message, expression.at) : error;
    }
  }

  key(subscripts: readonly Expression[]): Evaluate<Key> {
    const { machine } = this;
    const [first, second] = subscripts;
    if (first?.kind === "field" && !second) {
      const index = this.#fieldIndex(first.operands[0]);
      return () => machine.record.keyAt(index());
    }
    if (first && !second) {
      const value = this.value(first);
      return () => machine.key(value());
    }
    const text = this.joined(
      this.inOrder(subscripts, (subscript) => this.text(subscript)),
      machine.variables.SUBSEP,
    );
    return () => keyOfText(text());
  }

  cell(expression: Expression): Evaluate<Cell> {
    const { machine } = this;
    const { text: name, at } = expression;
    this.waits(expression);
    if (expression.kind === "element") {
      const [parent, ...subscripts] = expression.operands;
      const global = this.#global(parent);
      const array = global ? () => global.array() : this.before(this.array(parent), subscripts);
      const key = this.key(subscripts);
      return global ? () => global.array().at(key()) : () => array().at(key());
    }
    if (expression.kind !== "variable") throw new ProgramError("an array's name is needed here", at);
    const index = this.parameters.indexOf(name);
    if (index >= 0) return () => machine.frame.locals[index]!;
    if (machine.routines.has(name)) {
      throw new ProgramError(
        `function \`${name}' called with space between name and \`(', or used as a variable or an array`,
        at,
      );
    }
    const cell = machine.variables.named(name);
    return () => cell;
  }

  array(expression: Expression): Evaluate<AwkArray> {
    const cell = this.cell(expression);
    return () => cell().array();
  }

  /** A cell where the expression names one, since it may hold an array; otherwise a value. */
  argument(expression: Expression): Evaluate<Value | Cell> {
    return expression.kind === "variable" || expression.kind === "element"
      ? this.cell(expression)
      : this.value(expression);
  }

  place(expression: Expression): Evaluate<Place> {
    if (expression.kind !== "field") return this.cell(expression);
    const { record } = this.machine;
    const index = this.#fieldIndex(expression.operands[0]);
    return () => {
      const field = index();
      return { get: () => record.claim(field), set: (value) => record.assign(field, value) };
    };
  }

  #read(expression: Expression): Evaluate<Value> {
    const global = this.#global(expression);
    if (global) return () => global.get();
    const cell = this.cell(expression);
    return () => cell().get();
  }

  /** A global's cell is known at compile time, which saves a call at each use. */
  #global(expression: Expression): Cell | undefined {
    const isGlobal = expression.kind === "variable" && !this.parameters.includes(expression.text);
    return isGlobal ? this.cell(expression)() : undefined;
  }

  #fieldIndex(expression: Expression): Evaluate<number> {
    const number = this.number(expression);
    if (expression.kind === "number" && Number.isInteger(number())) return number;
    return () => Math.trunc(number()) + 0;
  }

  #unary(operator: string, operand: Expression): Evaluate<number> {
    if (operator === "!") {
      const condition = this.condition(operand);
      return () => (condition() ? 0 : 1);
    }
    const number = this.number(operand);
    return operator === "-" ? () => -number() : number;
  }

  #step({ kind, text, operands }: Of<"prefix">): Evaluate<number> {
    const place = this.place(operands[0]);
    const step = text === "++" ? 1 : -1;
    const givesOld = kind === "postfix";
    const { budget } = this.machine;
    return () => {
      const target = place();
      const old = toNumber(target.get());
      target.set(old + step);
      commit(budget);
      return givesOld ? old : old + step;
    };
  }

  /** As in gawk, the right side is evaluated before the left. */
  #assignment({ text, operands: [left, right] }: Of<"assignment">): Evaluate<Value> {
    const { budget } = this.machine;
    if (text === "=") {
      const value = this.before(this.value(right), [left]);
      const place = this.place(left);
      return () => {
        const result = value();
        place().set(result);
        commit(budget);
        return result;
      };
    }
    const number = this.before(this.number(right), [left]);
    const place = this.place(left);
    const operate = operation(text[0]!);
    return () => {
      const operand = number();
      const target = place();
      const result = operate(toNumber(target.get()), operand);
      target.set(result);
      commit(budget);
      return result;
    };
  }

  #logical({ text, operands: [first, second] }: Of<"logical">): Evaluate<boolean> {
    const left = this.condition(first);
    if (!this.waits(second)) {
      const right = this.condition(second);
      return text === "&&" ? () => left() && right() : () => left() || right();
    }
    const { load, store } = this.temporary<boolean>();
    const end = this.label();
    this.emit(() => store(left()));
    this.jumpIf(load, text === "||", end);
    const right = this.condition(second);
    this.emit(() => store(right()));
    this.mark(end);
    return load;
  }

  #conditional({ operands: [test, first, second] }: Of<"conditional">): Evaluate<Value> {
    const condition = this.condition(test);
    if (!this.waits(first) && !this.waits(second)) {
      const [consequent, alternative] = [this.value(first), this.value(second)];
      return () => (condition() ? consequent() : alternative());
    }
    const { load, store } = this.temporary<Value>();
    const [otherwise, end] = [this.label(), this.label()];
    this.jumpIf(condition, false, otherwise);
    const consequent = this.value(first);
    this.emit(() => store(consequent()));
    this.jump(end);
    this.mark(otherwise);
    const alternative = this.value(second);
    this.emit(() => store(alternative()));
    this.mark(end);
    return load;
  }
}
