import { type Budget, encode, TextBuilder } from "@x/kernel";
import { quote } from "../messages/quote.ts";
import { type LongDouble, scanLongDouble } from "./long-double.ts";
import type { PrintfDialect } from "./template.ts";

/** A message, and how much output came before it. */
export interface PrintfProblem {
  readonly message: string;
  readonly offset: number;
}

const plainInteger = /^-?[1-9]\d{0,14}$/;
const integerSyntax = /^[ \t-\r]*([-+]?)(0[xX][\da-fA-F]+|0[0-7]*|\d+)/;
const maxSigned = 2n ** 63n - 1n;
const shortOutput = 4096;
const maxUnsigned = 2n ** 64n - 1n;

/** Hands out the arguments of one `printf` as the conversions want them, and keeps its output and its complaints. */
export class PrintfArguments {
  status = 0;
  used = 0;
  readonly problems: PrintfProblem[] = [];
  #recent = "";
  /** What came before that. Most output is too short to be worth a builder. */
  #earlier: TextBuilder | undefined;
  readonly #budget: Budget;
  readonly #values: readonly string[];
  readonly #dialect: PrintfDialect;
  readonly #bytewise: boolean;

  constructor(values: readonly string[], dialect: PrintfDialect, bytewise: boolean, budget: Budget) {
    this.#budget = budget;
    this.#values = values;
    this.#dialect = dialect;
    this.#bytewise = bytewise;
  }

  get output(): string {
    return this.#earlier ? this.#earlier.text + this.#recent : this.#recent;
  }

  get length(): number {
    return (this.#earlier?.length ?? 0) + this.#recent.length;
  }

  print(text: string): void {
    if (this.length + text.length > this.#budget.limits.maxStringSize) this.#budget.exceed("maxStringSize");
    this.#recent += text;
    if (this.#recent.length < shortOutput) return;
    this.#earlier ??= new TextBuilder(this.#budget);
    this.#earlier.append(this.#recent);
    this.#recent = "";
  }

  get exhausted(): boolean {
    return this.used >= this.#values.length;
  }

  warn(message: string): void {
    this.problems.push({ message, offset: this.length });
  }

  fail(message: string): void {
    this.warn(message);
    this.status = 1;
  }

  text(): string {
    return this.exhausted ? "" : this.#values[this.used++]!;
  }

  /** C's `strtoimax` or `strtoumax`. */
  integer(signed: boolean): number | bigint {
    const text = this.text();
    if (plainInteger.test(text)) return Number(text);
    const character = this.#character(text);
    if (character !== undefined) return character;

    const [{ length } = "", sign, digits = "0"] = integerSyntax.exec(text) ?? [];
    const magnitude = parseMagnitude(digits);
    const limit = !signed ? maxUnsigned : sign === "-" ? maxSigned + 1n : maxSigned;
    this.#check(text, length, magnitude > limit);
    if (magnitude > limit) return signed && sign === "-" ? -limit : limit;
    return sign === "-" ? -magnitude : magnitude;
  }

  /** C's `strtold`. Given how many decimals will be shown, it is a double wherever that shows the same. */
  float(decimals?: number): number | LongDouble {
    const text = this.text();
    if (decimals !== undefined && doubleSuffices(text, decimals)) return Number(text);
    const character = this.#character(text);
    if (character !== undefined) return scanLongDouble(`${character}`).value;
    const { value, length, outOfRange } = scanLongDouble(text);
    this.#check(text, length, outOfRange);
    return value;
  }

  /** After a quotation mark, a character stands for its code. */
  #character(text: string): number | undefined {
    if (text[0] !== "'" && text[0] !== '"') return undefined;
    if (text.length === 1) return this.#dialect === "bash" ? 0 : undefined;
    const point = text.codePointAt(1)!;
    const character = String.fromCodePoint(point);
    const rest = text.slice(1 + character.length);
    if (rest !== "" && this.#dialect === "gnu") {
      this.warn(`warning: ${rest}: character(s) following character constant have been ignored`);
    }
    return this.#bytewise || (point >= 0xdc80 && point <= 0xdcff) ? encode(character)[0] : point;
  }

  #check(text: string, length: number, outOfRange: boolean): void {
    if (length === text.length && !outOfRange) return;
    if (this.#dialect === "gnu") {
      const malformed = length === 0 ? "expected a numeric value" : "value not completely converted";
      this.fail(`${quote(text)}: ${outOfRange ? "Numerical result out of range" : malformed}`);
    } else if (length === text.length) this.warn(`warning: ${text}: Numerical result out of range`);
    else this.fail(`${text}: invalid ${/^0\d/.test(text) ? "octal " : text.startsWith("0x") ? "hex " : ""}number`);
  }
}

/** A double holds 15 digits, so with no more than that it can differ only in which side of a tie it falls on. */
function doubleSuffices(text: string, decimals: number): boolean {
  if (text.length > 15 || !/^-?\d+(\.\d*)?$/.test(text)) return false;
  const point = text.includes(".") ? text.indexOf(".") : text.length;
  return point + decimals <= 15 && !/^50*$/.test(text.slice(point + 1 + decimals));
}

/** Digits past those that already overflow are dropped. */
function parseMagnitude(digits: string): bigint {
  const prefix = /^0x/i.test(digits) ? "0x" : digits[0] === "0" ? "0o" : "";
  return BigInt(`${prefix}0${digits.replace(/^(0x)?0*/i, "").slice(0, 24)}`);
}
