import type { Integer } from "../context.ts";
import { add, operations } from "./integers.ts";
import { Fault, holeAt, holeMark } from "./source.ts";

export interface Variable {
  readonly kind: "variable";
  readonly name: string;
  /** The text between the brackets, whose meaning depends on the kind of array. */
  readonly subscript: string | undefined;
}

export type Operand =
  Variable | { readonly kind: "number"; readonly value: Integer } | { readonly kind: "hole"; readonly index: number };

/** An operand, an operator's text, or `""` at the end. `++x` and `x++` stand for the two uses of `++`. */
export type Token = Operand | string;

const blanks = /[ \t\n]*/y;
const name = /[A-Za-z_]\w*/y;
const numeral = /\d[\w#@]*/y;
const operator = /<<=?|>>=?|\*\*|&&|\|\||[-+*/%&|^<>=!]=?|[~?:,()]/y;
const nameAhead = /[ \t\n]*[A-Za-z_]/y;
const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_";

/** The offset of the `]` that closes the `[` at `open`, or -1. */
function closingBracket(source: string, open: number): number {
  let depth = 0;
  for (let index = open; index < source.length; index++) {
    const character = source[index];
    if (character === "\\") index++;
    else if (character === "'" || character === '"') index = Math.max(index, source.indexOf(character, index + 1));
    else if (character === "[") depth++;
    else if (character === "]" && --depth === 0) return index;
  }
  return -1;
}

export class Scanner {
  readonly source: string;
  token: Token = "";
  /** Where the latest token began. The end of the text does not count as one. */
  start = 0;
  #offset = 0;

  constructor(source: string) {
    this.source = source;
  }

  fault(problem: string): Fault {
    return new Fault(this.source, problem, this.start);
  }

  advance(): void {
    this.#take(blanks);
    if (this.#offset >= this.source.length) {
      this.token = "";
      return;
    }
    this.start = this.#offset;
    this.token = this.#operand() ?? this.#step() ?? this.#take(operator) ?? this.#reject();
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#offset;
    if (!pattern.test(this.source)) return undefined;
    const text = this.source.slice(this.#offset, pattern.lastIndex);
    this.#offset = pattern.lastIndex;
    return text;
  }

  #reject(): never {
    const afterOperand = typeof this.token === "object" || this.token === "x++" || this.token === "x--";
    throw this.fault(`syntax error: ${afterOperand ? "invalid arithmetic operator" : "operand expected"}`);
  }

  #operand(): Operand | undefined {
    if (this.source[this.start] === holeMark) {
      this.#offset += 2;
      return { kind: "hole", index: holeAt(this.source, this.start) };
    }
    const variable = this.#take(name);
    if (variable) return { kind: "variable", name: variable, subscript: this.#subscript() };
    const number = this.#take(numeral);
    return number ? { kind: "number", value: this.#valueOf(number) } : undefined;
  }

  #subscript(): string | undefined {
    const open = this.#offset;
    if (this.source[open] !== "[") return undefined;
    const close = closingBracket(this.source, open);
    if (close < 0) throw this.fault("bad array subscript");
    this.#offset = close + 1;
    return this.source.slice(open + 1, close);
  }

  /** `++` and `--` are two signs unless they touch a variable. */
  #step(): string | undefined {
    const pair = this.source.slice(this.start, this.start + 2);
    if (pair !== "++" && pair !== "--") return undefined;
    const afterVariable = typeof this.token === "object" && this.token.kind === "variable";
    nameAhead.lastIndex = this.start + 2;
    if (!afterVariable && !nameAhead.test(this.source)) return undefined;
    this.#offset += 2;
    return afterVariable ? `x${pair}` : `${pair}x`;
  }

  #valueOf(text: string): Integer {
    const fault = (problem: string) => new Fault(this.source.slice(0, this.#offset), problem, this.start);
    let hasBase = text[0] === "0";
    let base = hasBase ? 8 : 10;
    let value: Integer = 0;
    const hexadecimal = /^0x/i.test(text);
    if (hexadecimal) base = 16;
    for (let index = hexadecimal ? 2 : 0; index < text.length; index++) {
      const character = text[index]!;
      if (character === "#") {
        if (hasBase) throw fault("invalid number");
        if (value < 2 || value > 64) throw fault("invalid arithmetic base");
        if ((text[index + 1] ?? "#") === "#") throw fault("invalid integer constant");
        base = Number(value);
        hasBase = true;
        value = 0;
        continue;
      }
      const digit = digits.indexOf(base <= 36 ? character.toLowerCase() : character);
      if (digit >= base) throw fault("value too great for base");
      value = add(operations["*"]!(value, base), digit);
    }
    return value;
  }
}
