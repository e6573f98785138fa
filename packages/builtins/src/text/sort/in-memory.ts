import { chunkSize, isLong, type Process, type Task, turn } from "@x/kernel";
import { openInput } from "@x/utility";
import type { Block } from "../block.ts";
import { ByteBuilder } from "../byte-builder.ts";
import { Lines } from "../lines.ts";
import { bytesPerLine, LineStore } from "./line-store.ts";
import { type Job, Output, onFile } from "./output.ts";
import { bytesPerString, compareStrings, RadixSort, type Strings } from "./radix.ts";

/** Offsets are kept in 32 bits. */
const mostBytes = 2 ** 32 - 1;

/** Reads all the inputs, sorts their lines by their codes and prints them. */
export function* sortInMemory(process: Process, job: Job): Task<void> {
  const { keys, reverse } = job.collator.collation;
  const { lines, repeats } = yield* load(process, job);
  // With no keys a line is its own code, and equal lines cannot be told apart.
  const codes = keys.length > 0 ? yield* encodeLines(process, job, lines) : lines;
  process.hold(bytesPerString * lines.bounds.length);
  const order = yield* new RadixSort(codes).run(process.budget);
  if (keys.length === 0 && reverse) order.reverse();

  const output = yield* Output.open(process, job);
  const printSome = (from: number): number => {
    const { bytes, bounds } = lines;
    let place = from;
    while (place < order.length && place < from + 8192 && !output.full) {
      const line = order[place]!;
      const isDuplicate = job.unique && place > 0 && compareStrings(codes, order[place - 1]!, line, 0) === 0;
      if (!isDuplicate) output.add(bytes, bounds[line]!, bounds[line + 1]! - 1);
      if (job.unique || repeats[line] === 0) place++;
      else repeats[line]!--;
    }
    return place;
  };
  for (let place = 0; place < order.length; ) {
    place = printSome(place);
    if (process.budget.tick(1024)) yield turn;
    yield* output.flush();
  }
}

function* load(process: Process, { inputs, delimiter, unique, collator }: Job): Task<LineStore> {
  const blocks: Block[] = [];
  let size = 0;
  let count = 0;
  yield* process.files.expect(inputs);
  for (const name of inputs) {
    const input = yield* onFile("cannot read", name, openInput(process, name));
    const lines = new Lines(process, input, delimiter);
    while (yield* onFile("read failed", name, lines.refill())) {
      process.hold(lines.bytes.length);
      blocks.push(lines.block);
      size += lines.bytes.length;
      count += lines.block.count(delimiter);
      if (isLong(lines.bytes)) yield turn;
    }
    yield* input.close();
  }
  if (size > mostBytes) process.budget.exceed("maxMemoryBytes");
  process.hold(size + bytesPerLine * count);
  // A stable sort by keys may have to print other lines between two equal ones.
  const store = new LineStore(size, count, delimiter, unique || collator.collation.lastResort);
  for (const block of blocks) {
    store.add(block);
    if (process.budget.tick(block.bytes.length >> 5)) yield turn;
  }
  process.hold(-size);
  return store;
}

function* encodeLines(process: Process, { collator }: Job, lines: Strings): Task<Strings> {
  const count = lines.bounds.length - 1;
  const code = new ByteBuilder();
  const span = { bytes: lines.bytes, start: 0, end: 0 };
  process.hold(4 * count);
  const bounds = new Uint32Array(count + 1);
  const isLongLine = (line: number): boolean => lines.bounds[line + 1]! - lines.bounds[line]! > 16 * chunkSize;
  const encodeSome = (from: number): number => {
    let line = from;
    for (; line < count && line < from + 1024 && code.length - bounds[from]! < 65_536 && !isLongLine(line); line++) {
      span.start = lines.bounds[line]!;
      span.end = lines.bounds[line + 1]! - 1;
      collator.encode(span, code);
      bounds[line + 1] = code.length;
    }
    return line;
  };
  for (let line = 0, held = 0; line < count; ) {
    const from = line;
    if (isLongLine(line)) {
      const whole = { bytes: lines.bytes, start: lines.bounds[line]!, end: lines.bounds[line + 1]! - 1 };
      yield* collator.encodeInTurns(whole, code, process.budget);
      bounds[++line] = code.length;
    } else line = encodeSome(line);
    if (code.length > mostBytes) process.budget.exceed("maxMemoryBytes");
    process.hold(code.bytes.length - held);
    held = code.bytes.length;
    if (process.budget.tick(1024 + ((lines.bounds[line]! - lines.bounds[from]!) >> 6))) yield turn;
  }
  return { bytes: code.bytes, bounds, gap: 0 };
}
