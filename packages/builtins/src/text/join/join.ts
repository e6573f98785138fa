import { decode, done, isLong, type Process, type Task, turn } from "@x/kernel";
import { defineUtility, Failure, requireOperands } from "@x/utility";
import { LineSource } from "../line-source.ts";
import { delimiterOf } from "../lines.ts";
import { OrderCheck } from "../order-check.ts";
import { type JoinOptions, joinOptions, parseSide } from "./options.ts";
import { Printer } from "./printer.ts";
import { compareKeys, Fields, type Row } from "./rows.ts";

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

/** What keeping a row costs beyond its bytes. */
const rowOverhead = 96;

class Joiner {
  readonly #process: Process;
  readonly #options: JoinOptions;
  readonly #keys: readonly number[];
  readonly #unpaired: readonly boolean[];
  readonly #fields: Fields;
  readonly #printer: Printer;
  readonly #order: OrderCheck;
  readonly #sources: LineSource[] = [];
  /** The present row of each file, and its number. */
  readonly #rows: (Row | undefined)[] = [undefined, undefined];
  readonly #numbers = [0, 0];

  constructor(process: Process, options: JoinOptions) {
    this.#process = process;
    this.#options = options;
    this.#keys = [options.firstKey ?? options.key, options.secondKey ?? options.key];
    const unpaired = [...options.also, ...options.only].map(parseSide);
    this.#unpaired = [0, 1].map((side) => unpaired.includes(side));
    this.#fields = new Fields(options.separator);
    this.#printer = new Printer(options, this.#keys, process.budget);
    this.#order = new OrderCheck(process, options.checkOrder, this.#printer.output);
  }

  *run(names: readonly string[]): Task<number> {
    const { formats, header } = this.#options;
    const rows = this.#rows;
    for (const name of names)
      this.#sources.push(yield* LineSource.open(this.#process, name, delimiterOf(this.#options), this.#printer.output));
    for (const side of [0, 1]) yield* this.#advance(side);
    if (formats.includes("auto")) this.#printer.counts = rows.map((row) => this.#fields.count(row));
    if (header && (rows[0] || rows[1])) {
      yield* this.#print(rows[0], rows[1]);
      rows.fill(undefined);
      for (const side of [0, 1]) yield* this.#advance(side);
    }
    yield* this.#merge();
    return yield* this.#order.conclude();
  }

  *#merge(): Task<void> {
    const rows = this.#rows;
    while (rows[0] || rows[1]) {
      const first = rows[0];
      const second = rows[1];
      const difference = first && second ? compareKeys(first, second, this.#options.ignoreCase) : first ? -1 : 1;
      if (difference === 0) {
        yield* this.#pair(first!);
        continue;
      }
      const side = difference < 0 ? 0 : 1;
      if (this.#unpaired[side]) {
        const writing = side === 0 ? this.#print(first, undefined) : this.#print(undefined, second);
        if (writing !== done) yield* writing;
      }
      const reading = this.#advance(side);
      if (reading !== done) yield* reading;
      this.#order.sawUnpaired ||= first !== undefined && second !== undefined;
    }
  }

  /** Takes all the rows that have this one's key, and prints each of the first file's with each of the second's. */
  *#pair(keyed: Row): Task<void> {
    const { ignoreCase, only } = this.#options;
    const group: Row[] = [];
    let firsts = 0;
    let held = 0;
    for (let side = 0; side < 2; side++) {
      firsts = group.length;
      let row = this.#rows[side];
      do {
        const size = rowOverhead + row!.lineEnd - row!.lineStart;
        this.#process.hold(size);
        held += size;
        group.push(row!);
        const reading = this.#advance(side);
        if (reading !== done) yield* reading;
        row = this.#rows[side];
      } while (row && compareKeys(row, keyed, ignoreCase) === 0);
    }
    for (let first = 0; first < firsts && only.length === 0; first++) {
      if (this.#process.budget.tick(group.length - firsts)) yield turn;
      for (let second = firsts; second < group.length; second++) {
        const writing = this.#print(group[first], group[second]);
        if (writing !== done) yield* writing;
      }
    }
    this.#process.hold(-held);
  }

  #advance(side: number): Task<void> {
    return this.#sources[side]!.step() ? this.#take(side) : this.#readOn(side);
  }

  *#readOn(side: number): Task<void> {
    const source = this.#sources[side]!;
    if (yield* source.readOn()) yield* this.#take(side);
    else this.#rows[side] = undefined;
    if (isLong(source.bytes)) yield turn;
  }

  #take(side: number): Task<void> {
    const source = this.#sources[side]!;
    const previous = this.#rows[side];
    const row = this.#fields.rowOf(source, this.#keys[side]!);
    this.#rows[side] = row;
    this.#numbers[side]!++;
    if (!previous || !this.#order.minds(side) || compareKeys(previous, row, this.#options.ignoreCase) <= 0) return done;
    const line = decode(source.bytes.subarray(source.start, source.end));
    return this.#order.report(side, `${source.name}:${this.#numbers[side]}: is not sorted: ${line}`);
  }

  #print(first: Row | undefined, second: Row | undefined): Task<void> {
    this.#printer.begin(first, second);
    return this.#printer.printSome() ? done : this.#printRest();
  }

  *#printRest(): Task<void> {
    const { stdout, budget } = this.#process;
    do {
      if (budget.tick(this.#printer.output.length >> 4)) yield turn;
      yield* stdout.write(this.#printer.output.take());
    } while (!this.#printer.printSome());
  }
}
