import { guarded, openInput, readLine } from "./grammar/commands.ts";
import type { Input } from "./input/input.ts";
import { Window } from "./input/window.ts";
import type { ParseOptions } from "./options.ts";
import type { Script, Statement } from "./tree.ts";

/** Parses a whole script, or throws a `ParseError`. */
export function parse(source: string, options: ParseOptions = {}): Script {
  const reader = new CommandReader(source, options);
  const body: Statement[] = [];
  for (let line = reader.next(); line; line = reader.next()) for (const statement of line) body.push(statement);
  const { comments } = reader;
  const script: Script = { type: "Script", start: 0, end: source.length, body };
  return comments ? { ...script, comments } : script;
}

/** Parses one complete command at a time, as a shell must: a command can change how the next is read. */
export class CommandReader {
  private readonly whole: Input;
  private readonly options: ParseOptions;
  private window: Window | undefined;

  constructor(source: string, options: ParseOptions = {}) {
    this.whole = openInput(source, options);
    this.options = options;
  }

  /** Where the text not yet read starts. */
  get offset(): number {
    return this.whole.position;
  }

  /** The line on which the text not yet read starts. */
  get line(): number {
    return this.whole.source.lineAt(this.offset);
  }

  /** @internal */
  get comments(): Script["comments"] {
    return this.whole.source.comments;
  }

  /**
   * The statements up to the next newline that ends a command, or nothing at the end. The options `extglob`, `posix`
   * and `aliases` are read afresh. After a `ParseError`, reading goes on from the next line.
   */
  next(): Statement[] | undefined {
    if (this.options.aliases) this.window ??= new Window(this.whole);
    const { window } = this;
    const input = window?.input ?? this.whole;
    const start = input.position;
    try {
      return guarded(input, window ? () => window.read(readLine) : readLine);
    } catch (error) {
      input.hereDocuments = [];
      input.position = Math.min(input.lineEnd(Math.max(start, input.position - 1)) + 1, input.text.length);
      throw error;
    } finally {
      if (window) this.whole.position = input.endAt();
      if (!window?.isNeeded) this.window = undefined;
    }
  }
}
