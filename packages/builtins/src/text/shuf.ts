import { attempt, BufferedWriter, type Process, SystemError, type Task, turn } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  integer,
  openInput,
  parsed,
  quote,
  quoteNameIfNeeded,
  readLines,
  requireOperands,
  text,
  UsageFailure,
} from "@x/utility";
import { zeroTerminated } from "./lines.ts";

interface Items {
  readonly length: number;
  at(index: number): string | undefined;
}

function parseRange(argument: string): Items {
  const [, low, high] = /^(\d+)-(\d+)$/.exec(argument) ?? [];
  const length = low && high ? Number(BigInt(high) - BigInt(low)) + 1 : -1;
  if (length < 0) throw new Failure(`invalid input range: ${quote(argument)}`);
  if (length > 2 ** 45) throw new Failure(`input range is too large: ${quote(argument)}`);
  return { length, at: (index) => `${BigInt(low!) + BigInt(index)}` };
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
    const ending = zeroTerminated ? "\0" : "\n";
    const [name = "-"] = operands;
    const items =
      range ?? (echo ? operands : yield* readLines(process, yield* named(name, openInput(process, name)), ending));
    if (repeat && count > 0 && items.length === 0) throw new Failure("no lines to repeat");
    const dice = new Dice(process, source);
    const file = target === undefined ? undefined : yield* named(target, process.files.open(target, "write"));
    const output = file ? new BufferedWriter(file) : process.stdout;
    // Only the places that a swap has touched are stored, so a few can be drawn from a vast range.
    const moved = new Map<number, number>();
    for (let drawn = 0; drawn < (repeat ? count : Math.min(count, items.length)); drawn++) {
      const first = repeat ? 0 : drawn;
      const place = first + (yield* dice.roll(items.length - first));
      yield* output.write(items.at(moved.get(place) ?? place) + ending);
      if (process.budget.tick()) yield turn;
      if (repeat) continue;
      process.hold(16);
      moved.set(place, moved.get(drawn) ?? drawn);
      moved.delete(drawn);
    }
    yield* output.flush();
    return 0;
  },
});

function* named<T>(name: string, opening: Task<T>): Task<T> {
  const result = yield* attempt(opening);
  if (result instanceof SystemError) throw new Failure(`${quoteNameIfNeeded(name)}: ${result.message}`);
  return result;
}

/** Spends bytes as GNU does, keeping what a roll leaves over, so that one source gives one order in both. */
class Dice {
  readonly #process: Process;
  readonly #source: string | undefined;
  #file: { read(): Task<Uint8Array | undefined> } | undefined;
  #bytes: Uint8Array = new Uint8Array();
  #used = 0;
  /** `#value` is uniform below `#bound`. */
  #value = 0;
  #bound = 1;

  constructor(process: Process, source: string | undefined) {
    this.#process = process;
    this.#source = source;
  }

  *roll(sides: number): Task<number> {
    if (this.#source === undefined) return Math.floor(Math.random() * sides);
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
