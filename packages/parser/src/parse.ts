import { guarded, openInput, readLine } from "./grammar/commands.ts";
import type { Input } from "./input/input.ts";
import type { ParseOptions } from "./options.ts";
import type { Script, Statement } from "./tree.ts";

/** Parses a whole script, or throws a `ParseError`. */
export function parse(source: string, options: ParseOptions = {}): Script {
  const input = openInput(source, options);
  const { commands, comments } = input.source;
  const script: Script = { type: "Script", start: 0, end: source.length, body: guarded(input, commands.script) };
  return comments ? { ...script, comments } : script;
}

/** Parses one complete command at a time, as a shell must: a command can change how the next is read. */
export class CommandReader {
  private readonly input: Input;

  constructor(source: string, options: ParseOptions = {}) {
    this.input = openInput(source, options);
  }

  /** Where the text not yet read starts. */
  get offset(): number {
    return this.input.endAt();
  }

  /** The line on which the text not yet read starts. */
  get line(): number {
    return this.input.source.lineAt(this.offset);
  }

  /**
   * The statements up to the next newline that ends a command, or nothing at the end. The options `extglob`, `posix`
   * and `aliases` are read afresh. After a `ParseError`, reading goes on from the next line.
   */
  next(): Statement[] | undefined {
    const { input } = this;
    const start = input.position;
    try {
      return guarded(input, readLine);
    } catch (error) {
      input.hereDocuments = [];
      input.position = Math.min(input.lineEnd(Math.max(start, input.position - 1)) + 1, input.text.length);
      throw error;
    }
  }
}
