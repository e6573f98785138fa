import { attempt, chunkSize, type Process, type Stream, SystemError, type Task, turn } from "@x/kernel";
import { Failure, type Input, LineReader, TextReader } from "@x/utility";
import { ByteBuilder } from "../../text/byte-builder.ts";

/** Writes at offsets: by seeking if it can, and else by filling with zeros. */
class Patcher {
  readonly #process: Process;
  readonly #output: Stream;
  readonly pending = new ByteBuilder();
  #position = 0;

  constructor(process: Process, output: Stream) {
    this.#process = process;
    this.#output = output;
  }

  *moveTo(offset: number): Task<void> {
    if (offset === this.#position + this.pending.length) return;
    yield* this.flush();
    if (!((yield* attempt(this.#output.seek(offset - this.#position, "current"))) instanceof SystemError)) {
      this.#position = offset;
    }
    if (offset < this.#position) throw new Failure("Sorry, cannot seek backwards.", 5);
    while (this.#position < offset) {
      if (this.#process.budget.tick(chunkSize >> 6)) yield turn;
      this.pending.append(new Uint8Array(Math.min(offset - this.#position, chunkSize)));
      yield* this.flush();
    }
  }

  appendPairs(pairs: readonly string[]): void {
    for (const pair of pairs) this.pending.push(Number.parseInt(pair, 16));
  }

  flush(): Task<void> {
    this.#position += this.pending.length;
    return this.#output.write(this.pending.take());
  }
}

/** Reads lines of `offset: digits`. The digits end at two spaces, or after `columns` bytes. */
export function* revertDump(process: Process, input: Input, output: Stream, columns: number, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  const reader = new LineReader(process, input);
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    for (const line of lines) {
      const [, address, digits = ""] = /^[^\da-f]*([\da-f]+)[^\da-f]+(.*)/is.exec(line) ?? [];
      if (address === undefined) continue;
      const [field = ""] = digits.split(/[^\da-f]{2}/i, 1);
      yield* patcher.moveTo(base + Number.parseInt(address, 16));
      patcher.appendPairs(firstPairs(field, columns));
    }
    yield* patcher.flush();
  }
}

function firstPairs(field: string, count: number): string[] {
  const pairs: string[] = [];
  for (const [pair] of field.matchAll(/[\da-f]{2}/gi)) if (pairs.push(pair) === count) break;
  return pairs;
}

/** Reads pairs of digits, which white space may part. */
export function* revertPlain(process: Process, input: Input, output: Stream, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  const reader = new TextReader(process, input);
  let half = "";
  yield* patcher.moveTo(base);
  for (let text = yield* reader.read(); text; text = yield* reader.read()) {
    const pairs = (half + text.replace(/[ \t\r\n]+/g, "")).match(/[\da-f]{2}|[\da-f]$/gi) ?? [];
    half = pairs.at(-1)?.length === 1 ? pairs.pop()! : "";
    patcher.appendPairs(pairs);
    yield* patcher.flush();
  }
}
