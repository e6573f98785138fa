import type { ParseError } from "../parse-error.ts";
import type { Comment, HereDocument, Word, WordPart } from "../tree.ts";
import { AliasTrail } from "./aliases.ts";
import type { Extract } from "./offset-map.ts";
import type { Source } from "./source.ts";

const MAX_ALIAS_EXPANSIONS = 1000;

/** A here-document whose body starts after the next newline. */
export type PendingHereDocument = Omit<HereDocument, "body"> & { body: Word };

interface Reading {
  readonly part: WordPart;
  readonly comments: readonly Comment[];
  /** Just past it. */
  readonly position: number;
}

/** A cursor over the source, or over an extract of it. Positions are in `text`; offsets, for nodes, in the source. */
export class Input {
  readonly source: Source;
  text: string;
  position = 0;
  hereDocuments: PendingHereDocument[] = [];
  aliases: AliasTrail | undefined;
  /** Whether the source goes on where the text ends. */
  isPartial = false;
  /** Each `$((` that proved to hold commands, by position, so that one around it does not read it twice over. */
  ambiguous: Map<number, Reading> | undefined;
  private readonly origin: { readonly input: Input; readonly extract: Extract } | undefined;

  constructor(source: Source, origin?: { input: Input; extract: Extract }) {
    this.source = source;
    this.text = origin ? origin.extract.text : source.text;
    this.origin = origin;
  }

  over(extract: Extract): Input {
    return new Input(this.source, { input: this, extract });
  }

  /** The next character after any line continuations, which it skips; empty at the end. */
  peek(): string {
    const { text } = this;
    for (;;) {
      const { position } = this;
      if (position >= text.length) return "";
      const character = text[position]!;
      if (character !== "\\" || text[position + 1] !== "\n") return character;
      this.position = position + 2;
    }
  }

  /** The character after the one at the position. */
  peekSecond(): string {
    const { position } = this;
    this.position++;
    const character = this.peek();
    this.position = position;
    return character;
  }

  /** Moves past the character if it comes next. */
  accept(character: string): boolean {
    const { position } = this;
    const found = this.peek() === character;
    this.position = found ? this.position + 1 : position;
    return found;
  }

  takeWhile(test: (character: string) => boolean): string {
    let taken = "";
    for (;;) {
      const start = this.position;
      while (this.position < this.text.length && test(this.text[this.position]!)) this.position++;
      const end = this.position;
      taken += this.text.slice(start, end);
      if (test(this.peek())) continue;
      this.position = end;
      return taken;
    }
  }

  /** Moves past the character that closes what opened at `opening`. */
  close(character: string, opening: number): void {
    if (!this.accept(character)) throw this.unclosed(character, opening);
  }

  lineEnd(from: number): number {
    const newline = this.text.indexOf("\n", from);
    return newline < 0 ? this.text.length : newline;
  }

  /** The offset in the source of a node that starts at the position. */
  startAt(position: number): number {
    const own = this.aliases ? this.aliases.originOf(position) : position;
    return this.origin ? this.origin.input.startAt(this.origin.extract.originOf(own)) : own;
  }

  /** The offset in the source of a node that ends at the position. */
  endAt(position = this.position): number {
    const own = this.aliases ? this.aliases.originOf(position, true) : position;
    return this.origin ? this.origin.input.endAt(this.origin.extract.originOf(own)) : own;
  }

  /** Whether the text at the position came from an alias, and so has no offset of its own. */
  isFromAlias(position: number): boolean {
    if (this.aliases?.covers(position)) return true;
    if (!this.origin) return false;
    return this.origin.input.isFromAlias(this.origin.extract.originOf(this.aliases?.originOf(position) ?? position));
  }

  /** Puts an alias's text in place of its name, which has just been read, and goes back to read that. */
  expandAlias(name: string, value: string, start: number): void {
    // The end of an alias ends a token, so its last digit is not the descriptor of a redirection after it.
    const separator = /\d$/.test(value) && /[<>]/.test(this.peek()) ? " " : "";
    this.aliases = (this.aliases ?? new AliasTrail()).with(name, value, start, this.position);
    if (this.aliases.count > MAX_ALIAS_EXPANSIONS) {
      const message = `an alias leads to more than ${MAX_ALIAS_EXPANSIONS} others`;
      throw this.source.pastLimit("maxTokens", message, this.startAt(start));
    }
    this.text = this.text.slice(0, start) + value + separator + this.text.slice(this.position);
    this.source.countCopy(this.text.length, this.startAt(start));
    this.position = start;
  }

  /** Returns a function that undoes all reading since this call. */
  checkpoint(): () => void {
    const { text, position, aliases, hereDocuments, source } = this;
    const { depth } = source;
    const pending = hereDocuments.length;
    const comments = source.comments?.length ?? 0;
    return () => {
      Object.assign(this, { text, position, aliases, hereDocuments });
      hereDocuments.length = pending;
      source.comments?.splice(comments);
      source.depth = depth;
    };
  }

  unclosed(character: string, opening: number): ParseError {
    return this.source.error(`unexpected EOF while looking for matching \`${character}'`, this.startAt(opening), {
      incomplete: true,
    });
  }

  unexpected(token: string, offset: number, recoverable = false): ParseError {
    return this.source.error(`syntax error near unexpected token \`${token}'`, offset, { recoverable });
  }
}
