import { compareText } from "@x/kernel";

const numericPrefix = /^[ \t\n\r\f\v]*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)/;
const specialNumber = /^\s*([-+])(inf|nan)\s*$/i;

/** Text that came from outside the program. It counts as a number if it looks like one. */
export class InputText {
  readonly text: string;
  #number: number | undefined | null = null;

  constructor(text: string) {
    this.text = text;
  }

  /** `undefined` unless all of the text is a number. */
  get number(): number | undefined {
    if (this.#number === null) this.#number = parseWhole(this.text);
    return this.#number;
  }
}

/**
 * A whole number that `for (key in array)` gave. It is a string, except that gawk compares it with a number as a
 * number, until it has been compared once or used as text. Its copies share that state.
 */
export class Subscript {
  readonly key: number;
  readonly number = undefined;
  #isText = false;

  constructor(key: number) {
    this.key = key;
  }

  get text(): string {
    this.#isText = true;
    return `${this.key}`;
  }

  takeNumber(): number | undefined {
    const number = this.#isText ? undefined : this.key;
    this.#isText = true;
    return number;
  }
}

/** `undefined` is the value of what was never assigned: both `""` and 0. */
export type Value = number | string | InputText | Subscript | undefined;

/** Most numbers in input are short runs of digits, which need no regular expression. Gives -1 for anything else. */
export function parseDigits(text: string): number {
  if (text.length === 0 || text.length > 15) return -1;
  let number = 0;
  for (let index = 0; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 0x30;
    if (digit < 0 || digit > 9) return -1;
    number = number * 10 + digit;
  }
  return number;
}

function parseSpecial(text: string): number | undefined {
  const match = specialNumber.exec(text);
  if (!match) return undefined;
  return match[2]!.toLowerCase() === "nan" ? Number.NaN : Number(`${match[1]}Infinity`);
}

function parseWhole(text: string): number | undefined {
  const digits = parseDigits(text);
  if (digits >= 0) return digits;
  const match = numericPrefix.exec(text);
  if (!match) return parseSpecial(text);
  return text.slice(match[0].length).trim() === "" ? Number(match[1]) : undefined;
}

export function parseNumber(text: string): number {
  const digits = parseDigits(text);
  if (digits >= 0) return digits;
  const match = numericPrefix.exec(text);
  return match ? Number(match[1]) : (parseSpecial(text) ?? 0);
}

export function toNumber(value: Value): number {
  if (typeof value === "number") return value;
  if (value === undefined) return 0;
  if (typeof value === "string") return parseNumber(value);
  return value.number ?? (value instanceof Subscript ? value.key : parseNumber(value.text));
}

/** The number that a value is compared as, or `undefined` if it is compared as text. */
export function comparableNumber(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (value === undefined) return 0;
  return typeof value === "string" ? undefined : value.number;
}

/** The same, where one side is a `Subscript`. Beside one, what was never assigned is text. */
export function numberBesideSubscript(value: Value): number | undefined {
  if (value instanceof Subscript) return value.takeNumber();
  return value === undefined ? undefined : comparableNumber(value);
}

export function isTrue(value: Value): boolean {
  if (typeof value === "number") return value !== 0;
  if (typeof value === "string") return value !== "";
  return value !== undefined && (value.number === undefined ? value.text !== "" : value.number !== 0);
}

export function compareStrings(left: string, right: string, ignoreCase: boolean): number {
  if (left === right) return 0;
  return ignoreCase ? compareText(left.toLowerCase(), right.toLowerCase()) : compareText(left, right);
}
