import { chunkSize, isLong, patiently, type Task, toTask } from "@x/kernel";
import { type Input, TextReader } from "@x/utility";
import { InputChunk } from "../runtime/blank-fields.ts";
import type { Machine } from "../runtime/machine.ts";
import { findNonEmpty } from "../runtime/splitting.ts";

const lineFeed = 0x0a;

/** Cuts an input into records by `RS`, which may change between any two of them, and sets `RT`. */
export class RecordReader {
  readonly input: Input;
  /** What the last record was cut from, and where. Absent for CSV, whose records are not plain slices, and for long text. */
  source: InputChunk | undefined;
  recordStart = 0;
  readonly #machine: Machine;
  readonly #reader: TextReader;
  #buffer = "";
  #position = 0;
  #ended = false;
  #started = false;

  constructor(machine: Machine, input: Input) {
    this.input = input;
    this.#machine = machine;
    this.#reader = new TextReader(machine.process, input);
  }

  /** The next record, if it has been read already. */
  take(): string | undefined {
    const machine = this.#machine;
    if (machine.csv) return this.#takeCsv();
    const separator = machine.text(machine.variables.RS.get());
    if (separator === "") return this.#takeParagraph();
    if (separator.length > 1) return this.#takeByRegex(separator);
    const end = this.#buffer.indexOf(separator, this.#position);
    return end < 0 ? this.#takeRest() : this.#cut(end, separator);
  }

  /** The next record, or `undefined` at the end. */
  *read(): Task<string | undefined> {
    let record = this.take();
    while (record === undefined && !this.#ended) {
      yield* this.#fill();
      record = yield* toTask(patiently(this.#machine.budget, () => this.take()));
    }
    return record;
  }

  /** A long record at least doubles before it is searched again, so that the searches take linear time in all. */
  *#fill(): Task<void> {
    const machine = this.#machine;
    // One character stays before the position, so that `^` in `RS` matches only at the start of the input.
    const kept = Math.min(this.#position, 1);
    let buffer = this.#buffer.slice(this.#position - kept);
    const wanted = buffer.length > chunkSize ? Math.min(buffer.length * 2, machine.budget.limits.maxStringSize) : 0;
    machine.budget.require("maxStringSize", buffer.length - kept);
    yield* machine.reportWarnings();
    do {
      const text = yield* this.#reader.read();
      this.#ended = text === undefined;
      buffer += machine.ingest(machine.csv && !this.#started ? (text ?? "").replace(/^\ufeff/, "") : (text ?? ""));
      this.#started = true;
    } while (buffer.length < wanted && !this.#ended);
    this.#buffer = buffer;
    if (isLong(buffer)) machine.bePatient();
    this.source = machine.csv || isLong(buffer) ? undefined : new InputChunk(buffer);
    this.#position = kept;
  }

  #cut(end: number, terminator: string): string {
    const record = this.#buffer.slice(this.#position, end);
    const { RT } = this.#machine.variables;
    this.recordStart = this.#position;
    this.#position = end + terminator.length;
    if (RT.content !== terminator) RT.set(terminator);
    return record;
  }

  #takeRest(): string | undefined {
    return this.#ended && this.#position < this.#buffer.length ? this.#cut(this.#buffer.length, "") : undefined;
  }

  #takeParagraph(): string | undefined {
    const buffer = this.#buffer;
    while (buffer.charCodeAt(this.#position) === lineFeed) this.#position++;
    let end = buffer.indexOf("\n\n", this.#position);
    if (end < 0 && this.#position < buffer.length && buffer.endsWith("\n")) end = buffer.length - 1;
    if (end < 0) return this.#takeRest();
    let after = end;
    while (buffer.charCodeAt(after) === lineFeed) after++;
    return after < buffer.length || this.#ended ? this.#cut(end, buffer.slice(end, after)) : undefined;
  }

  /** A match that reaches the end of what has been read might go on, unless `RS` is plain text. */
  #takeByRegex(separator: string): string | undefined {
    const buffer = this.#buffer;
    const match = findNonEmpty(this.#machine.regex(separator), buffer, this.#position, this.#machine.budget);
    if (!match) return this.#takeRest();
    const mayGrow = match.end === buffer.length && !this.#ended && /[*+?{|$]/.test(separator);
    return mayGrow ? undefined : this.#cut(match.start, buffer.slice(match.start, match.end));
  }

  #takeCsv(): string | undefined {
    const buffer = this.#buffer;
    let quoted = false;
    for (let index = this.#position; index < buffer.length; index++) {
      if (buffer[index] === '"') quoted = !quoted;
      if (quoted || buffer[index] !== "\n") continue;
      const record = buffer[index - 1] === "\r" ? this.#cut(index - 1, "\r\n") : this.#cut(index, "\n");
      return record.replaceAll("\r\n", "\n");
    }
    return this.#takeRest();
  }
}
