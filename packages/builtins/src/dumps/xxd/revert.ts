import { attempt, chunkSize, type Process, type Stream, SystemError, type Task, turn } from "@x/kernel";
import { Failure, type Input, LineReader, TextReader } from "@x/utility";
import { ByteBuilder } from "../../text/byte-builder.ts";

/** Writes at offsets: by seeking if it can, and else by filling with zeros. */
class Patcher {
  readonly #process: Process;
  readonly #output: Stream;
  readonly #pending = new ByteBuilder();
  #position = 0;

  constructor(process: Process, output: Stream) {
    this.#process = process;
    this.#output = output;
  }

  get offset(): number {
    return this.#position + this.#pending.length;
  }

  *moveTo(offset: number): Task<void> {
    if (offset === this.offset) return;
    yield* this.flush();
    if (!((yield* attempt(this.#output.seek(offset - this.#position, "current"))) instanceof SystemError)) {
      this.#position = offset;
    }
    if (offset < this.#position) throw new Failure("Sorry, cannot seek backwards.", 5);
    while (this.#position < offset) {
      if (this.#process.budget.tick(chunkSize >> 6)) yield turn;
      this.#pending.append(new Uint8Array(Math.min(offset - this.#position, chunkSize)));
      yield* this.flush();
    }
  }

  /**
   * Takes pairs of digits that lie side by side. Given a `count`, it stops after that many, or at two characters that are
   * no digits. Returns a last digit that has no partner.
   */
  appendPairs(text: string, start: number, count?: number): string {
    let high = -1;
    for (let at = start, left = count ?? text.length; at < text.length && left > 0; at++) {
      const value = digitValue(text.charCodeAt(at));
      if (value < 0 && count !== undefined && digitValue(text.charCodeAt(at - 1)) < 0) break;
      if (high < 0 || value < 0) high = value;
      else {
        this.#pending.push(16 * high + value);
        high = -1;
        left--;
      }
    }
    return high < 0 ? "" : text.slice(-1);
  }

  flush(): Task<void> {
    this.#position += this.#pending.length;
    return this.#output.write(this.#pending.take());
  }
}

/** Reads lines of `offset: digits`. The digits end at two spaces, or after `columns` bytes. */
export function* revertDump(process: Process, input: Input, output: Stream, columns: number, base: number): Task<void> {
  const patcher = new Patcher(process, output);
  const reader = new LineReader(process, input);
  for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
    for (const line of lines) {
      const start = skip(line, 0, false);
      const offsetEnd = skip(line, start, true);
      if (offsetEnd === line.length) continue;
      const offset = base + Number.parseInt(line.slice(start, offsetEnd), 16);
      if (offset !== patcher.offset) yield* patcher.moveTo(offset);
      patcher.appendPairs(line, skip(line, offsetEnd, false), columns);
    }
    yield* patcher.flush();
  }
}

/** Where a run of digits, or of other characters, ends. */
function skip(text: string, start: number, digits: boolean): number {
  let at = start;
  while (at < text.length && digitValue(text.charCodeAt(at)) >= 0 === digits) at++;
  return at;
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
    half = patcher.appendPairs(half + text.replace(/[ \t\r\n]+/g, ""), 0);
    yield* patcher.flush();
  }
}
