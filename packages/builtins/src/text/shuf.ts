import { encode, type Process, type Task, turn, type Writer } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  type Input,
  integer,
  openInput,
  orFail,
  parsed,
  quote,
  quoteNameIfNeeded,
  requireOperands,
  text,
  UsageFailure,
} from "@x/utility";
import { ByteBuilder } from "./byte-builder.ts";
import { LineTable } from "./line-table.ts";
import { delimiterOf, zeroTerminated } from "./lines.ts";

interface Items {
  readonly length: number;
  print(index: number, output: ByteBuilder): void;
}

function parseRange(argument: string): Items {
  const [, low, high] = /^(\d+)-(\d+)$/.exec(argument) ?? [];
  const length = low && high ? Number(BigInt(high) - BigInt(low)) + 1 : -1;
  if (length < 0) throw new Failure(`invalid input range: ${quote(argument)}`);
  if (length > 2 ** 45) throw new Failure(`input range is too large: ${quote(argument)}`);
  return { length, print: (index, output) => output.appendAscii(`${BigInt(low!) + BigInt(index)}`) };
}

function itemsOf(words: readonly string[]): Items {
  return { length: words.length, print: (index, output) => output.append(encode(words[index]!)) };
}

function* readItems(process: Process, input: Input, delimiter: number): Task<Items> {
  const lines = yield* LineTable.read(process, input, delimiter);
  return { length: lines.length, print: (index, output) => lines.print(index, output) };
}

export const shuf = defineUtility({
  name: "shuf",
  summary: "print lines in a random order",
  usage: ["[OPTION]... [FILE]", "-e [OPTION]... [ARG]...", "-i LO-HI [OPTION]..."],
  options: {
    echo: flag("-e, --echo", "take each ARG as a line"),
    range: parsed("-i, --input-range=LO-HI", "take each number from LO to HI as a line", parseRange),
    count: integer("-n, --head-count=COUNT", "print at most COUNT lines", { invalid: "invalid line count" }),
    target: text("-o, --output=FILE", "write to FILE"),
    source: text("--random-source=FILE", "take random bytes from FILE"),
    repeat: flag("-r, --repeat", "let lines come again"),
    zeroTerminated,
  },
  *run(process, { echo, range, count = Number.POSITIVE_INFINITY, target, source, repeat, zeroTerminated }, operands) {
    if (echo && range) throw new UsageFailure("cannot combine -e and -i options");
    if (!echo) requireOperands(operands, 0, range ? 0 : 1);
    const ending = delimiterOf({ zeroTerminated });
    const [name = "-"] = operands;
    const items =
      range ??
      (echo
        ? itemsOf(operands)
        : yield* readItems(process, yield* orFail(quoteNameIfNeeded(name), openInput(process, name)), ending));
    if (repeat && count > 0 && items.length === 0) throw new Failure("no lines to repeat");
    const dice = source === undefined ? undefined : new Dice(process, source);
    const file =
      target === undefined ? undefined : yield* orFail(quoteNameIfNeeded(target), process.files.open(target, "write"));
    const total = repeat ? count : Math.min(count, items.length);
    const moved = repeat ? undefined : range ? new Map<number, number>() : new Places(items.length);
    yield* deal(process, { items, total, moved, dice, ending }, file ?? process.stdout);
    return 0;
  },
});

interface Deal {
  readonly items: Items;
  readonly total: number;
  /** Which item a swap has left in a place. A `Map` lets a few be drawn from a vast range. Absent if items may repeat. */
  readonly moved: Map<number, number> | Places | undefined;
  readonly dice: Dice | undefined;
  readonly ending: number;
}

function* deal(process: Process, { items, total, moved, dice, ending }: Deal, writer: Writer): Task<void> {
  const output = new ByteBuilder();
  for (let drawn = 0; drawn < total; drawn++) {
    const first = moved ? drawn : 0;
    const sides = items.length - first;
    const place = first + (dice ? yield* dice.roll(sides) : Math.floor(Math.random() * sides));
    items.print(moved?.get(place) ?? place, output);
    output.push(ending);
    if (output.isFull || dice) yield* writer.write(output.take());
    if (process.budget.tick()) yield turn;
    moved?.set(place, moved.get(drawn) ?? drawn);
    if (!(moved instanceof Map)) continue;
    process.hold(16);
    moved.delete(drawn);
  }
  yield* writer.write(output.take());
}

/** As a `Map` of places, for few enough that each can have a slot. */
class Places {
  readonly #slots: Int32Array;

  constructor(count: number) {
    this.#slots = new Int32Array(count).fill(-1);
  }

  get(place: number): number | undefined {
    return this.#slots[place]! < 0 ? undefined : this.#slots[place];
  }

  set(place: number, item: number): void {
    this.#slots[place] = item;
  }
}

/** Spends bytes as GNU does, keeping what a roll leaves over, so that one source gives one order in both. */
class Dice {
  readonly #process: Process;
  readonly #source: string;
  #file: Input | undefined;
  #bytes: Uint8Array = new Uint8Array();
  #used = 0;
  /** `#value` is uniform below `#bound`. */
  #value = 0;
  #bound = 1;

  constructor(process: Process, source: string) {
    this.#process = process;
    this.#source = source;
  }

  *roll(sides: number): Task<number> {
    for (;;) {
      while (this.#bound < sides) {
        if (this.#used === this.#bytes.length) yield* this.#refill(this.#source);
        this.#value = this.#value * 256 + this.#bytes[this.#used++]!;
        this.#bound *= 256;
      }
      const excess = this.#bound % sides;
      const face = this.#value % sides;
      const isFair = this.#value < this.#bound - excess;
      this.#value = isFair ? Math.floor(this.#value / sides) : face;
      this.#bound = isFair ? Math.floor(this.#bound / sides) : excess;
      if (isFair) return face;
    }
  }

  *#refill(name: string): Task<void> {
    this.#file ??= yield* orFail(quoteNameIfNeeded(name), openInput(this.#process, name));
    const bytes = yield* this.#file.read();
    if (!bytes) throw new Failure(`${quote(name)}: end of file`);
    this.#process.budget.charge(bytes.length);
    this.#bytes = bytes;
    this.#used = 0;
  }
}
