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

  /** Takes up to `count` pairs of digits that lie side by side. Returns a last digit that has no partner. */
  appendPairs(text: string, count = Number.POSITIVE_INFINITY): string {
    let high = -1;
    for (let at = 0, left = count; at < text.length && left > 0; at++) {
      const value = digitValue(text.charCodeAt(at));
      if (high < 0 || value < 0) high = value;
      else {
        this.pending.push(16 * high + value);
        high = -1;
        left--;
      }
    }
    return high < 0 ? "" : text.slice(-1);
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
      const found = /^[^\da-f]*([\da-f]+)[^\da-f]+(.*)/is.exec(line);
      if (!found) continue;
      const end = found[2]!.search(/[^\da-f]{2}/i);
      yield* patcher.moveTo(base + Number.parseInt(found[1]!, 16));
      patcher.appendPairs(end < 0 ? found[2]! : found[2]!.slice(0, end), columns);
    }
    yield* patcher.flush();
  }
}

/** -1 for what is no hexadecimal digit. */
function digitValue(unit: number): number {
  if (unit >= 0x30 && unit <= 0x39) return unit - 0x30;
  return (unit | 0x20) >= 0x61 && (unit | 0x20) <= 0x66 ? (unit | 0x20) - 0x57 : -1;
}

/** Reads pairs of digits, which white space may part. */
export function* revertPlain(process: Process, input: Input, output: Stream, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  const reader = new TextReader(process, input);
  let half = "";
  yield* patcher.moveTo(base);
  for (let text = yield* reader.read(); text; text = yield* reader.read()) {
    half = patcher.appendPairs(half + text.replace(/[ \t\r\n]+/g, ""));
    yield* patcher.flush();
  }
}
