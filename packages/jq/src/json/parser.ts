import { type Budget, byteLength, isLong, lengthy, piecesOf, runTaskSync, type Task, turn } from "@x/kernel";
import { type Container, maxDepth, sizeOf, type Value } from "../values/value.ts";
import { fail, JsonError, readWord, unescapeString } from "./tokens.ts";

export interface JsonSyntax {
  /** Give `[path, leaf]` and `[path]` events, and never build a container. */
  readonly events?: boolean;
  /** Texts are led by the record separator, as in RFC 7464. */
  readonly sequence?: boolean;
}

interface Level {
  readonly container: Container;
  /** The key that awaits its value. */
  key: string | undefined;
  lastKey: string;
  count: number;
}

const [newline, space, quote, comma, colon, backslash, recordSeparator] = [10, 32, 34, 44, 58, 92, 30];
const [openBracket, closeBracket, openBrace, closeBrace] = [91, 93, 123, 125];
const endsWord = new Uint8Array(128);
for (const character of ' \t\r\n"[]{},:') endsWord[character.charCodeAt(0)] = 1;

/** Parses a stream of JSON texts that arrives in pieces, with jq's leniency, messages and positions. */
export class JsonParser {
  /** Roughly how many bytes the values parsed so far take up. */
  weight = 0;
  readonly #budget: Budget;
  readonly #syntax: JsonSyntax;
  readonly #levels: Level[] = [];
  /** Keys by a hash, so that a million records share their keys' strings. */
  readonly #keys: string[] = new Array(256).fill("");
  #text = "";
  #position = 0;
  /** The pieces of a long token whose end has not come. */
  #waiting = "";
  /** Whether the text ends within a token, so that it is no use scanning it again until there is more. */
  #starved = false;
  #ended = false;
  #skipping = false;
  #line = 1;
  #lineStart = 0;
  #earlierColumns = 0;
  /** A complete value that no container has taken yet. */
  #value: Value | undefined;
  readonly #events: Value[] = [];

  constructor(budget: Budget, syntax: JsonSyntax = {}) {
    this.#budget = budget;
    this.#syntax = syntax;
  }

  /** How many lines jq, which reads by the line, would have read by now. */
  get linesRead(): number {
    return this.#line - (this.#text.includes("\n", this.#position) ? 0 : 1);
  }

  /** Where the parser is within the current text. */
  get path(): Value[] {
    return this.#levels.map(({ container, key, count }) => (Array.isArray(container) ? count : (key ?? null)));
  }

  push(text: string): void {
    const unread = this.#text.length - this.#position;
    this.#waiting += text;
    this.#budget.require("maxStringSize", unread + this.#waiting.length);
    // A long token is scanned again only when its text has doubled.
    if (unread < 4096 || this.#waiting.length >= unread) this.#refill();
  }

  end(): void {
    this.#refill();
    this.#ended = true;
  }

  /** The next value, or `undefined` if that takes more text. Throws a `JsonError`. */
  next(): Value | undefined {
    try {
      return this.#events.shift() ?? this.#scan();
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      const column = this.#earlierColumns + byteLength(this.#text.slice(this.#lineStart, this.#position));
      throw new JsonError(`${error.message} at line ${this.#line}, column ${column}`);
    }
  }

  /** After an error in a sequence, goes on at the next record separator. */
  recover(): void {
    this.#levels.length = 0;
    this.#value = undefined;
    this.#skipping = this.#text.charCodeAt(this.#position - 1) !== recordSeparator;
  }

  #refill(): void {
    this.#earlierColumns += byteLength(this.#text.slice(this.#lineStart, this.#position));
    // Unlike `+`, `join` gives a flat string, which is faster to scan.
    this.#text = [this.#text.slice(this.#position), this.#waiting].join("");
    this.weight += this.#waiting.length;
    this.#waiting = "";
    this.#starved = false;
    this.#position = this.#lineStart = 0;
  }

  #scan(): Value | undefined {
    if (this.#starved) return undefined;
    const text = this.#text;
    if (this.#skipping) {
      const separator = text.indexOf("\x1e", this.#position);
      this.#skipping = separator < 0;
      this.#position = separator < 0 ? text.length : separator;
    }
    while (this.#position < text.length) {
      if (!this.#token(text, text.charCodeAt(this.#position++))) {
        this.#starved = true;
        return undefined;
      }
      if (this.#events.length > 0 || (this.#levels.length === 0 && this.#value !== undefined))
        return this.#takeResult();
    }
    if (this.#ended && this.#levels.length > 0) fail("Unfinished JSON term at EOF");
    return undefined;
  }

  #takeResult(): Value | undefined {
    const event = this.#events.shift();
    if (this.#levels.length > 0) return event;
    const value = this.#value!;
    this.#value = undefined;
    return event ?? (this.#syntax.events ? [[], value] : value);
  }

  /** Returns false, having gone back to its start, if the token may go on in the next piece. */
  #token(text: string, code: number): boolean {
    switch (code) {
      case quote:
        return this.#string(text);
      case colon:
        this.#colon();
        return true;
      case comma:
        this.#comma();
        return true;
      case openBracket:
      case openBrace:
        this.#open(code === openBrace ? new Map() : []);
        return true;
      case closeBracket:
      case closeBrace:
        this.#close(code === closeBrace);
        return true;
      case newline:
        this.#countLine(this.#position);
        return true;
      default:
        if (code <= space && endsWord[code]) return true;
        if (code !== recordSeparator || !this.#syntax.sequence) return this.#word(text);
        return this.#levels.length === 0 || fail("Truncated value");
    }
  }

  #countLine(start: number): void {
    this.#line++;
    this.#lineStart = start;
    this.#earlierColumns = 0;
  }

  #string(text: string): boolean {
    const start = this.#position;
    let plain = true;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === quote) break;
      if (code === backslash) end++;
      if (code === backslash || code < space) plain = false;
    }
    if (end >= text.length) {
      this.#position = start - 1;
      if (!this.#ended) return false;
      this.#passOver(text, text.length);
      fail("Unfinished string at EOF");
    }
    if (plain) this.#position = end + 1;
    else this.#passOver(text, end + 1);
    this.#accept(plain ? this.#intern(text, start, end) : decodeString(text.slice(start, end)));
    return true;
  }

  #intern(text: string, start: number, end: number): string {
    const length = end - start;
    if (text.charCodeAt(end + 1) !== colon) return text.slice(start, end);
    const hash = (length * 31 + text.charCodeAt(start) * 7 + text.charCodeAt(end - 1)) & 255;
    const known = this.#keys[hash]!;
    if (known.length === length && text.startsWith(known, start)) return known;
    this.#keys[hash] = text.slice(start, end);
    return this.#keys[hash];
  }

  #passOver(text: string, end: number): void {
    const passed = text.slice(this.#position, end);
    for (let at = passed.indexOf("\n"); at >= 0; at = passed.indexOf("\n", at + 1))
      this.#countLine(this.#position + at + 1);
    this.#position = Math.max(this.#position, end);
  }

  #word(text: string): boolean {
    const start = this.#position - 1;
    let whole = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= 48 && code <= 57) whole = whole * 10 + code - 48;
      else if ((code < 128 && endsWord[code]) || (code === recordSeparator && this.#syntax.sequence)) break;
      else whole = Number.NaN;
    }
    if (end === text.length && !this.#ended) {
      this.#position = start;
      return false;
    }
    try {
      this.#accept(whole < 1e15 ? whole : readWord(text.slice(start, end)));
    } catch (error) {
      if (!(error instanceof JsonError)) throw error;
      this.#passOver(text, Math.min(end + 1, text.length));
      fail(end === text.length ? `${error.message} at EOF` : error.message);
    }
    this.#position = end;
    // jq reads the character that ends a word along with it, and gives no value if that character is an error.
    if (this.#levels.length === 0 && end < text.length && ",:]}".includes(text[end]!)) this.#value = undefined;
    return true;
  }

  #accept(value: Value): void {
    if (this.#value !== undefined) fail("Expected separator between values");
    this.#value = value;
  }

  #open(container: Container): void {
    if (this.#value !== undefined) fail("Expected separator between values");
    if (this.#levels.length >= maxDepth) fail("Exceeds depth limit for parsing");
    this.weight += Array.isArray(container) ? 32 : 160;
    this.#levels.push({ container, key: undefined, lastKey: "", count: 0 });
  }

  #colon(): void {
    const level = this.#levels[this.#levels.length - 1];
    if (this.#value === undefined) fail("Expected string key before ':'");
    if (!level || Array.isArray(level.container) || level.key !== undefined) fail("':' not as part of an object");
    if (typeof this.#value !== "string") fail("Object keys must be strings");
    level.key = this.#value;
    this.#value = undefined;
  }

  #comma(): void {
    if (this.#value === undefined) fail("Expected value before ','");
    this.#store(this.#levels[this.#levels.length - 1]!, this.#value);
  }

  #store(level: Level, value: Value): void {
    const { container, key } = level;
    if (key === undefined && !Array.isArray(container)) fail("Objects must consist of key:value pairs");
    if (this.#syntax.events) {
      if (value !== streamed) this.#events.push([this.path, value]);
    } else {
      if (Array.isArray(container)) container.push(value);
      else container.set(key!, value);
      this.#budget.require("maxArrayElements", sizeOf(container));
    }
    this.weight += 16;
    level.count++;
    level.lastKey = key ?? "";
    level.key = this.#value = undefined;
  }

  #close(isObject: boolean): void {
    const level = this.#levels[this.#levels.length - 1];
    if (!level) fail(isObject ? "Unmatched '}'" : "Unmatched ']'");
    if (Array.isArray(level.container) === isObject) {
      if (!isObject) fail("Unmatched ']'");
      fail(this.#value === undefined ? "Unmatched '}'" : "Objects must consist of key:value pairs");
    }
    if (this.#value !== undefined) this.#store(level, this.#value);
    else if (level.key !== undefined) fail("Unmatched '}'");
    else if (level.count > 0) fail(isObject ? "Expected another key-value pair" : "Expected another array element");
    this.#levels.pop();
    this.#value = level.container;
    if (!this.#syntax.events || level.count === 0) return;
    this.#value = streamed;
    this.#events.push([[...this.path, isObject ? level.lastKey : level.count - 1]]);
  }
}

/** Stands for a container whose contents have been given as events. */
const streamed: Value = [];

function decodeString(body: string): string {
  if (/[^ -\uffff]/.test(body)) fail("Invalid string: control characters from U+0000 through U+001F must be escaped");
  return unescapeString(body);
}

/** All the values in a text. Throws a `JsonError`. For long text this is lengthy work. */
export function parseJsonValues(text: string, budget: Budget): Value[] {
  const work = parseInTurns(text, budget);
  return isLong(text) ? lengthy(budget, [parseInTurns, text], work) : runTaskSync(work);
}

function* parseInTurns(text: string, budget: Budget): Task<Value[]> {
  const parser = new JsonParser(budget);
  const values: Value[] = [];
  const takeValues = (): void => {
    for (let value = parser.next(); value !== undefined; value = parser.next()) {
      budget.require("maxArrayElements", values.push(value));
    }
  };
  for (const piece of piecesOf(text)) {
    parser.push(piece);
    takeValues();
    if (budget.tick(piece.length >> 2)) yield turn;
  }
  parser.end();
  takeValues();
  return values;
}

export function parseJson(text: string, budget: Budget): Value {
  const values = parseJsonValues(text, budget);
  if (values.length !== 1) fail(values.length === 0 ? "Expected JSON value" : "Unexpected extra JSON values");
  return values[0]!;
}
