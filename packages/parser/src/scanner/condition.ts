import type { Input } from "../input/input.ts";
import type { ParseError } from "../parse-error.ts";
import type { Condition, Word } from "../tree.ts";
import { COMMAND_WORD, type Context, TEST_PATTERN, TEST_REGEX } from "../words/contexts.ts";
import { plainText, readWord } from "../words/word.ts";
import { skipBlanks } from "./blanks.ts";
import { readHereDocuments } from "./here-document.ts";
import { describeOperator, readOperator } from "./operators.ts";

const UNARY_OPERATOR = /^-[abcdefghknoprstuvwxzGLNORS]$/;
const BINARY_OPERATOR = /^(?:[<>]|==?|!=|=~|-(?:eq|ne|lt|le|gt|ge|nt|ot|ef))$/;

/** A word, an operator, `]]`, or (with empty text) the end of the input. */
interface Item {
  readonly start: number;
  readonly end: number;
  /** An operator, or a word that has no quotes. */
  readonly text: string | undefined;
  readonly word?: Word;
}

/** Reads what follows `[[`, up to and including `]]`. As in bash, the whole test is one token of the grammar. */
export function readCondition(input: Input): Condition {
  return new ConditionReader(input).read();
}

class ConditionReader {
  private readonly input: Input;
  private readonly opening: number;
  private item: Item;
  private atLineStart = false;

  constructor(input: Input) {
    this.input = input;
    this.opening = input.endAt() - 1;
    this.item = this.scan(COMMAND_WORD);
  }

  read(): Condition {
    const condition = this.disjunction();
    if (this.item.text === "]]") return condition;
    if (this.item.text === "") throw this.error("unexpected EOF while looking for `]]'", this.opening);
    const detail = this.item.word ? "" : `: unexpected token ${this.shown()}`;
    throw this.error(`syntax error in conditional expression${detail}`, this.opening);
  }

  private disjunction(): Condition {
    const operands = [this.conjunction()];
    while (this.accept("||")) operands.push(this.conjunction());
    return join(operands, "||");
  }

  private conjunction(): Condition {
    const operands = [this.term()];
    while (this.accept("&&")) operands.push(this.term());
    return join(operands, "&&");
  }

  private term(): Condition {
    this.skipNewlines();
    const { start, text } = this.item;
    this.input.source.descend(start);
    const term = text === "!" ? this.negation() : text === "(" ? this.group() : this.test();
    this.input.source.ascend();
    this.skipNewlines();
    return term;
  }

  private negation(): Condition {
    const { start } = this.advance();
    const operand = this.term();
    return { type: "NegatedTest", start, end: operand.end, operand };
  }

  private group(): Condition {
    const { start } = this.advance();
    const operand = this.disjunction();
    if (this.item.text === ")") return { type: "GroupedTest", start, end: this.advance().end, operand };
    throw this.error(this.item.word ? "expected `)'" : `unexpected token ${this.shown()}, expected \`)'`, start);
  }

  private test(): Condition {
    const { start, word, text = "" } = this.item;
    if (text === "]]") throw this.input.unexpected(text, start);
    if (!word) throw this.error(`unexpected token ${this.shown()} in conditional command`);
    this.advance();
    if (UNARY_OPERATOR.test(text)) {
      const operand = this.operand("unary");
      return { type: "UnaryTest", start, end: operand.end, operator: text, operand };
    }
    const operator = this.item.text ?? "";
    if (BINARY_OPERATOR.test(operator)) {
      this.advance(operator === "=~" ? TEST_REGEX : operator.endsWith("=") ? TEST_PATTERN : COMMAND_WORD);
      const right = this.operand("binary");
      return { type: "BinaryTest", start, end: right.end, operator, left: word, right };
    }
    if (["]]", "&&", "||", ")"].includes(operator)) {
      return { type: "UnaryTest", start, end: word.end, operator: "-n", operand: word };
    }
    const prefix = this.item.word ? "" : `unexpected token ${this.shown()}, `;
    throw this.error(`${prefix}conditional binary operator expected`);
  }

  private operand(kind: "unary" | "binary"): Word {
    const { word } = this.item;
    if (!word) throw this.error(`unexpected argument ${this.shown()} to conditional ${kind} operator`);
    this.advance();
    return word;
  }

  private skipNewlines(): void {
    while (this.item.text === "\n") {
      readHereDocuments(this.input, false);
      this.advance();
    }
  }

  private accept(operator: string): boolean {
    if (this.item.text !== operator) return false;
    this.advance();
    return true;
  }

  private advance(context = COMMAND_WORD): Item {
    const { item } = this;
    this.item = this.scan(context);
    return item;
  }

  private scan(context: Context): Item {
    const { input } = this;
    const character = skipBlanks(input);
    const start = input.startAt(input.position);
    input.source.countToken(start);
    const { atLineStart } = this;
    this.atLineStart = character === "\n" || character === "";
    // Bash supplies a missing final newline.
    if (character === "") return { start, end: start, text: atLineStart ? "" : "\n" };
    const startsRegex = context === TEST_REGEX && (character === "(" || character === "|");
    const operator = startsRegex ? undefined : readOperator(input);
    if (operator) return { start, end: input.endAt(), text: operator };
    const word = readWord(input, context);
    const text = plainText(word);
    return text === "]]" ? { start, end: word.end, text } : { start, end: word.end, text, word };
  }

  private shown(): string {
    return `\`${describeOperator(this.item.text || "EOF")}'`;
  }

  private error(message: string, offset?: number): ParseError {
    const { source } = this.input;
    const atEnd = this.item.text === "";
    if (atEnd && offset === undefined) return source.errorAtEnd(message, this.item.start);
    return source.error(message, offset ?? this.item.start, { incomplete: atEnd });
  }
}

/** The operators are associative, so a balanced tree keeps a long chain shallow for those who walk it. */
function join(operands: readonly Condition[], operator: "&&" | "||"): Condition {
  if (operands.length === 1) return operands[0]!;
  const middle = Math.ceil(operands.length / 2);
  const left = join(operands.slice(0, middle), operator);
  const right = join(operands.slice(middle), operator);
  return { type: "LogicalTest", start: left.start, end: right.end, operator, left, right };
}
