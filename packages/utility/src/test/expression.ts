import { type Budget, byteLength } from "@x/kernel";
import { Failure } from "../messages/failure.ts";
import { quote } from "../messages/quote.ts";
import { compareWords, integerOf, type TestDialect } from "./comparisons.ts";
import { isFileOperator } from "./files.ts";

/** What an expression cannot tell from its own words: something about one file or two, or about the shell. */
export interface Question {
  readonly operator: string;
  readonly operand: string;
  readonly other?: string;
}

export interface ExpressionSettings {
  readonly dialect: TestDialect;
  readonly bracketed: boolean;
  readonly budget: Budget;
}

const fileComparison = /^-(nt|ot|ef)$/;
const integerComparison = /^-(eq|ne|lt|le|gt|ge)$/;

/** Evaluates the words of `test` as it parses them. Like the originals, it never skips a side of `-a` or `-o`. */
export class Expression {
  readonly #words: readonly string[];
  readonly #settings: ExpressionSettings;
  readonly #isBash: boolean;
  readonly #ask: (question: Question) => boolean;
  #position = 0;
  #depth = 0;

  constructor(words: readonly string[], settings: ExpressionSettings, ask: (question: Question) => boolean) {
    this.#words = words;
    this.#settings = settings;
    this.#isBash = settings.dialect === "bash";
    this.#ask = ask;
  }

  evaluate(): boolean {
    this.#settings.budget.charge(this.#words.length);
    const value = this.#counted(this.#words.length);
    const extra = this.#peek();
    if (extra === undefined) return value;
    if (!this.#isBash) throw syntaxError(`extra argument ${quote(extra)}`);
    throw syntaxError(extra[0] === "-" ? `syntax error: \`${extra}' unexpected` : "too many arguments");
  }

  /** POSIX decides by the number of words what up to four of them mean. */
  #counted(count: number): boolean {
    if (count === 0) return false;
    if (count === 1) return this.#take() !== "";
    if (count > 4) return this.#or();
    const middle = this.#peek(1)!;
    if (count === 3 && this.#isBinary(middle)) return this.#binary();
    if (count === 3 && this.#isBash && (middle === "-a" || middle === "-o")) {
      const [left, , right] = [this.#take(), this.#take(), this.#take()];
      return middle === "-a" ? left !== "" && right !== "" : left !== "" || right !== "";
    }
    if (this.#accept("!")) return !this.#counted(count - 1);
    if (count === 2) return this.#twoWords();
    if (this.#peek(count - 1) === ")" && this.#accept("(")) {
      const value = this.#counted(count - 2);
      this.#position++;
      return value;
    }
    if (count === 4 || middle === "-a" || middle === "-o") return this.#or();
    throw syntaxError(`${this.#show(middle)}: binary operator expected`);
  }

  #twoWords(): boolean {
    if (!this.#isBash && !/^-.$/.test(this.#peek()!)) throw this.#missingWord();
    return this.#unary();
  }

  #or(): boolean {
    let value = this.#and();
    while (this.#accept("-o")) value = this.#and() || value;
    return value;
  }

  #and(): boolean {
    let value = this.#term();
    while (this.#accept("-a")) value = this.#term() && value;
    return value;
  }

  #term(): boolean {
    let negated = false;
    while (this.#accept("!")) negated = !negated;
    return this.#primary() !== negated;
  }

  #primary(): boolean {
    if (this.#accept("(")) return this.#group();
    const word = this.#peek();
    const left = this.#words.length - this.#position;
    if (word === undefined) throw this.#missingWord();
    if (!this.#isBash && word === "-l" && left >= 4 && this.#isBinary(this.#peek(2)!)) return this.#binary(true);
    if (left >= 3 && this.#isBinary(this.#peek(1)!)) return this.#binary();
    // Within a longer expression, bash takes only a number as the operand of `-t`.
    if (this.#isBash && left >= 2 && !/^\s*[-+]?\d+\s*$/.test(this.#peek(1)!) && this.#accept("-t")) return false;
    if (this.#isBash ? left >= 2 && this.#isUnary(word) : /^-.$/.test(word)) return this.#unary();
    return this.#take() !== "";
  }

  #group(): boolean {
    this.#settings.budget.require("maxNesting", ++this.#depth);
    if (this.#peek() === undefined) throw this.#missingWord();
    const value = this.#isBash ? this.#or() : this.#counted(this.#wordsInGroup());
    this.#depth--;
    if (this.#accept(")")) return value;
    const expected = `${this.#isBash ? "`)'" : quote(")")} expected`;
    const found = this.#peek() ?? (this.#settings.bracketed ? "]" : undefined);
    throw syntaxError(found === undefined ? expected : `${expected}, found ${this.#show(found)}`);
  }

  /** coreutils applies POSIX's rules for few words within parentheses too. */
  #wordsInGroup(): number {
    const count = [1, 2, 3, 4].find((ahead) => this.#peek(ahead) === ")");
    return count ?? this.#words.length - this.#position;
  }

  #unary(): boolean {
    const operator = this.#take();
    if (!this.#isUnary(operator)) throw syntaxError(`${this.#show(operator)}: unary operator expected`);
    const operand = this.#take();
    if (operator === "-n") return operand !== "";
    if (operator === "-z") return operand === "";
    if (operator === "-t" && !this.#isBash) integerOf(operand, "gnu");
    return this.#ask({ operator, operand });
  }

  /** In coreutils, `-l STRING` is an integer: the string's length. */
  #binary(leftIsLength = false): boolean {
    const left = leftIsLength ? this.#takeLength() : this.#take();
    const operator = this.#take();
    const rightIsLength = !this.#isBash && this.#peek() === "-l" && this.#peek(1) !== undefined;
    const right = rightIsLength && integerComparison.test(operator) ? this.#takeLength() : this.#take();
    return (
      compareWords(left, operator, right, this.#settings.dialect) ??
      this.#ask({ operator, operand: left, other: right })
    );
  }

  #takeLength(): string {
    this.#position++;
    return `${byteLength(this.#take())}`;
  }

  #isUnary(word: string): boolean {
    if (word === "-n" || word === "-z") return true;
    return this.#isBash ? isFileOperator(word) || /^-[ovR]$/.test(word) : isFileOperator(word) && word !== "-a";
  }

  #isBinary(word: string): boolean {
    if (word === "<" || word === ">") return this.#isBash;
    return /^[=!]?=$/.test(word) || integerComparison.test(word) || fileComparison.test(word);
  }

  #peek(ahead = 0): string | undefined {
    return this.#words[this.#position + ahead];
  }

  #take(): string {
    const word = this.#words[this.#position++];
    if (word === undefined) throw this.#missingWord();
    return word;
  }

  #accept(word: string): boolean {
    if (this.#peek() !== word) return false;
    this.#position++;
    return true;
  }

  #show(word: string): string {
    return this.#isBash ? word : quote(word);
  }

  #missingWord(): Failure {
    return syntaxError(this.#isBash ? "argument expected" : `missing argument after ${quote(this.#words.at(-1)!)}`);
  }
}

function syntaxError(message: string): Failure {
  return new Failure(message, 2);
}
