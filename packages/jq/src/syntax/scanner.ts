import { type Budget, type Task, turn } from "@x/kernel";
import { createToken, type IToken, type TokenType } from "@x/utility/chevrotain";
import { JsonError, unescapeString } from "../json/tokens.ts";
import { ProgramError } from "./tree.ts";

const keywords = "as def if then elif else end and or reduce foreach try catch label break import include module";
const punctuation = ". .. [ ] { } ( ) | , : ; ? ?// -";
const classes = "name field variable format number operator quote text interpolation endQuote keyword";

const keywordSet = new Set(keywords.split(" "));

/** A class comes before the tokens that belong to it. */
export const tokenTypes = new Map<string, TokenType>();
for (const name of `${classes} ${punctuation} ${keywords}`.split(" ")) {
  const categories = [];
  if (keywordSet.has(name)) categories.push(tokenType("keyword"));
  if (name === "-" || name === "and" || name === "or") categories.push(tokenType("operator"));
  tokenTypes.set(name, createToken({ name: `<${name}>`, categories }));
}

/** The type of token for a keyword, a piece of punctuation, or a class such as `number`. */
export function tokenType(name: string): TokenType {
  return tokenTypes.get(name)!;
}

/** Patterns for classes of token, tried in order. Punctuation is its own type. */
const lexicon: readonly (readonly [type: string | undefined, pattern: RegExp])[] = [
  ["name", /[a-z_]\w*(?:::[a-z_]\w*)*/iy],
  ["field", /\.[a-z_]\w*/iy],
  ["variable", /\$[a-z_]\w*(?:::[a-z_]\w*)*/iy],
  ["number", /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy],
  ["format", /@\w+/y],
  ["quote", /"/y],
  ["operator", /\/\/=?|[-+*/%|=!<>]=|[+*/%=<>]/y],
  [undefined, /\?\/\/|\.\.|[-.[\]{}()|,:;?]/y],
];

class Scanner {
  readonly tokens: IToken[] = [];
  readonly #source: string;
  /** For each open parenthesis, whether it is a string's `\(`. */
  readonly #parentheses: boolean[] = [];
  #position = 0;

  constructor(source: string) {
    this.#source = source;
  }

  /** Scans a token, and the text of a string that follows it. Returns false at the end. */
  advance(): boolean {
    this.#skipBlanks();
    if (this.#position >= this.#source.length) return false;
    for (const [type, pattern] of lexicon) {
      pattern.lastIndex = this.#position;
      const image = pattern.exec(this.#source)?.[0];
      if (image === undefined) continue;
      this.#emit(type === undefined || keywordSet.has(image) ? image : type, image);
      if (image === "(") this.#parentheses.push(false);
      if (type === "quote" || (image === ")" && this.#parentheses.pop())) this.#string();
      return true;
    }
    const span = { start: this.#position, end: this.#position + 1 };
    throw new ProgramError("syntax error, unexpected INVALID_CHARACTER", span);
  }

  /** A backslash carries a comment on to the next line. */
  #skipBlanks(): void {
    const source = this.#source;
    for (let inComment = false; this.#position < source.length; this.#position++) {
      const character = source[this.#position]!;
      if (character === "#" || character === "\n") inComment = character === "#";
      else if (inComment && character === "\\") this.#position += source.startsWith("\r\n", this.#position + 1) ? 2 : 1;
      else if (!inComment && !" \t\r".includes(character)) return;
    }
  }

  #string(): void {
    const source = this.#source;
    const start = this.#position;
    let end = start;
    while (end < source.length && source[end] !== '"' && !source.startsWith("\\(", end))
      end += source[end] === "\\" ? 2 : 1;
    if (end >= source.length) {
      throw new ProgramError("syntax error, unexpected end of file in a string", {
        start: start - 1,
        end: source.length,
      });
    }
    try {
      if (end > start) this.#emit("text", source.slice(start, end)).payload = unescapeString(source.slice(start, end));
    } catch (error) {
      throw error instanceof JsonError ? new ProgramError(error.message, { start, end }) : error;
    }
    if (source[end] === '"') {
      this.#emit("endQuote", '"');
      return;
    }
    this.#emit("interpolation", "\\(");
    this.#parentheses.push(true);
  }

  #emit(name: string, image: string): IToken {
    const type = tokenType(name);
    const token = { image, startOffset: this.#position, tokenType: type, tokenTypeIdx: type.tokenTypeIdx! };
    this.#position += image.length;
    this.tokens.push(token);
    return token;
  }
}

export function* scan(source: string, budget: Budget): Task<IToken[]> {
  const scanner = new Scanner(source);
  while (scanner.advance()) {
    budget.require("maxTokens", scanner.tokens.length);
    if (budget.tick(8)) yield turn;
  }
  return scanner.tokens;
}
