import { attempt, SystemError, type Task } from "@x/kernel";
import { Failure, ReadError, tryInput } from "@x/utility";
import type { Machine } from "../runtime/machine.ts";
import { InputText, isTrue, toNumber } from "../runtime/values.ts";
import { unescapeString } from "../syntax/escapes.ts";
import { isBuiltin } from "../syntax/signatures.ts";
import { InPlaceEdit } from "./in-place.ts";
import { RecordReader } from "./record-reader.ts";

/** Carries out `name=value`, and tells whether the argument had that form. */
export function assignArgument(machine: Machine, argument: string): boolean {
  const [, name, written] = /^([A-Za-z_]\w*(?:::[A-Za-z_]\w*)?)=(.*)$/s.exec(argument) ?? [];
  if (name === undefined) return false;
  if (isBuiltin(name)) throw new Failure(`cannot use gawk builtin \`${name}' as variable name`);
  if (machine.routines.has(name)) throw new Failure(`cannot use function \`${name}' as variable name`);
  const text = unescapeString(written!, (message) => machine.warn(message));
  machine.variables.named(name).set(new InputText(machine.ingest(text)));
  return true;
}

/** The records of the files in `ARGV`, which is read only as each file is needed. */
export class MainInput {
  readonly #machine: Machine;
  readonly #inPlace: boolean;
  #reader: RecordReader | undefined;
  #edit: InPlaceEdit | undefined;
  #index = 0;
  #sawFile = false;
  #skipping = false;

  constructor(machine: Machine, inPlace: boolean) {
    this.#machine = machine;
    this.#inPlace = inPlace;
  }

  /** The next record, if that needs no waiting. */
  take(): string | undefined {
    const record = this.#skipping ? undefined : this.#reader?.take();
    if (record !== undefined) this.#count();
    return record;
  }

  *read(): Task<string | undefined> {
    while (this.#reader || (yield* this.#openNext())) {
      const record = this.#skipping ? undefined : yield* attempt(this.#reader!.read());
      if (record instanceof ReadError)
        throw new Failure(`error reading input file \`${this.#reader!.input.name}': ${record.message}`);
      if (record instanceof SystemError) throw record;
      if (record !== undefined) {
        this.#count();
        return record;
      }
      yield* this.#reader!.input.close();
      this.#reader = undefined;
      yield* this.#machine.runPhase("ENDFILE");
      yield* this.finishEdit();
    }
    return undefined;
  }

  /** Makes the record that was just given `$0`. */
  load(record: string): void {
    const reader = this.#reader!;
    this.#machine.record.load(record, reader.source, reader.recordStart);
  }

  /** For `nextfile`. */
  skipFile(): void {
    this.#skipping = true;
  }

  describePosition(): string {
    const { variables } = this.#machine;
    return isTrue(variables.FNR.get())
      ? `(FILENAME=${variables.textOf("FILENAME")} FNR=${variables.textOf("FNR")}) `
      : "";
  }

  *finishEdit(): Task<void> {
    const { variables, streams, process } = this.#machine;
    const edit = this.#edit;
    this.#edit = undefined;
    streams.standard = process.stdout;
    if (edit) yield* edit.commit(variables.textOf("inplace::suffix") || variables.textOf("INPLACE_SUFFIX"));
  }

  #count(): void {
    const { NR, FNR } = this.#machine.variables;
    NR.set(toNumber(NR.get()) + 1);
    FNR.set(toNumber(FNR.get()) + 1);
  }

  *#openNext(): Task<boolean> {
    const machine = this.#machine;
    const { variables } = machine;
    while (this.#index + 1 < toNumber(variables.named("ARGC").get())) {
      machine.budget.charge(1);
      const argument = machine.text(
        variables
          .named("ARGV")
          .array()
          .cells.get(++this.#index)
          ?.get(),
      );
      if (argument === "") continue;
      variables.named("ARGIND").set(this.#index);
      if (!assignArgument(machine, argument) && (yield* this.#open(argument))) return true;
    }
    return !this.#sawFile && (yield* this.#open("-"));
  }

  *#open(name: string): Task<boolean> {
    const machine = this.#machine;
    const { variables, process } = machine;
    this.#sawFile = true;
    this.#skipping = false;
    yield* machine.streams.flushFiles();
    const input = yield* tryInput(process, name);
    const stat = input instanceof SystemError ? undefined : yield* input.stat();
    const isDirectory = stat?.type === "directory";
    variables.named("FILENAME").set(new InputText(name));
    variables.named("ERRNO").set(input instanceof SystemError ? input.message : isDirectory ? "Is a directory" : "");
    variables.FNR.set(0);
    if (this.#inPlace && machine.phase !== "END")
      this.#beginEdit(name, name !== "-" && stat?.type === "file" ? stat.mode : undefined);
    yield* machine.runPhase("BEGINFILE");
    if (input instanceof SystemError) {
      if (this.#skipping) return false;
      throw new Failure(`cannot open file \`${name}' for reading: ${input.message}`);
    }
    if (isDirectory) {
      if (!this.#skipping) machine.warn(`command line argument \`${name}' is a directory: skipped`);
      yield* input.close();
      return false;
    }
    this.#reader = new RecordReader(machine, input);
    return true;
  }

  #beginEdit(name: string, mode: number | undefined): void {
    const machine = this.#machine;
    const enabled = machine.variables.named("inplace::enable").get();
    if (enabled !== undefined && !isTrue(enabled)) return;
    if (mode === undefined) machine.warn(`inplace: \`${name}' is not a regular file, so it is not edited`);
    else {
      this.#edit = new InPlaceEdit(machine.process, name, mode);
      machine.streams.standard = this.#edit.writer;
    }
  }
}
