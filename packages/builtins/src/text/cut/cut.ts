import { chunkSize, encode, isLong, noBytes, type Process, readAll, type Task, turn } from "@x/kernel";
import { defineUtility, eachInput, flag, type Input, list, parsed, text, UsageFailure } from "@x/utility";
import { tab } from "../ascii.ts";
import { Block } from "../block.ts";
import { ByteBuilder } from "../byte-builder.ts";
import { delimiterOf, Lines, zeroTerminated } from "../lines.ts";
import { complementOf, parseRanges, type Range } from "./ranges.ts";

export const cut = defineUtility({
  name: "cut",
  summary: "print chosen parts of each line",
  usage: "OPTION... [FILE]...",
  options: {
    bytes: list("-b, --bytes=LIST", "choose these bytes; a LIST is like 1,3-5,8-"),
    characters: list("-c, --characters=LIST", "the same as -b"),
    separator: parsed("-d, --delimiter=DELIM", "fields are parted by DELIM, not by a tab", parseSeparator),
    fields: list("-f, --fields=LIST", "choose these fields, and print lines that have no delimiter whole"),
    whole: flag("-n", "has no effect"),
    complement: flag("--complement", "choose what the list leaves out"),
    onlyDelimited: flag("-s, --only-delimited", "leave out lines that have no delimiter"),
    joiner: text("--output-delimiter=STRING", "print STRING between the parts"),
    zeroTerminated,
  },
  run(process, options, operands) {
    const { onlyDelimited, separator = tab } = options;
    const lists = [...options.bytes, ...options.characters, ...options.fields];
    const byField = options.fields.length > 0;
    if (lists.length > 1) throw new UsageFailure("only one list may be specified");
    if (lists.length === 0) throw new UsageFailure("you must specify a list of bytes, characters, or fields");
    if (!byField && options.separator !== undefined) {
      throw new UsageFailure("an input delimiter may be specified only when operating on fields");
    }
    if (!byField && onlyDelimited) {
      throw new UsageFailure("suppressing non-delimited lines makes sense\n\tonly when operating on fields");
    }
    const listed = parseRanges(lists[0]!, byField ? "fields" : "bytes");
    const usualJoiner = byField ? Uint8Array.of(separator) : noBytes;
    const plan: Plan = {
      ranges: options.complement ? complementOf(listed) : listed,
      delimiter: delimiterOf(options),
      separator: byField ? separator : undefined,
      joiner: options.joiner === undefined ? usualJoiner : encode(options.joiner || "\0"),
      onlyDelimited,
    };
    const cutInput = plan.separator === plan.delimiter ? cutLinesAsFields : cutEachLine;
    return eachInput(process, operands, (input) => cutInput(process, input, plan));
  },
});

interface Plan {
  readonly ranges: readonly Range[];
  readonly delimiter: number;
  /** Absent when choosing bytes. */
  readonly separator: number | undefined;
  readonly joiner: Uint8Array;
  readonly onlyDelimited: boolean;
}

function parseSeparator(argument: string): number {
  const bytes = encode(argument);
  if (bytes.length > 1) throw new UsageFailure("the delimiter must be a single character");
  return bytes[0] ?? 0;
}

function* cutEachLine(process: Process, input: Input, plan: Plan): Task<void> {
  const lines = new Lines(process, input, plan.delimiter);
  const output = new ByteBuilder();
  while (yield* lines.refill()) {
    if (isLong(lines.bytes) && lines.step()) yield* cutLongLine(process, lines.block, lines.end, plan, output);
    cutLines(process, lines, plan, output);
    yield* process.stdout.write(output.take());
  }
}

function cutLines(process: Process, lines: Lines, plan: Plan, output: ByteBuilder): void {
  while (lines.step()) {
    if (plan.separator === undefined) cutBytes(lines.block, lines.start, lines.end, plan, output);
    else cutFields(lines.block, lines.start, lines.end, plan, output);
    if (plan.joiner.length > 1) process.budget.require("maxMemoryBytes", output.length);
  }
}

/** Cuts the line at the start of the block. Its fields are taken a run at a time. */
function* cutLongLine(process: Process, block: Block, end: number, plan: Plan, output: ByteBuilder): Task<void> {
  const { separator } = plan;
  yield turn;
  if (separator === undefined) cutBytes(block, 0, end, plan, output);
  else if (block.find(separator, 0, end + 1) > end) passUndelimited(block, 0, end, plan, output);
  else {
    for (let start = 0, field = 1; start <= end; ) {
      const stop = block.find(separator, Math.min(start + chunkSize, end), end);
      field = appendFields(block, start, start, stop, field, plan, output);
      yield* process.stdout.write(output.take());
      if (process.budget.tick((stop - start) >> 5)) yield turn;
      start = stop + 1;
    }
    output.push(plan.delimiter);
  }
  yield turn;
}

/** When fields are parted by the delimiter of lines, the whole input is one line. */
function* cutLinesAsFields(process: Process, input: Input, plan: Plan): Task<void> {
  const bytes = yield* readAll(process, input);
  if (bytes.length === 0) return;
  const output = new ByteBuilder();
  const end = bytes.length - Number(bytes.at(-1) === plan.delimiter);
  if (isLong(bytes)) yield* cutLongLine(process, new Block(bytes), end, plan, output);
  else cutFields(new Block(bytes), 0, end, plan, output);
  yield* process.stdout.write(output.take());
}

function cutBytes(block: Block, start: number, end: number, plan: Plan, output: ByteBuilder): void {
  for (let index = 0; index < plan.ranges.length; index++) {
    const range = plan.ranges[index]!;
    if (start + range.first > end) break;
    if (index > 0) output.append(plan.joiner);
    output.copy(block, start + range.first - 1, Math.min(end, start + range.last));
  }
  output.push(plan.delimiter);
}

function cutFields(block: Block, start: number, end: number, plan: Plan, output: ByteBuilder): void {
  const to = block.find(plan.separator!, start, end);
  if (block.bytes[to] !== plan.separator) passUndelimited(block, start, end, plan, output);
  else {
    appendFields(block, start, to, end, 1, plan, output);
    output.push(plan.delimiter);
  }
}

function passUndelimited(block: Block, start: number, end: number, plan: Plan, output: ByteBuilder): void {
  if (plan.onlyDelimited) return;
  output.copy(block, start, end);
  output.push(plan.delimiter);
}

/**
 * Appends the chosen ones of a run of fields, which has no separator before `scanned`. Returns the number of the next
 * field, or a lower one that is chosen alike.
 */
function appendFields(
  block: Block,
  start: number,
  scanned: number,
  end: number,
  firstField: number,
  { ranges, separator, joiner }: Plan,
  output: ByteBuilder,
): number {
  let field = firstField;
  let index = 0;
  while (index < ranges.length && ranges[index]!.last < field) index++;
  for (let from = start, to = scanned; index < ranges.length && from <= end; field++, from = ++to) {
    const { first, last } = ranges[index]!;
    to = block.find(separator!, to, end);
    if (field < first) continue;
    // The rest of the line goes as it is.
    if (last === Number.POSITIVE_INFINITY && joiner.length === 1 && joiner[0] === separator) to = end;
    if (field > ranges[0]!.first) output.append(joiner);
    output.copy(block, from, to);
    if (field === last) index++;
  }
  return field;
}
