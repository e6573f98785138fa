import { type Budget, encode } from "@x/kernel";
import { space } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import { delimiterOf } from "../lines.ts";
import { type JoinOptions, type OutputField, parseOutputFields } from "./options.ts";
import { Fields, type Row } from "./rows.ts";

/** Makes a line of the output from a pair of rows, either of which may be missing. */
export class Printer {
  readonly output = new ByteBuilder();
  /** How many fields each file has, under `-o auto`. */
  counts: readonly number[] | undefined;
  readonly #budget: Budget;
  readonly #keys: readonly number[];
  readonly #format: readonly OutputField[];
  readonly #fields: Fields;
  readonly #filler: Uint8Array;
  readonly #gap: number;
  readonly #ending: number;

  constructor(options: JoinOptions, keys: readonly number[], budget: Budget) {
    this.#budget = budget;
    this.#keys = keys;
    this.#format = options.formats.filter((format) => format !== "auto").flatMap(parseOutputFields);
    this.#fields = new Fields(options.separator);
    this.#filler = encode(options.filler);
    this.#gap = options.separator ?? space;
    this.#ending = delimiterOf(options);
  }

  print(first: Row | undefined, second: Row | undefined): void {
    const format = this.#format;
    const keyed = (first ?? second)!;
    if (format.length === 0) {
      this.#printField(keyed, keyed.start, keyed.end);
      this.#printOthers(first, 0);
      this.#printOthers(second, 1);
    }
    for (let index = 0; index < format.length; index++) {
      const field = format[index]!;
      if (index > 0) this.output.push(this.#gap);
      if (field === "key") this.#printField(keyed, keyed.start, keyed.end);
      else {
        const row = field.side === 0 ? first : second;
        this.#printField(row && this.#fields.seek(row, field.index) ? row : undefined);
        if (row) this.#budget.charge((this.#fields.end - row.lineStart) >> 6);
      }
    }
    this.output.push(this.#ending);
  }

  #printOthers(row: Row | undefined, side: number): void {
    const count = this.counts?.[side];
    let isPresent = row !== undefined && this.#fields.seek(row, 0);
    for (let index = 0; count === undefined ? isPresent : index < count; index++) {
      if (index !== this.#keys[side]) {
        this.output.push(this.#gap);
        this.#printField(isPresent ? row : undefined);
      }
      isPresent &&= this.#fields.next(row!);
    }
  }

  #printField(row: Row | undefined, start = this.#fields.start, end = this.#fields.end): void {
    if (row && end > start) this.output.copy(row.block, start, end);
    else this.output.append(this.#filler);
    if (this.output.isFull) this.#budget.require("maxMemoryBytes", this.output.length);
  }
}
