import { type Budget, call, done, isLong, isTask, type Process, patiently, type Task, turn } from "@x/kernel";
import { compileRegex, PatternError, type Regex, splitBytes } from "@x/pattern";
import { Failure } from "@x/utility";
import { MainInput } from "../io/main-input.ts";
import { Streams } from "../io/streams.ts";
import type { Source } from "../syntax/source.ts";
import type { Phase } from "../syntax/tree.ts";
import { AwkArray, Cell, type Key, keyOfText, type Owner, sizeOf } from "./cells.ts";
import { formatExactly, formatValues } from "./format.ts";
import { InputRecord } from "./record.ts";
import { comparableNumber, compareStrings, numberBesideSubscript, Subscript, type Value } from "./values.ts";
import { Variables } from "./variables.ts";

/** Gives the address to jump to, or a task to wait for, or nothing to go straight on. */
export type Instruction = () => number | Task<unknown> | undefined;

/** The result of a task after which the machine jumps. */
class Jump {
  readonly address: number;

  constructor(address: number) {
    this.address = address;
  }
}

/** The address that ends `Machine.run`. */
export const halt = -1;

/** A function of the program. */
export interface Routine {
  address: number;
  readonly parameters: readonly Owner[];
}

export interface Frame {
  readonly locals: readonly Cell[];
  /** Results that are kept while a later part of their expression waits. */
  readonly temporaries: unknown[];
  readonly returnAddress: number;
  readonly caller: Frame | undefined;
  readonly depth: number;
}

/** Thrown by `exit`. */
export class Exit {}

/** A `Failure` whose message already says where in the program it happened. */
class LocatedFailure extends Failure {}

export interface MachineSettings {
  readonly csv: boolean;
  readonly bytewise: boolean;
  readonly inPlace: boolean;
}

const regexCacheSize = 512;
/** For fewer than this, `+=` is quicker than `join`. */
const manyTexts = 1024;

/** The state of one run of a program, and the loop that runs its instructions. Calls live on the heap, as frames. */
export class Machine {
  readonly process: Process;
  readonly budget: Budget;
  readonly csv: boolean;
  readonly bytewise: boolean;
  readonly record = new InputRecord(this);
  readonly variables: Variables;
  readonly streams: Streams;
  readonly input: MainInput;
  readonly code: Instruction[] = [];
  /** Where in the source each instruction came from. */
  readonly positions: number[] = [];
  readonly entries = new Map<Phase, number>();
  readonly routines = new Map<string, Routine>();
  frame: Frame = { locals: [], temporaries: [], returnAddress: halt, caller: undefined, depth: 0 };
  phase: Phase = "BEGIN";
  /** What the last function returned. */
  result: Value;
  status = 0;
  ignoreCase = false;
  seed = 1;
  randomState = 1;
  /** Whether a function is running for a sort, and so cannot leave by `next`. */
  #sorting = false;
  #isPatient = false;
  readonly #source: Source;
  readonly #regexes = new Map<string, Regex>();
  readonly #warned = new Set<string>();
  #warnings: string[] = [];

  constructor(process: Process, source: Source, { csv, bytewise, inPlace }: MachineSettings) {
    this.process = process;
    this.budget = process.budget;
    this.csv = csv;
    this.bytewise = bytewise;
    this.#source = source;
    this.variables = new Variables(this);
    this.streams = new Streams(this);
    this.input = new MainInput(this, inPlace);
  }

  *runPhase(phase: Phase): Task<void> {
    const entry = this.entries.get(phase);
    if (entry === undefined) return;
    const { frame, phase: outer } = this;
    this.phase = phase;
    this.frame = { locals: [], temporaries: [], returnAddress: halt, caller: undefined, depth: frame.depth };
    yield* this.#run(entry);
    this.#releaseFrame();
    this.frame = frame;
    this.phase = outer;
  }

  #releaseFrame(): void {
    const { locals, temporaries } = this.frame;
    let size = 0;
    for (const local of locals) local.release();
    for (const temporary of temporaries) size += sizeOf(temporary);
    if (size > 0) this.process.hold(-size);
  }

  *#run(entry: number): Task<void> {
    const cursor = { address: entry };
    try {
      for (let task = this.#advance(cursor); task; task = this.#advance(cursor)) {
        const result = yield* task;
        if (result instanceof Jump) cursor.address = result.address;
      }
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof LocatedFailure) throw error;
      const place = this.#source.locate(this.positions[cursor.address - 1]!);
      throw new LocatedFailure(`${place} ${this.input.describePosition()}fatal: ${error.message}`);
    }
  }

  /** Runs instructions until one has to wait, or until the end. */
  #advance(cursor: { address: number }): Task<unknown> | undefined {
    const { code, budget } = this;
    while (cursor.address !== halt) {
      const outcome = code[cursor.address++]!();
      if (outcome === undefined || outcome === done) continue;
      if (typeof outcome !== "number") return outcome;
      cursor.address = outcome;
      if (budget.tick()) return takeTurn();
    }
    return undefined;
  }

  /**
   * From now on each instruction runs `patiently`, so that an expression over long text gives way. That costs time, so
   * it waits until there is such text. Whatever has an effect in the middle of an instruction must `commit`.
   */
  bePatient(): void {
    if (this.#isPatient) return;
    this.#isPatient = true;
    for (const [address, instruction] of this.code.entries()) {
      const run = () => ({ outcome: instruction() });
      this.code[address] = () => {
        const result = patiently(this.budget, run);
        return isTask(result) ? finishInstruction(result) : result.outcome;
      };
    }
  }

  /** Starts a call. A `Cell` that is an array, or may yet become one, is passed by reference. */
  enter(routine: Routine, args: readonly (Value | Cell)[], returnAddress: number): number {
    const caller = this.frame;
    this.budget.require("maxCallDepth", caller.depth + 1);
    const locals = routine.parameters.map((owner, index) => {
      const local = new Cell(owner);
      const argument = args[index];
      if (!(argument instanceof Cell)) local.set(argument);
      else if (argument.content === undefined || argument.content instanceof AwkArray) {
        local.content = argument.content;
        local.origin = argument.origin ?? argument;
      } else local.set(argument.get());
      return local;
    });
    this.frame = { locals, temporaries: [], returnAddress, caller, depth: caller.depth + 1 };
    return routine.address;
  }

  leave(result: Value): number {
    const { caller, returnAddress } = this.frame;
    this.#releaseFrame();
    this.result = result;
    this.frame = caller!;
    return returnAddress;
  }

  /** Abandons every call, for `next` and `nextfile`. */
  unwind(statement: string): void {
    const allowed = this.phase === "main" || (this.phase === "BEGINFILE" && statement === "nextfile");
    if (!allowed || this.#sorting)
      throw new Failure(`\`${statement}' cannot be called from a \`${this.#sorting ? "sort" : this.phase}' rule`);
    while (this.frame.caller) this.leave(undefined);
  }

  /** Calls a function from outside the program's code. */
  *invoke(routine: Routine, args: readonly (Value | Cell)[]): Task<Value> {
    const outer = this.#sorting;
    this.#sorting = true;
    yield* call(this.#run(this.enter(routine, args, halt)));
    this.#sorting = outer;
    return this.result;
  }

  /** `format` is the variable that says how to write a fraction. */
  text(value: Value, format?: Cell): string {
    if (typeof value === "string") return value;
    if (typeof value !== "number") return value === undefined ? "" : value.text;
    const exact = formatExactly(value);
    if (exact !== undefined) return exact;
    const template = (format ?? this.variables.CONVFMT).get();
    const written = typeof template === "number" ? `${template}` : this.text(template);
    // `%s` would ask for this very conversion again.
    return formatValues(this, /%[^a-zA-Z%]*[hjlLtz]*s/.test(written) ? "%.6g" : written, [value]);
  }

  key(value: Value): Key {
    if (typeof value === "number" && (value | 0) === value) return value | 0;
    return value instanceof Subscript ? value.key : keyOfText(this.text(value));
  }

  /** Negative, zero or positive; NaN if the values are not ordered. */
  compare(left: Value, right: Value): number {
    const first = typeof right === "string" ? undefined : comparableNumber(left);
    const second = first === undefined ? undefined : comparableNumber(right);
    if (second !== undefined) return first === second ? 0 : first! - second;
    if (left instanceof Subscript || right instanceof Subscript) {
      const order = (numberBesideSubscript(left) ?? Number.NaN) - (numberBesideSubscript(right) ?? Number.NaN);
      if (!Number.isNaN(order)) return order;
    }
    return compareStrings(this.scanned(this.text(left)), this.text(right), this.ignoreCase);
  }

  /** Pays for a pass over a text. */
  scanned(text: string): string {
    if (text.length > 64) this.budget.charge(text.length >> 6);
    return text;
  }

  checked(text: string): string {
    this.budget.require("maxStringSize", text.length);
    if (isLong(text)) this.bePatient();
    return this.scanned(text);
  }

  join(texts: readonly string[], separator: string): string {
    if (texts.length > manyTexts) {
      const size = texts.reduce((total, text) => total + text.length + separator.length, -separator.length);
      this.budget.require("maxStringSize", size);
      return this.scanned(texts.join(separator));
    }
    let joined = texts[0] ?? "";
    for (let index = 1; index < texts.length; index++) {
      joined += separator + texts[index]!;
      this.budget.require("maxStringSize", joined.length);
    }
    return this.scanned(joined);
  }

  /** Text from outside, in the units that the locale counts. */
  ingest(text: string): string {
    return this.bytewise ? splitBytes(text) : text;
  }

  setIgnoreCase(ignoreCase: boolean): void {
    if (ignoreCase !== this.ignoreCase) this.#regexes.clear();
    this.ignoreCase = ignoreCase;
  }

  regex(source: string): Regex {
    const known = this.#regexes.get(source);
    if (known) return known;
    if (this.#regexes.size >= regexCacheSize) this.#regexes.clear();
    this.budget.charge(64 + source.length);
    try {
      const regex = compileRegex(source, { dialect: "awk", ignoreCase: this.ignoreCase, bytewise: this.bytewise });
      for (const warning of regex.warnings) this.warn(warning);
      if (source.length <= regexCacheSize) this.#regexes.set(source, regex);
      return regex;
    } catch (error) {
      throw error instanceof PatternError ? new Failure(`invalid regexp: ${error.message}: /${source}/`) : error;
    }
  }

  /** Keeps a warning until `reportWarnings`, since an expression cannot wait for a write. Each is given once. */
  warn(message: string): void {
    if (this.#warned.has(message) || this.#warned.size >= 100) return;
    this.#warned.add(message);
    this.#warnings.push(`${this.process.name}: warning: ${message}\n`);
  }

  *reportWarnings(): Task<void> {
    const warnings = this.#warnings;
    this.#warnings = [];
    if (warnings.length > 0) yield* this.process.stderr.write(warnings.join(""));
  }
}

function* finishInstruction(running: Task<{ outcome: ReturnType<Instruction> }>): Task<unknown> {
  const { outcome } = yield* running;
  if (typeof outcome === "number") return new Jump(outcome);
  return outcome && (yield* outcome);
}

export function* takeTurn(): Task<void> {
  yield turn;
}
