import {
  asciiUpperCase,
  changeInTurns,
  compareText,
  done,
  isLong,
  type Process,
  type Task,
  toTask,
  turn,
} from "@x/kernel";
import { defineUtility, Failure, requireOperands, splitFields } from "@x/utility";
import { newline, space, tab } from "../ascii.ts";
import { LineSource } from "../line-source.ts";
import { OrderCheck } from "../order-check.ts";
import { type JoinOptions, joinOptions, type OutputField, parseOutputFields, parseSide } from "./options.ts";

interface Row {
  readonly fields: readonly string[];
  readonly key: string;
  readonly length: number;
}

export const join = defineUtility({
  name: "join",
  summary: "join the lines of two sorted files on a common field",
  usage: "[OPTION]... FILE1 FILE2",
  options: joinOptions,
  *run(process, options, operands) {
    const joiner = new Joiner(process, options);
    requireOperands(operands, 2, 2);
    if (operands.every((name) => name === "-")) throw new Failure("both files cannot be standard input");
    return yield* joiner.run(operands);
  },
});

class Joiner {
  readonly #process: Process;
  readonly #options: JoinOptions;
  readonly #ending: string;
  readonly #keys: readonly number[];
  readonly #unpaired: readonly boolean[];
  readonly #format: readonly OutputField[];
  readonly #order: OrderCheck;
  readonly #sources: LineSource[] = [];
  readonly #rows: (Row | undefined)[] = [];
  /** How many fields each file has, under `-o auto`. */
  #counts: readonly number[] = [];

  constructor(process: Process, options: JoinOptions) {
    this.#process = process;
    this.#options = options;
    this.#ending = options.zeroTerminated ? "\0" : "\n";
    this.#keys = [options.firstKey ?? options.key, options.secondKey ?? options.key];
    const unpaired = [...options.also, ...options.only].map(parseSide);
    this.#unpaired = [0, 1].map((side) => unpaired.includes(side));
    this.#format = options.formats.filter((format) => format !== "auto").flatMap(parseOutputFields);
    this.#order = new OrderCheck(process, options.checkOrder);
  }

  *run(names: readonly string[]): Task<number> {
    const rows = this.#rows;
    for (const name of names) this.#sources.push(yield* LineSource.open(this.#process, name, this.#ending));
    for (const side of [0, 1]) yield* this.#advance(side);
    if (this.#options.formats.includes("auto")) this.#counts = rows.map((row) => row?.fields.length ?? 0);
    if (this.#options.header && (rows[0] || rows[1])) {
      yield* this.#print(rows[0], rows[1]);
      rows.length = 0;
      for (const side of [0, 1]) yield* this.#advance(side);
    }
    while (rows[0] || rows[1]) {
      const difference = rows[0] && rows[1] ? compareText(rows[0].key, rows[1].key) : rows[0] ? -1 : 1;
      const wereBoth = rows[0] !== undefined && rows[1] !== undefined;
      if (difference === 0) {
        yield* this.#pair(rows[0]!.key);
        continue;
      }
      const side = difference < 0 ? 0 : 1;
      const writing = this.#unpaired[side]
        ? this.#print(side === 0 ? rows[0] : undefined, side === 1 ? rows[1] : undefined)
        : done;
      if (writing !== done) yield* writing;
      const reading = this.#advance(side);
      if (reading !== done) yield* reading;
      this.#order.sawUnpaired ||= wereBoth;
    }
    return this.#order.conclude();
  }

  *#pair(key: string): Task<void> {
    const groups: [Row[], Row[]] = [[], []];
    let held = 0;
    for (let side = 0; side < 2; side++) {
      for (let row = this.#rows[side]; row?.key === key; row = this.#rows[side]) {
        const size = 64 + row.length + 32 * row.fields.length;
        this.#process.hold(size);
        held += size;
        groups[side]!.push(row);
        const reading = this.#advance(side);
        if (reading !== done) yield* reading;
      }
    }
    const { 0: firsts, 1: seconds } = groups;
    for (let first = 0; first < firsts.length && this.#options.only.length === 0; first++) {
      if (this.#process.budget.tick(seconds.length)) yield turn;
      for (let second = 0; second < seconds.length; second++) {
        const writing = this.#print(firsts[first], seconds[second]);
        if (writing !== done) yield* writing;
      }
    }
    this.#process.hold(-held);
  }

  #advance(side: number): Task<void> {
    const line = this.#sources[side]!.next();
    if (typeof line !== "string" || isLong(line)) return this.#advanceInTurns(side, toTask(line));
    const fields = splitShort(line, this.#options.separator);
    const key = fields[this.#keys[side]!] ?? "";
    return this.#take(side, line, fields, this.#options.ignoreCase ? asciiUpperCase(key) : key);
  }

  *#advanceInTurns(side: number, reading: Task<string | undefined>): Task<void> {
    const { separator, ignoreCase } = this.#options;
    const { budget } = this.#process;
    const line = yield* reading;
    if (line === undefined) {
      this.#rows[side] = undefined;
      return;
    }
    const text = separator ? line : line.replace(/^[ \t\n]+/, "");
    const fields = text === "" ? [] : yield* toTask(splitFields(text, separator ?? /[ \t\n]+/g, budget));
    const key = fields[this.#keys[side]!] ?? "";
    yield* this.#take(side, line, fields, ignoreCase ? yield* changeInTurns(key, asciiUpperCase, budget) : key);
  }

  #take(side: number, line: string, fields: readonly string[], key: string): Task<void> {
    const previous = this.#rows[side];
    this.#rows[side] = { fields, key, length: line.length };
    if (!previous || !this.#order.minds(side) || compareText(previous.key, key) <= 0) return done;
    const { name, count } = this.#sources[side]!;
    return this.#order.report(side, `${name}:${count}: is not sorted: ${line}`);
  }

  #print(first: Row | undefined, second: Row | undefined): Task<void> {
    const { filler, separator = " " } = this.#options;
    const format = this.#format;
    const key = (first ? first.fields[this.#keys[0]!] : second?.fields[this.#keys[1]!]) || filler;
    let text = format.length > 0 ? "" : key + this.#otherFields(first, 0) + this.#otherFields(second, 1);
    for (let index = 0; index < format.length; index++) {
      const field = format[index]!;
      const value = field === "key" ? key : (field.side === 0 ? first : second)?.fields[field.index] || filler;
      text += index > 0 ? separator + value : value;
    }
    return this.#process.stdout.write(text + this.#ending);
  }

  #otherFields(row: Row | undefined, side: number): string {
    const { filler, separator = " " } = this.#options;
    const count = this.#counts[side] ?? row?.fields.length ?? 0;
    let text = "";
    for (let index = 0; index < count; index++) {
      if (index !== this.#keys[side]) text += separator + (row?.fields[index] || filler);
    }
    return text;
  }
}

function isBlank(unit: number): boolean {
  return unit === space || unit === tab || unit === newline;
}

/** For a line of usual length, this is several times as fast as `split`. */
function splitShort(line: string, separator: string | undefined): string[] {
  const fields: string[] = [];
  const mark = separator?.charCodeAt(0);
  let start = 0;
  for (let at = 0; at < line.length; at++) {
    const unit = line.charCodeAt(at);
    if (mark === undefined ? !isBlank(unit) : unit !== mark) continue;
    if (mark !== undefined || at > start) fields.push(line.slice(start, at));
    start = at + 1;
  }
  if (start < line.length || fields.length > 0) fields.push(line.slice(start));
  return fields;
}
