import { decode, type Process, readAll, streamOf, type Task, turn } from "@x/kernel";
import { Input, openInput } from "@x/utility";
import { ByteBuilder } from "../byte-builder.ts";
import { Lines } from "../lines.ts";
import { type Job, Output, onFile } from "./output.ts";

function compareCodes(left: ByteBuilder, right: ByteBuilder): number {
  const shared = Math.min(left.length, right.length);
  for (let at = 0; at < shared; at++) if (left.bytes[at] !== right.bytes[at]) return left.bytes[at]! - right.bytes[at]!;
  return left.length - right.length;
}

function copyCode(from: ByteBuilder, to: ByteBuilder): void {
  to.length = 0;
  to.append(from.bytes, 0, from.length);
}

/** One input, at one of its lines. */
class Cursor {
  readonly line: Lines;
  readonly code = new ByteBuilder();
  /** Of equal lines, that of the earlier input comes first. */
  readonly rank: number;
  readonly #job: Job;
  readonly #name: string;

  constructor(process: Process, job: Job, input: Input, rank = 0) {
    this.rank = rank;
    this.#job = job;
    this.#name = input.name;
    this.line = new Lines(process, input, job.delimiter);
  }

  /** Moves on if the next line is already in memory. If not, `refill` does. */
  step(): boolean {
    if (!this.line.step()) return false;
    this.code.length = 0;
    this.#job.collator.encode(this.line, this.code);
    return true;
  }

  *refill(): Task<boolean> {
    return (yield* onFile("read failed", this.#name, this.line.refill())) && this.step();
  }
}

/** `sort -c`: returns the first line that is out of order, as `name:number: disorder: line`. */
export function* findDisorder(process: Process, job: Job): Task<string | undefined> {
  const name = job.inputs[0]!;
  const cursor = new Cursor(process, job, yield* onFile("open failed", name, openInput(process, name)));
  const previous = new ByteBuilder();
  for (let number = 1; cursor.step() || (yield* cursor.refill()); number++) {
    const order = number === 1 ? -1 : compareCodes(previous, cursor.code);
    if (order > 0 || (order === 0 && job.unique)) {
      const { bytes, start, end } = cursor.line;
      return `${name}:${number}: disorder: ${decode(bytes.subarray(start, end + 1))}`;
    }
    copyCode(cursor.code, previous);
    if (process.budget.tick()) yield turn;
  }
  return undefined;
}

/** `sort -m`. */
export function* merge(process: Process, job: Job): Task<void> {
  /** The next line to print is that of the last. */
  const waiting: Cursor[] = [];
  for (const [rank, name] of job.inputs.entries()) {
    const cursor = new Cursor(process, job, yield* openApartFromOutput(process, name, job.output), rank);
    if (yield* cursor.refill()) enqueue(waiting, cursor);
  }
  const output = yield* Output.open(process, job);
  const printed = new ByteBuilder();
  for (let cursor = waiting.pop(); cursor; cursor = waiting.pop()) {
    const { line, code } = cursor;
    if (!job.unique || compareCodes(printed, code) !== 0) output.add(line.bytes, line.start, line.end);
    if (job.unique) copyCode(code, printed);
    if (output.full) yield* output.flush();
    if (cursor.step() || (yield* cursor.refill())) enqueue(waiting, cursor);
    if (process.budget.tick(2)) yield turn;
  }
  yield* output.flush();
}

function enqueue(waiting: Cursor[], cursor: Cursor): void {
  let low = 0;
  for (let high = waiting.length; low < high; ) {
    const middle = (low + high) >> 1;
    const other = waiting[middle]!;
    if ((compareCodes(other.code, cursor.code) || other.rank - cursor.rank) > 0) low = middle + 1;
    else high = middle;
  }
  waiting.splice(low, 0, cursor);
}

/** An input that the output will replace is read first. */
function* openApartFromOutput(process: Process, name: string, output: string | undefined): Task<Input> {
  const input = yield* onFile("cannot read", name, openInput(process, name));
  const target = output === undefined ? undefined : yield* process.files.probe(output);
  const { inode, device } = yield* input.stat();
  if (target?.inode !== inode || target.device !== device) return input;
  const content = yield* onFile("read failed", name, readAll(process, input));
  process.hold(content.length);
  return new Input(process, name, streamOf(content));
}
