import { createToken, type IToken, type TokenType } from "../chevrotain.ts";
import type { Source } from "../input/source.ts";
import type { Scanner } from "../scanner/scanner.ts";
import { TOKEN_KINDS, type Token, type TokenKind } from "../scanner/tokens.ts";
import { LeanParser } from "./lean-parser.ts";

/** A chevrotain parser that asks a scanner for each token when it needs it, and that a scanner may call back into. */
export class ScanningParser extends LeanParser {
  protected scanner!: Scanner;
  /** Where the last token consumed ends. */
  protected end = 0;
  private readonly types: ReadonlyMap<TokenKind, TokenType>;
  private lookahead: Token | undefined;
  private consumed = 0;

  constructor(validate: boolean) {
    const types = new Map(TOKEN_KINDS.map((kind) => [kind, createToken({ name: JSON.stringify(kind) })]));
    // Bash stops at the first error and names only the token, so the error is thrown in place of chevrotain's message.
    const fail = (): never => this.fail();
    super([...types.values()], {
      maxLookahead: 1,
      skipValidations: !validate,
      errorMessageProvider: {
        buildMismatchTokenMessage: fail,
        buildNotAllInputParsedMessage: fail,
        buildNoViableAltMessage: fail,
        buildEarlyExitMessage: fail,
      },
    });
    this.types = types;
  }

  /** Runs a rule on the scanner's tokens, then goes back to whatever was being parsed. */
  run<Result>(scanner: Scanner, rule: () => Result): Result {
    const { scanner: outer, lookahead, end, currRuleShortName } = this;
    this.scanner = scanner;
    this.lookahead = undefined;
    try {
      return this.subruleInternal(rule) as Result;
    } finally {
      this.scanner = outer;
      this.lookahead = lookahead;
      this.end = end;
      this.currRuleShortName = currRuleShortName;
    }
  }

  protected get source(): Source {
    return this.scanner.input.source;
  }

  protected peek(): Token {
    if (this.lookahead) return this.lookahead;
    const token = this.scanner.next();
    token.tokenTypeIdx = this.types.get(token.kind)!.tokenTypeIdx!;
    this.lookahead = token;
    return token;
  }

  /** `CONSUME`, by kind. Chevrotain wants a different index for each use of one kind in a rule. */
  protected take<Kind extends TokenKind>(kind: Kind, index = 0): Token<Kind> {
    if (this.RECORDING_PHASE) return this.consume(index, this.types.get(kind)!) as unknown as Token<Kind>;
    const token = this.lookahead ?? this.peek();
    if (token.kind !== kind) this.fail();
    this.end = token.end;
    this.lookahead = undefined;
    this.consumed++;
    return token as Token<Kind>;
  }

  protected fail(): never {
    throw this.scanner.unexpected(this.peek());
  }

  protected override LA(): IToken {
    return this.peek() as unknown as IToken;
  }

  protected override LA_FAST(): IToken {
    return (this.lookahead ?? this.peek()) as unknown as IToken;
  }

  protected getLexerPosition(): number {
    return this.consumed;
  }
}
