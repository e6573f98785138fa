import { ChunkDecoder, decodeInTurns, type Process, type Reader, readAll, type Task, toTask, turn } from "@x/kernel";
import { LineReader } from "./line-reader.ts";

/** Reads text by the chunk, with no regard for lines, and never cuts a character. */
export class TextReader {
  readonly #process: Process;
  readonly #reader: Reader;
  readonly #decoder = new ChunkDecoder();
  #ended = false;

  constructor(process: Process, reader: Reader) {
    this.#process = process;
    this.#reader = reader;
  }

  /** At least one character, or `undefined` at the end. */
  *read(): Task<string | undefined> {
    while (!this.#ended) {
      const chunk = yield* this.#reader.read();
      this.#ended = chunk === undefined;
      const text = chunk ? this.#decoder.push(chunk) : this.#decoder.end();
      if (this.#process.budget.tick(16 + (text.length >> 5))) yield turn;
      if (text !== "") return text;
    }
    return undefined;
  }
}

/** All that is left, as one string within `maxStringSize`. */
export function* readText(process: Process, reader: Reader): Task<string> {
  const bytes = yield* readAll(process, reader);
  process.budget.require("maxStringSize", bytes.length);
  return yield* toTask(decodeInTurns(bytes));
}

/** What a string costs beyond its characters. */
const lineOverhead = 32;

/** All the lines that are left, without delimiters. They count against `maxMemoryBytes` until the process ends. */
export function* readLines(process: Process, reader: Reader, delimiter = "\n"): Task<string[]> {
  const source = new LineReader(process, reader, delimiter);
  const lines: string[] = [];
  for (let batch = yield* source.batch(); batch; batch = yield* source.batch()) {
    let size = 0;
    for (const line of batch) {
      size += line.length + lineOverhead;
      lines.push(line);
    }
    process.hold(size);
  }
  return lines;
}
