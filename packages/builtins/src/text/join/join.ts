import {
  andThen,
  asciiUpperCase,
  changeInTurns,
  compareText,
  done,
  type Eventually,
  isLong,
  isTask,
  type Process,
  type Task,
  turn,
} from "@x/kernel";
import { defineUtility, Failure, requireOperands, splitFields } from "@x/utility";
import { LineSource } from "../line-source.ts";
import { OrderCheck } from "../order-check.ts";
import { type JoinOptions, joinOptions, type OutputField, parseOutputFields, parseSide } from "./options.ts";

interface Row {
  readonly fields: readonly string[];
  readonly key: string;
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
  readonly #unpaired: ReadonlySet<number>;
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
    this.#unpaired = new Set([...options.also, ...options.only].map(parseSide));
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
    while (rows[0] && rows[1]) {
      const difference = compareText(rows[0].key, rows[1].key);
      if (difference === 0) yield* this.#pair(rows[0].key);
      else yield* this.#passUnpaired(difference < 0 ? 0 : 1);
      this.#order.sawUnpaired ||= difference !== 0;
    }
    for (const side of [0, 1]) while (rows[side]) yield* this.#passUnpaired(side);
    return this.#order.conclude();
  }

  *#passUnpaired(side: number): Task<void> {
    const row = this.#rows[side];
    if (this.#unpaired.has(side)) yield* side === 0 ? this.#print(row, undefined) : this.#print(undefined, row);
    yield* this.#advance(side);
  }

  *#pair(key: string): Task<void> {
    const groups: [Row[], Row[]] = [[], []];
    let held = 0;
    for (const [side, group] of groups.entries()) {
      for (let row = this.#rows[side]; row?.key === key; row = this.#rows[side]) {
        const size = row.fields.reduce((sum, field) => sum + field.length + 32, 64);
        this.#process.hold(size);
        held += size;
        group.push(row);
        yield* this.#advance(side);
      }
    }
    for (const first of this.#options.only.length > 0 ? [] : groups[0]) {
      if (this.#process.budget.tick(groups[1].length)) yield turn;
      for (const second of groups[1]) yield* this.#print(first, second);
    }
    this.#process.hold(-held);
  }

  *#advance(side: number): Task<void> {
    const source = this.#sources[side]!;
    const previous = this.#rows[side];
    const line = yield* source.next();
    const fields = line === undefined ? undefined : this.#split(line);
    const making = fields && this.#rowOf(isTask(fields) ? yield* fields : fields, this.#keys[side]!);
    const row = isTask(making) ? yield* making : making;
    this.#rows[side] = row;
    const disordered = previous && row && this.#order.minds(side) && compareText(previous.key, row.key) > 0;
    yield* disordered ? this.#order.report(side, `${source.name}:${source.count}: is not sorted: ${line}`) : done;
  }

  #split(line: string): Eventually<string[]> {
    const { separator } = this.#options;
    const text = separator ? line : line.replace(/^[ \t\n]+/, "");
    return text === "" ? [] : splitFields(text, separator ?? /[ \t\n]+/g, this.#process.budget);
  }

  #rowOf(fields: readonly string[], keyIndex: number): Eventually<Row> {
    const key = fields[keyIndex] ?? "";
    if (!this.#options.ignoreCase) return { fields, key };
    if (!isLong(key)) return { fields, key: asciiUpperCase(key) };
    return andThen(changeInTurns(key, asciiUpperCase, this.#process.budget), (folded) => ({ fields, key: folded }));
  }

  #print(first: Row | undefined, second: Row | undefined): Task<void> {
    const { filler, separator = " " } = this.#options;
    const rows = [first, second];
    const key = first ? first.fields[this.#keys[0]!] : second?.fields[this.#keys[1]!];
    const fields = this.#format.map((field) => (field === "key" ? key : rows[field.side]?.fields[field.index]));
    if (fields.length === 0) {
      fields.push(key);
      for (const [side, row] of rows.entries()) {
        const count = this.#counts[side] ?? row?.fields.length ?? 0;
        for (let index = 0; index < count; index++) if (index !== this.#keys[side]) fields.push(row?.fields[index]);
      }
    }
    return this.#process.stdout.write(fields.map((field) => field || filler).join(separator) + this.#ending);
  }
}
