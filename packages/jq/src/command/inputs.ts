import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { type Input, TextReader, tryInput, warn } from "@x/utility";
import type { Inputs } from "../engine/library.ts";
import { JsonParser } from "../json/parser.ts";
import { JsonError } from "../json/tokens.ts";
import { raise } from "../values/errors.ts";
import { type Value, wellFormed } from "../values/value.ts";
import type { JqOptions } from "./options.ts";

/** jq's inputs: the values, or the lines, of all its files as one stream. */
export class InputStream implements Inputs {
  fileName: string | null = null;
  /** Whether some file could not be read. */
  failed = false;
  readonly #process: Process;
  readonly #options: JqOptions;
  readonly #files: string[];
  readonly #parser: JsonParser;
  #open: { readonly input: Input; readonly reader: TextReader } | undefined;
  #started = false;
  #ended = false;
  #slurped = false;
  #broken = false;
  #held = 0;
  /** Whole lines that have not been given yet, last first, and the start of the next. */
  #lines: string[] = [];
  #partialLine = "";
  #linesGiven = 0;
  #linesInEarlierFiles = 0;

  constructor(process: Process, files: readonly string[], options: JqOptions) {
    this.#process = process;
    this.#options = options;
    this.#files = files.length > 0 ? [...files] : ["-"];
    this.#parser = new JsonParser(process.budget, {
      events: options.stream || options.streamErrors,
      sequence: options.sequence,
    });
  }

  get lineNumber(): number {
    return (this.#options.rawInput ? this.#linesGiven : this.#parser.linesRead) - this.#linesInEarlierFiles;
  }

  next(): Task<Value | undefined> {
    if (this.#options.slurp) return this.#slurp();
    return this.#options.rawInput ? this.#nextLine() : this.#nextValue();
  }

  *close(): Task<void> {
    if (this.#open) yield* this.#open.input.close();
    this.#open = undefined;
  }

  *#slurp(): Task<Value | undefined> {
    if (this.#slurped) return undefined;
    this.#slurped = true;
    const { budget } = this.#process;
    if (this.#options.rawInput) {
      let all = "";
      for (let text = yield* this.#read(); text !== undefined; text = yield* this.#read()) {
        budget.require("maxStringSize", all.length + text.length);
        all += text;
      }
      return all;
    }
    const values: Value[] = [];
    for (let value = yield* this.#nextValue(); value !== undefined; value = yield* this.#nextValue()) {
      budget.require("maxArrayElements", values.push(value));
    }
    return values;
  }

  *#nextLine(): Task<Value | undefined> {
    while (this.#lines.length === 0) {
      const text = yield* this.#read();
      if (text === undefined) {
        const last = this.#partialLine;
        this.#partialLine = "";
        return last || undefined;
      }
      const lines = text.split("\n");
      this.#process.budget.require("maxStringSize", this.#partialLine.length + lines[0]!.length);
      lines[0] = this.#partialLine + lines[0];
      this.#partialLine = lines.pop()!;
      this.#lines = lines.reverse();
    }
    this.#linesGiven++;
    return this.#lines.pop();
  }

  *#nextValue(): Task<Value | undefined> {
    const parser = this.#parser;
    if (!this.#options.slurp) parser.weight = 0;
    while (!this.#broken) {
      try {
        const value = parser.next();
        if (value !== undefined || this.#ended) return value;
      } catch (error) {
        if (!(error instanceof JsonError)) throw error;
        if (this.#options.sequence) {
          yield* warn(this.#process, `ignoring parse error: ${error.message}`);
          parser.recover();
          continue;
        }
        this.#broken = true;
        return this.#options.streamErrors ? [error.message, parser.path] : raise(error.message);
      }
      this.#process.hold(parser.weight - this.#held);
      this.#held = parser.weight;
      const text = yield* this.#read();
      this.#ended = text === undefined;
      if (text === undefined) parser.end();
      else parser.push(this.#started ? text : text.replace(/^\ufeff/, ""));
      this.#started = true;
    }
    return undefined;
  }

  /** The next piece of text, from whichever file has any. */
  *#read(): Task<string | undefined> {
    while (this.#open || this.#files.length > 0) {
      if (!this.#open) {
        yield* this.#openFile(this.#files.shift()!);
        continue;
      }
      const text = yield* attempt(this.#open.reader.read());
      if (typeof text === "string") return wellFormed(text);
      if (text) yield* this.#fail(`${this.fileName}: ${text.message}`);
      yield* this.close();
    }
    return undefined;
  }

  *#openFile(name: string): Task<void> {
    const input = yield* tryInput(this.#process, name);
    if (input instanceof SystemError) return yield* this.#fail(`Could not open file ${name}: ${input.message}`);
    this.#open = { input, reader: new TextReader(this.#process, input) };
    this.#started = false;
    this.#linesInEarlierFiles += this.lineNumber;
    this.fileName = name === "-" ? "<stdin>" : name;
  }

  #fail(message: string): Task<void> {
    this.failed = true;
    return warn(this.#process, `error: ${message}`);
  }
}
