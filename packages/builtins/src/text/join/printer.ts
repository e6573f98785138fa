import { type Budget, encode } from "@x/kernel";
import { space } from "../ascii.ts";
import { ByteBuilder } from "../byte-builder.ts";
import { delimiterOf } from "../lines.ts";
import { type JoinOptions, type OutputField, parseOutputFields } from "./options.ts";
import { Fields, type Row } from "./rows.ts";

/** A field, or with no index all those of a file but its key. */
type Item = OutputField | { readonly side: number; readonly index: undefined };

const usualFormat: readonly Item[] = ["key", { side: 0, index: undefined }, { side: 1, index: undefined }];

/** Makes a line of the output from a pair of rows, either of which may be missing. */
export class Printer {
  readonly output = new ByteBuilder();
  /** How many fields each file has, under `-o auto`. */
  counts: readonly number[] | undefined;
  readonly #budget: Budget;
  readonly #keys: readonly number[];
  readonly #format: readonly Item[];
  readonly #fields: Fields;
  readonly #filler: Uint8Array;
  readonly #gap: number;
  readonly #ending: number;
  #first: Row | undefined;
  #second: Row | undefined;
  /** How far the line has got: to which item, and to which of that item's fields. */
  #item = 0;
  #index = 0;
  #isPresent = false;

  constructor(options: JoinOptions, keys: readonly number[], budget: Budget) {
    this.#budget = budget;
    this.#keys = keys;
    const listed = options.formats.filter((format) => format !== "auto").flatMap(parseOutputFields);
    this.#format = listed.length > 0 ? listed : usualFormat;
    this.#fields = new Fields(options.separator);
    this.#filler = encode(options.filler);
    this.#gap = options.separator ?? space;
    this.#ending = delimiterOf(options);
  }

  begin(first: Row | undefined, second: Row | undefined): void {
    this.#first = first;
    this.#second = second;
    this.#item = 0;
  }

  /** Goes on to the end of the line, which it tells, or until there is a chunk to write. */
  printSome(): boolean {
    const { output } = this;
    for (; this.#item < this.#format.length; this.#item++) {
      if (output.isFull) return false;
      const item = this.#format[this.#item]!;
      const row = item === "key" ? (this.#first ?? this.#second) : item.side === 0 ? this.#first : this.#second;
      if (item !== "key" && item.index === undefined) {
        if (!this.#printOthers(row, item.side)) return false;
        continue;
      }
      if (this.#item > 0) output.push(this.#gap);
      if (item === "key") this.#printField(row, row!.start, row!.end);
      else {
        this.#printField(row && this.#fields.seek(row, item.index) ? row : undefined);
        if (row) this.#budget.charge((this.#fields.end - row.lineStart) >> 6);
      }
    }
    output.push(this.#ending);
    return true;
  }

  #printOthers(row: Row | undefined, side: number): boolean {
    const count = this.counts?.[side];
    if (this.#index === 0) this.#isPresent = row !== undefined && this.#fields.seek(row, 0);
    for (; count === undefined ? this.#isPresent : this.#index < count; this.#index++) {
      if (this.output.isFull) return false;
      if (this.#index !== this.#keys[side]) {
        this.output.push(this.#gap);
        this.#printField(this.#isPresent ? row : undefined);
      }
      this.#isPresent &&= this.#fields.next(row!);
    }
    this.#index = 0;
    return true;
  }

  #printField(row: Row | undefined, start = this.#fields.start, end = this.#fields.end): void {
    if (row && end > start) this.output.copy(row.block, start, end);
    else this.output.append(this.#filler);
  }
}
