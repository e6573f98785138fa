import { Failure } from "@x/utility";
import { BlankFields, type InputChunk } from "./blank-fields.ts";
import { type Key, keyOfText } from "./cells.ts";
import type { Machine } from "./machine.ts";
import type { Splitter } from "./splitting.ts";
import { InputText, parseNumber, toNumber, type Value } from "./values.ts";

/** Most programs want a few early fields, which are quicker to find one by one than by splitting the record. */
const mostPicks = 4;
const lastPicked = 32;
/** Longer records are split under the eye of the budget. */
const longestIndexed = 4096;

/** `$0` and its fields. Each is worked out from the other only when it is asked for. */
export class InputRecord {
  readonly #machine: Machine;
  #text: string | undefined = "";
  #fields: string[] | undefined = [];
  /** The one in force when `$0` was set: a change to `FS` affects only the next record. */
  #split: Splitter | undefined;
  /** Values that the program assigned keep their types. */
  #assigned: Map<number, Value> | undefined;
  /** How much the fields have grown by assignment. Together they must still fit in a record. */
  #growth = 0;
  #picks = 0;
  #pickedIndex = 0;
  #pickedStart = 0;
  #picked = "";
  /** Where the record lies, until its first field is asked for. */
  #source: InputChunk | undefined;
  #start = 0;
  readonly #blankFields = new BlankFields();
  #isIndexed = false;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** `source` has the text at `start`. */
  load(text: string, source?: InputChunk, start = 0): void {
    this.#text = text;
    this.#source = source;
    this.#start = start;
    this.#isIndexed = false;
    this.#growth = this.#picks = this.#pickedIndex = 0;
    this.#fields = this.#assigned = undefined;
    this.#split = this.#machine.variables.splitter;
  }

  get text(): string {
    this.#text ??= this.#machine.join(this.#fields!, this.#machine.text(this.#machine.variables.OFS.get()));
    return this.#text;
  }

  /** The quickest way to the fields, if they are parted by blanks, in ASCII, and have not been made into a list. */
  #index(): BlankFields | undefined {
    const source = this.#source;
    if (source) {
      const { length } = this.#machine.scanned(this.#text!);
      const suits = this.#split!.splitsAtBlanks === true && length <= longestIndexed;
      this.#isIndexed = suits && this.#blankFields.load(source, this.#start, this.#start + length);
      this.#source = undefined;
    }
    return this.#isIndexed ? this.#blankFields : undefined;
  }

  get count(): number {
    return this.#index()?.reach(longestIndexed) ?? this.fields.length;
  }

  get fields(): string[] {
    if (this.#fields) return this.#fields;
    const { budget } = this.#machine;
    this.#fields = this.#index()?.all() ?? this.#split!(this.#text!);
    this.#isIndexed = false;
    budget.require("maxArrayElements", this.#fields.length);
    budget.charge(this.#fields.length);
    return this.#fields;
  }

  textAt(index: number): string {
    if (index > 0)
      return this.#fields ? (this.#fields[index - 1] ?? "") : (this.#index()?.textAt(index) ?? this.#pick(index));
    if (index !== 0) throw new Failure(`attempt to access field ${index}`);
    return this.text;
  }

  #pick(index: number): string {
    if (index === this.#pickedIndex) return this.#picked;
    const { seeker } = this.#split!;
    if (!seeker || index > lastPicked || this.#picks++ === mostPicks) return this.fields[index - 1] ?? "";
    const text = this.#machine.scanned(this.#text!);
    const resumes = this.#pickedIndex > 0 && this.#pickedIndex < index;
    const start = resumes
      ? seeker.skip(text, this.#pickedStart, index - this.#pickedIndex)
      : seeker.skip(text, 0, index - 1);
    this.#pickedIndex = index;
    this.#pickedStart = start;
    this.#picked = text.slice(start, seeker.end(text, start));
    return this.#picked;
  }

  #wholeNumberAt(index: number): number {
    return index > 0 ? (this.#index()?.wholeNumberAt(index) ?? -1) : -1;
  }

  keyAt(index: number): Key {
    const whole = this.#wholeNumberAt(index);
    return whole >= 0 ? whole : keyOfText(this.textAt(index));
  }

  numberAt(index: number): number {
    const whole = this.#wholeNumberAt(index);
    if (whole >= 0) return whole;
    return this.#assigned ? toNumber(this.valueAt(index)) : parseNumber(this.textAt(index));
  }

  valueAt(index: number): Value {
    return this.#assigned?.get(index) ?? new InputText(this.textAt(index));
  }

  /** Reads a field that may be assigned next. As in gawk, one past the last raises `NF`, and `$0` stays as it is. */
  claim(index: number): Value {
    if (index > 0 && this.textAt(index) === "" && index > this.count) {
      const { text } = this;
      this.resize(index);
      this.#text = text;
    }
    return this.valueAt(index);
  }

  assign(index: number, value: Value): void {
    const text = this.#machine.text(value);
    if (index === 0) this.load(text);
    else if (index > 0) {
      this.resize(Math.max(index, this.fields.length));
      this.#growth += text.length - this.fields[index - 1]!.length;
      this.#machine.budget.require("maxStringSize", this.#growth);
      this.fields[index - 1] = text;
    } else throw new Failure(`attempt to access field ${index}`);
    this.#assigned ??= new Map();
    this.#assigned.set(index, value);
  }

  resize(count: number): void {
    if (!(count >= 0)) throw new Failure("NF set to negative value");
    const { fields } = this;
    this.#machine.budget.require("maxArrayElements", count);
    this.#machine.budget.charge(Math.abs(count - fields.length));
    while (fields.length < count) fields.push("");
    while (fields.length > count) {
      this.#assigned?.delete(fields.length);
      this.#growth -= fields.pop()!.length;
    }
    this.#assigned?.delete(0);
    this.#text = undefined;
  }
}
