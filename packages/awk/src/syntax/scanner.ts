import { type Budget, type Task, turn } from "@x/kernel";
import { isBuiltin } from "./signatures.ts";
import { ProgramError } from "./tree.ts";

const keywords = [
  "function",
  "if",
  "else",
  "while",
  "for",
  "do",
  "in",
  "getline",
  "delete",
  "switch",
  "case",
  "default",
] as const;
const punctuation = ["{", "}", "(", ")", "[", "]", ",", ";", "?", ":", "$", "!", "|"] as const;
const classes = [
  "number",
  "string",
  "regex",
  "name",
  "call",
  "builtin",
  "newline",
  "phase",
  "print",
  "jump",
  "leave",
  "sign",
  "binary",
  "assign",
  "step",
  "redirect",
] as const;

export const tokenKinds = [...keywords, ...punctuation, ...classes];
export type TokenKind = (typeof tokenKinds)[number];

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly at: number;
}

const spellings: readonly (readonly [TokenKind, string])[] = [
  ["function", "func"],
  ["phase", "BEGIN END BEGINFILE ENDFILE"],
  ["print", "print printf"],
  ["jump", "break continue next nextfile"],
  ["leave", "exit return"],
  ["sign", "+ -"],
  ["binary", "|| && ~ !~ < <= > >= == != * / % ^"],
  ["assign", "= += -= *= /= %= ^="],
  ["step", "++ --"],
  ["redirect", ">>"],
  ...[...keywords, ...punctuation].map((kind) => [kind, kind] as const),
];
const kinds = new Map(spellings.flatMap(([kind, texts]) => texts.split(" ").map((text) => [text, kind] as const)));

const blank = /[ \t\r]+|\\\r?\n|#[^\n]*/y;
const word = /[A-Za-z_]\w*(?:::[A-Za-z_]\w*)?/y;
const numeral = /0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y;
const symbol = /\*\*=?|\+\+|--|&&|\|[|&]|>>|!~|[-+*/%^<>=!]=?|[{}()[\],;?:$|~]/y;
const bracketStart = /\[\^?\]?/y;
const namedClass = /\[:[a-z]+:\]/y;

const endsOperand = new Set<TokenKind | undefined>(["number", "string", "regex", "name", "builtin", ")", "]", "step"]);
const continuesLine = new Set(["{", "&&", "||", ",", ";", "?", ":", "do", "else", "\n"]);
const takesCondition = new Set<TokenKind | undefined>(["if", "while", "for"]);

/**
 * Cuts a program into tokens, and settles what awk's grammar leaves to context: whether `/` divides, whether `>` and
 * `|` redirect, and which newlines count. A `;` is supplied before each `}`, so that every statement has an end.
 */
class Scanner {
  readonly #source: string;
  readonly #tokens: Token[] = [];
  /** For each open bracket, whether it holds the condition of a statement. */
  readonly #brackets: boolean[] = [];
  #afterCondition = false;
  /** How many brackets were open at the `print` that is being read. */
  #printDepth = -1;
  #at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  *scan(budget: Budget): Task<Token[]> {
    while (this.#at < this.#source.length) {
      if (budget.tick(4)) yield turn;
      budget.require("maxTokens", this.#tokens.length);
      if (this.#match(blank) === undefined) this.#next();
    }
    this.#endLine(this.#at);
    return this.#tokens;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#source)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #next(): void {
    const at = this.#at;
    const character = this.#source[at]!;
    const divides = endsOperand.has(this.#tokens.at(-1)?.kind) && !this.#afterCondition;
    if (character === "\n") this.#endLine(this.#at++);
    else if (character === '"') this.#add("string", this.#delimited("string"), at);
    else if (character === "/" && !divides) this.#add("regex", this.#delimited("regexp"), at);
    else if (!this.#word(at) && !this.#number(at)) this.#symbol(at);
  }

  #add(kind: TokenKind, text: string, at: number): void {
    if (kind === "(" || kind === "[") this.#brackets.push(takesCondition.has(this.#tokens.at(-1)?.kind));
    this.#afterCondition = (kind === ")" || kind === "]") && this.#brackets.pop() === true;
    if (kind === "print") this.#printDepth = this.#brackets.length;
    if (kind === ";" || kind === "newline" || this.#brackets.length < this.#printDepth) this.#printDepth = -1;
    this.#tokens.push({ kind, text, at });
  }

  #endLine(at: number): void {
    const last = this.#tokens.at(-1);
    if (!last || (continuesLine.has(last.text) && last.kind !== "string" && last.kind !== "regex")) return;
    this.#add("newline", "\n", at);
  }

  #word(at: number): boolean {
    const text = this.#match(word);
    if (text === undefined) return false;
    const kind = isBuiltin(text) ? "builtin" : this.#source[this.#at] === "(" ? "call" : "name";
    this.#add(kinds.get(text) ?? kind, text, at);
    return true;
  }

  #number(at: number): boolean {
    const text = this.#match(numeral);
    if (text !== undefined) this.#add("number", /^0[0-7]+$/.test(text) ? `0o${text}` : text, at);
    return text !== undefined;
  }

  #symbol(at: number): void {
    const text = this.#match(symbol)?.replace("**", "^");
    if (text === "|&") throw new ProgramError("coprocesses (`|&') are not supported", at);
    if (text === undefined) {
      const character = String.fromCodePoint(this.#source.codePointAt(at)!);
      if (character === "@")
        throw new ProgramError("directives, indirect calls and typed regexps (`@') are not supported", at);
      throw new ProgramError(
        character === "\\" ? "backslash not last character on line" : `invalid char '${character}' in expression`,
        at,
      );
    }
    if (text === "}") this.#add(";", "}", at);
    const redirects = (text === ">" || text === "|") && this.#printDepth === this.#brackets.length;
    this.#add(redirects ? "redirect" : kinds.get(text)!, text, at);
  }

  /** What lies between the quotes or slashes, with its escapes as written. */
  #delimited(what: "string" | "regexp"): string {
    const source = this.#source;
    const start = this.#at++;
    let inBracket = false;
    while (inBracket || source[this.#at] !== source[start]) {
      const character = source[this.#at];
      if (character === undefined || character === "\n") throw new ProgramError(`unterminated ${what}`, start);
      if (what === "regexp" && character === "[" && this.#match(inBracket ? namedClass : bracketStart))
        inBracket = true;
      else this.#at += character === "\\" ? 2 : 1;
      if (character === "]") inBracket = false;
    }
    return source.slice(start + 1, this.#at++);
  }
}

export function scan(source: string, budget: Budget): Task<Token[]> {
  return new Scanner(source).scan(budget);
}
