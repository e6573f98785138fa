import { attempt, encode, type Process, SystemError, type Task, turn } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  type Input,
  integer,
  openInput,
  parsed,
  quote,
  quoteNameIfNeeded,
  requireOperands,
  text,
  UsageFailure,
} from "@x/utility";
import { ByteBuilder } from "./byte-builder.ts";
import { delimiterOf, Lines, zeroTerminated } from "./lines.ts";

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
  const lines = new Lines(process, input, delimiter);
  const text = new ByteBuilder();
  const bounds = [0];
  while (yield* lines.refill()) {
    const count = bounds.length;
    while (lines.step()) bounds.push(text.length + lines.end + 1);
    process.hold(lines.bytes.length + 32 * (bounds.length - count));
    text.append(lines.bytes);
  }
  return {
    length: bounds.length - 1,
    print: (index, output) => output.copy(text.block, bounds[index]!, bounds[index + 1]! - 1),
  };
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
      (echo ? itemsOf(operands) : yield* readItems(process, yield* named(name, openInput(process, name)), ending));
    if (repeat && count > 0 && items.length === 0) throw new Failure("no lines to repeat");
    const dice = source === undefined ? undefined : new Dice(process, source);
    const file = target === undefined ? undefined : yield* named(target, process.files.open(target, "write"));
    const writer = file ?? process.stdout;
    const output = new ByteBuilder();
    // Only the places that a swap has touched are stored, so a few can be drawn from a vast range.
    const total = repeat ? count : Math.min(count, items.length);
    const moved = range || repeat ? new Map<number, number>() : new Places(items.length);
    for (let drawn = 0; drawn < total; drawn++) {
      const first = repeat ? 0 : drawn;
      const sides = items.length - first;
      const place = first + (dice ? yield* dice.roll(sides) : Math.floor(Math.random() * sides));
      items.print(moved.get(place) ?? place, output);
      output.push(ending);
      if (output.isFull || dice) yield* writer.write(output.take());
      if (process.budget.tick()) yield turn;
      if (repeat) continue;
      if (range) process.hold(16);
      moved.set(place, moved.get(drawn) ?? drawn);
      if (moved instanceof Map) moved.delete(drawn);
    }
    yield* writer.write(output.take());
    return 0;
  },
});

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

function* named<T>(name: string, opening: Task<T>): Task<T> {
  const result = yield* attempt(opening);
  if (result instanceof SystemError) throw new Failure(`${quoteNameIfNeeded(name)}: ${result.message}`);
  return result;
}

/** Spends bytes as GNU does, keeping what a roll leaves over, so that one source gives one order in both. */
class Dice {
  readonly #process: Process;
  readonly #source: string;
  #file: { read(): Task<Uint8Array | undefined> } | undefined;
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
    this.#file ??= yield* named(name, openInput(this.#process, name));
    const bytes = yield* this.#file.read();
    if (!bytes) throw new Failure(`${quote(name)}: end of file`);
    this.#process.budget.charge(bytes.length);
    this.#bytes = bytes;
    this.#used = 0;
  }
}
