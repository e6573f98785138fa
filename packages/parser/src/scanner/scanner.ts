import type { Input } from "../input/input.ts";
import { isReservedWord, type ReservedWord } from "../names.ts";
import type { ParseError } from "../parse-error.ts";
import type { Assignment, Word, WordPart } from "../tree.ts";
import { COMMAND_WORD, LOOP_ARITHMETIC } from "../words/contexts.ts";
import { tryArithmetic } from "../words/expansions.ts";
import { addText, plainText, readArithmetic, readWord, wordFrom } from "../words/word.ts";
import { readAssignmentOrWord } from "./assignment.ts";
import { skipBlanks } from "./blanks.ts";
import { readCondition } from "./condition.ts";
import { readHereDocuments } from "./here-document.ts";
import {
  describeOperator,
  isRedirectionOperator,
  type Operator,
  type RedirectionOperator,
  readOperator,
} from "./operators.ts";
import {
  type Place,
  placeAfter,
  placeAfterWord,
  takesCommandName,
  takesCompoundCommand,
  takesKeyword,
} from "./places.ts";
import type { Token, TokenKind } from "./tokens.ts";

const DESCRIPTOR_VARIABLE = /^\{([A-Za-z_]\w*(?:\[.+\])?)\}$/s;
const MAX_DESCRIPTOR = 2 ** 31 - 1;
/**
 * Blanks, and a whole word of one part: text that can hold no quoting, expansion or assignment and is no descriptor or
 * comment, or else text in single quotes.
 */
const SIMPLE_WORD = /[ \t]*([^ \t\n;&|<>()\\$`'"=[#]+|'[^']*')(?![^ \t\n;&|)])/y;

/** Turns input into tokens, one at a time and never ahead, knowing from those before what the next can be. */
export class Scanner {
  readonly input: Input;
  private readonly inSubstitution: boolean;
  private place: Place = "command";
  /** The operator whose target comes next. */
  private redirection: RedirectionOperator | undefined;
  private atLineStart = true;
  /** Where the token being read starts. */
  private start = 0;

  constructor(input: Input, inSubstitution = false) {
    this.input = input;
    this.inSubstitution = inSubstitution;
  }

  next(): Token {
    const { input } = this;
    if (input.position < input.text.length) return this.simpleWord() ?? this.scan();
    this.start = input.position;
    return this.endOfInput();
  }

  /**
   * Most tokens are such words, and one pattern reads them. With `scan` alone, a whole run of `echo hello` takes 32%
   * longer on Node 24.
   */
  private simpleWord(): Token | undefined {
    const { input, place, redirection } = this;
    const { source } = input;
    if (source.aliases || input.aliases) return undefined;
    SIMPLE_WORD.lastIndex = input.position;
    const text = SIMPLE_WORD.exec(input.text)?.[1];
    if (text === undefined) return undefined;
    // A keyword, an option of `time` and the dash of `>&-` are more than words.
    if ((redirection || place !== "argument") && (text[0] === "-" || isReservedWord(text))) return undefined;
    const position = SIMPLE_WORD.lastIndex;
    const start = input.startAt(position - text.length);
    const end = input.endAt(position);
    const isQuoted = text[0] === "'";
    source.countToken(start);
    // As in `readWord`, a quoted part counts besides its word.
    if (isQuoted) source.countToken(start);
    input.position = position;
    if (redirection) this.redirection = undefined;
    else if (place !== "argument") this.place = placeAfterWord(place, text);
    this.atLineStart = false;
    // V8 makes a literal inside a literal by a slow path, so each has a name of its own.
    const part: WordPart = {
      type: isQuoted ? "SingleQuoted" : "Literal",
      start,
      end,
      value: isQuoted ? text.slice(1, -1) : text,
    };
    const parts = [part];
    const value: Word = { type: "Word", start, end, text, parts };
    return { kind: "word", start, end, text, value };
  }

  private scan(): Token {
    const { input } = this;
    const previousEnd = input.position;
    let invited = false;
    for (;;) {
      const character = skipBlanks(input);
      this.start = input.position;
      if (character === "") return this.endOfInput();
      input.source.countToken(input.startAt(this.start));
      invited ||= input.aliases?.invitesAlias(previousEnd, this.start) ?? false;
      const operator = readOperator(input, character);
      const token = operator ? this.operator(operator) : this.word(character, invited);
      if (token) return token;
    }
  }

  unexpected(token: Token): ParseError {
    const { source } = this.input;
    if (token.kind !== "end") return this.input.unexpected(describeOperator(token.text), token.start);
    if (!this.inSubstitution) return source.errorAtEnd("syntax error: unexpected end of file", token.start);
    return source.errorAtEnd("unexpected EOF while looking for matching `)'", token.start);
  }

  /** The token that has just been read. */
  private token<Kind extends TokenKind>(kind: Kind, text: string, value?: Token<Kind>["value"]): Token {
    const { input } = this;
    if (kind !== "word") this.place = placeAfter(this.place, kind);
    this.atLineStart = kind === "\n" || kind === "end";
    this.redirection = undefined;
    return { kind, start: input.startAt(this.start), end: input.endAt(), text, value };
  }

  /** Bash supplies a missing final newline. */
  private endOfInput(): Token {
    return this.atLineStart ? this.token("end", "") : this.newline();
  }

  private newline(): Token {
    const token = this.token("\n", "\n");
    readHereDocuments(this.input, this.inSubstitution);
    return token;
  }

  private operator(operator: Operator): Token {
    if (operator === "\n") return this.newline();
    if (isRedirectionOperator(operator)) return this.redirectionOperator(operator);
    return (operator === "(" && !this.redirection ? this.parenthesis() : undefined) ?? this.token(operator, operator);
  }

  private redirectionOperator(operator: RedirectionOperator, descriptor?: number | string): Token {
    const token =
      descriptor === undefined
        ? this.token("redirection", operator, { operator })
        : this.token("redirection", String(descriptor), { operator, descriptor });
    this.redirection = operator;
    return token;
  }

  /** Reads the longer token that the `(` just read starts, if there is one. */
  private parenthesis(): Token | undefined {
    const { input, place } = this;
    if (place === "loopName") return input.accept("(") ? this.loopArithmetic() : undefined;
    if (!takesCompoundCommand(place)) return undefined;
    const expression = tryArithmetic(input, this.start);
    if (expression) return this.token("arithmetic", expression.text, expression);
    if (place !== "afterFunctionName") return undefined;
    input.takeWhile((character) => character === " " || character === "\t");
    return input.accept(")") ? this.token("()", "(") : undefined;
  }

  private loopArithmetic(): Token {
    const { input } = this;
    const expressions = [readArithmetic(input, LOOP_ARITHMETIC)];
    while (input.accept(";")) expressions.push(readArithmetic(input, LOOP_ARITHMETIC));
    input.close(")", this.start);
    const offset = input.startAt(this.start);
    if (!input.accept(")")) throw input.unexpected("(", offset);
    const [initial, condition, step, extra] = expressions;
    if (!initial || !condition || !step)
      throw input.source.error("syntax error: arithmetic expression required", offset);
    if (extra) throw input.source.error("syntax error: `;' unexpected", offset);
    return this.token("loopArithmetic", "((", { initial, condition, step });
  }

  /** Returns nothing when the word was an alias, whose text is then next. */
  private word(first: string, invitesAlias: boolean): Token | undefined {
    const { input, place, redirection } = this;
    const duplicates = redirection === "<&" || redirection === ">&";
    const word = duplicates && first === "-" ? this.readDash() : this.readWordOrAssignment();
    if (word.type === "Assignment") return this.token("assignment", input.text.slice(this.start, input.position), word);
    const text = plainText(word);
    const prefixed = duplicates ? undefined : this.redirectionAfter(text ?? word.text);
    if (prefixed) return prefixed;
    if (text !== undefined) {
      const isKeyword = !redirection && isReservedWord(text) && takesKeyword(place, text);
      const mayBeAlias = invitesAlias || (!redirection && takesCommandName(place));
      if (mayBeAlias && !(isKeyword && input.source.posix) && this.expandAlias(text)) return undefined;
      const keyword = isKeyword ? this.keyword(text as ReservedWord) : this.timeOption(text);
      if (keyword) return keyword;
    }
    if (!redirection) this.place = placeAfterWord(place, text);
    return this.token("word", text ?? word.text, word);
  }

  private readWordOrAssignment(): Word | Assignment {
    const { input, place } = this;
    if (this.redirection) return readWord(input, COMMAND_WORD);
    if (place === "declaration" || place === "evaluation") return readAssignmentOrWord(input, place);
    return takesCommandName(place) ? readAssignmentOrWord(input, "prefix") : readWord(input, COMMAND_WORD);
  }

  /** The dash of `>&-` is a word whatever follows it. */
  private readDash(): Word {
    const parts: WordPart[] = [];
    this.input.position++;
    addText(parts, this.input, this.start);
    return wordFrom(this.input, this.start, parts);
  }

  /** Reads the operator of `2>` or `{name}>`, if the word just read is its descriptor. */
  private redirectionAfter(text: string): Token | undefined {
    const next = this.input.peek();
    if (next !== "<" && next !== ">") return undefined;
    const isNumber = /^\d+$/.test(text) && Number(text) <= MAX_DESCRIPTOR;
    const descriptor = isNumber ? Number(text) : DESCRIPTOR_VARIABLE.exec(text)?.[1];
    if (descriptor === undefined) return undefined;
    return this.redirectionOperator(readOperator(this.input) as RedirectionOperator, descriptor);
  }

  private expandAlias(name: string): boolean {
    const { input } = this;
    const value = input.source.aliases?.(name);
    if (value === undefined || input.aliases?.isExpanding(name, this.start)) return false;
    input.expandAlias(name, value, this.start);
    return true;
  }

  private keyword(word: ReservedWord): Token | undefined {
    const { input } = this;
    if (word === "[[") return this.token(word, word, readCondition(input));
    // POSIX leaves `time -x` to the program of that name.
    if (word === "time" && input.source.posix && skipBlanks(input) === "-") return undefined;
    return this.token(word, word);
  }

  private timeOption(text: string): Token | undefined {
    const { place } = this;
    if (place !== "afterTime" && place !== "afterTimeOption") return undefined;
    if (text === "-p" && place === "afterTime") return this.token("timeOption", text);
    if (text !== "--") return undefined;
    const token = this.token("timeOption", text);
    this.place = "command";
    return token;
  }
}
