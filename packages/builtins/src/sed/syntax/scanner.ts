import { byteLength } from "@x/kernel";
import { Failure } from "@x/utility";

/** The text of one `-e` or `-f`. */
export interface Script {
  readonly text: string;
  /** The file's name, or the number of the expression. */
  readonly origin: string | number;
}

/** Reads a script. A message gives the position that was reached, so what is consumed before a fault follows GNU. */
export class Scanner {
  position = 0;
  readonly #script: Script;
  readonly #text: string;

  constructor(script: Script) {
    this.#script = script;
    this.#text = script.text;
  }

  /** The next character, or the empty string at the end. */
  peek(): string {
    return this.#text.charAt(this.position);
  }

  next(): string {
    const character = this.peek();
    this.position += character.length;
    return character;
  }

  eat(character: string): boolean {
    if (this.peek() !== character) return false;
    this.position++;
    return true;
  }

  /** Consumes what a sticky expression matches here, which may be nothing. */
  take(expression: RegExp): string {
    const start = this.position;
    expression.lastIndex = start;
    if (expression.test(this.#text)) this.position = expression.lastIndex;
    return this.#text.slice(start, this.position);
  }

  skipBlanks(): this {
    for (let next = this.peek(); next === " " || next === "\t"; next = this.peek()) this.position++;
    return this;
  }

  number(): number | undefined {
    const digits = this.skipBlanks().take(/\d*/y);
    return digits === "" ? undefined : Number(digits);
  }

  /** The text up to an unescaped delimiter, less the backslashes that only protect it or a newline. */
  delimited(delimiter: string, kind: "regex" | "replacement", unterminated: string): string {
    if (delimiter > "\x7f") this.fail("delimiter character is not a single-byte character");
    let text = "";
    for (let character = this.#nextInLine(unterminated); character !== delimiter; ) {
      if (character === "\\") {
        const escaped = this.next() || this.fail(unterminated);
        const protects = escaped === "\n" || (escaped === delimiter && (kind === "regex" || escaped !== "&"));
        text += protects ? escaped : `\\${escaped}`;
      } else text += character === "[" && kind === "regex" ? this.#bracket(unterminated) : character;
      character = this.#nextInLine(unterminated);
    }
    return text;
  }

  /** A delimiter means nothing inside brackets. */
  #bracket(unterminated: string): string {
    const start = this.position - 1;
    this.take(/\^?\]?/y);
    for (
      let character = this.#nextInLine(unterminated);
      character !== "]";
      character = this.#nextInLine(unterminated)
    ) {
      const mark = character === "[" ? this.take(/[.:=]/y) : "";
      while (mark !== "" && !(this.#nextInLine(unterminated) === mark && this.eat("]")));
    }
    return this.#text.slice(start, this.position);
  }

  #nextInLine(message: string): string {
    const character = this.peek();
    if (character === "" || character === "\n") this.fail(message);
    this.position++;
    return character;
  }

  /** Once a script has been read, GNU knows its lines but no longer its characters. */
  place(position = this.position, stillReading = true): string {
    const { origin } = this.#script;
    const before = this.#text.slice(0, position);
    if (typeof origin === "string") return `file ${origin} line ${before.split("\n").length}`;
    return `-e expression #${origin}, char ${stillReading ? byteLength(before) : 0}`;
  }

  fail(message: string): never {
    throw new Failure(`${this.place()}: ${message}`, 1);
  }
}
