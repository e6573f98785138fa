import type { ParseLimits, ParseOptions } from "../options.ts";
import { ParseError } from "../parse-error.ts";
import type { Comment, Statement } from "../tree.ts";
import type { Input } from "./input.ts";
import { lastAtMost } from "./offset-map.ts";

const DEFAULT_MAX_NESTING = 200;
/** Expanding an alias copies the text. This bounds the time that one call can spend on that. */
const MAX_COPIED = 2 ** 29;

/** How a word reaches back into the grammar for the commands that it holds. */
export interface CommandParser {
  /** Reads up to and including the `)` that closes a substitution. */
  substitution(input: Input): Statement[];
  /** Reads to the end of the input. */
  script(input: Input): Statement[];
}

/** The text given to the parser, and what all the inputs drawn from it share: options, line numbers and limits. */
export class Source {
  readonly text: string;
  readonly commands: CommandParser;
  readonly comments: Comment[] | undefined;
  /** Where `((` proved to be two parentheses. Trying each place once keeps nested ones from taking exponential time. */
  notArithmetic: Set<number> | undefined;
  extglob = true;
  posix = false;
  aliases: ParseOptions["aliases"];
  depth = 0;
  private readonly options: ParseOptions;
  private readonly maxTokens: number;
  private readonly maxNesting: number;
  private readonly lineStarts = [0];
  private indexedTo = 0;
  private tokens = 0;
  private copied = 0;

  constructor(text: string, options: ParseOptions, commands: CommandParser) {
    this.text = text;
    this.options = options;
    this.commands = commands;
    this.comments = options.comments ? [] : undefined;
    this.maxTokens = options.limits?.maxTokens ?? Infinity;
    this.maxNesting = options.limits?.maxNesting ?? DEFAULT_MAX_NESTING;
  }

  /** Takes up the options that a command can change for the next. */
  refresh(): void {
    this.extglob = this.options.extglob ?? true;
    this.posix = this.options.posix ?? false;
    this.aliases = this.options.aliases;
    this.depth = 0;
    this.copied = 0;
  }

  noteNotArithmetic(offset: number): void {
    this.notArithmetic ??= new Set();
    this.notArithmetic.add(offset);
  }

  lineAt(offset: number): number {
    while (this.indexedTo < offset) {
      const newline = this.text.indexOf("\n", this.indexedTo);
      this.indexedTo = newline < 0 ? Infinity : newline + 1;
      if (newline >= 0) this.lineStarts.push(newline + 1);
    }
    return lastAtMost(this.lineStarts, offset) + (this.options.firstLine ?? 1);
  }

  checkSize(size: number): void {
    const limit = this.options.limits?.maxScriptSize ?? Infinity;
    if (size > limit) throw this.pastLimit("maxScriptSize", `script is longer than ${limit} characters`, 0);
  }

  countCopy(size: number, offset: number): void {
    this.checkSize(size);
    this.copied += size;
    if (this.copied > MAX_COPIED)
      throw this.pastLimit("maxScriptSize", "script is too long for so many aliases", offset);
  }

  countToken(offset: number): void {
    if (++this.tokens <= this.maxTokens) return;
    throw this.pastLimit("maxTokens", `script has more than ${this.maxTokens} tokens`, offset);
  }

  descend(offset: number): void {
    if (++this.depth <= this.maxNesting) return;
    throw this.pastLimit("maxNesting", `script is nested more than ${this.maxNesting} levels deep`, offset);
  }

  ascend(): void {
    this.depth--;
  }

  warn(message: string, offset: number): void {
    this.options.onWarning?.(message, this.lineAt(offset));
  }

  error(message: string, offset: number, kind: { incomplete?: boolean; recoverable?: boolean } = {}): ParseError {
    return new ParseError(message, { source: this.text, offset, line: this.lineAt(offset), ...kind });
  }

  /** Bash supplies a missing final newline, and finds the end of the input on the line after it. */
  errorAtEnd(message: string, offset: number): ParseError {
    const line = this.lineAt(Math.max(0, offset - 1)) + 1;
    return new ParseError(message, { source: this.text, offset, line, incomplete: true });
  }

  pastLimit(limit: keyof ParseLimits, message: string, offset: number): ParseError {
    return new ParseError(`${message} (${limit})`, { source: this.text, offset, line: this.lineAt(offset), limit });
  }
}
