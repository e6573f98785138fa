import { type Budget, done, isLong, type Process, patiently, type Task, toTask, turn } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Search } from "../syntax/program.ts";
import type { LineFormat, LineInput } from "./line-input.ts";
import type { Output } from "./output.ts";
import { SideFiles } from "./side-files.ts";

/** One compiled instruction. It gives the index of the next, or `endOfCycle`. */
export type Step = (machine: Machine) => number | Task<number>;

export const endOfCycle = -1;

/** For `andThen`: the instruction that follows a write. */
export function goTo(_: unknown, next: number): number {
  return next;
}

export interface Settings extends LineFormat {
  readonly quiet: boolean;
  readonly lineLength: number;
  /** `N` at the end of the input drops the pattern space. */
  readonly posix: boolean;
  /** Where a missing regular expression is said to lie. */
  readonly place: string;
}

/** What one queued text costs in memory, beyond its characters. */
const entryOverhead = 32;

/** The state of a running script, and the cycle that drives it. */
export class Machine {
  pattern = "";
  /** Whether the line in a space had a delimiter. It goes wherever the text goes. */
  patternTerminated = true;
  hold = "";
  holdTerminated = true;
  /** Whether `s` has succeeded since the last line was read or the last `t`. */
  replaced = false;
  /** How often the script has jumped back on the line with this number. */
  readonly rounds = { line: 0, count: 0 };
  /** Set by `q` and `Q`. */
  exit: { readonly status: number; readonly silent: boolean } | undefined;
  input!: LineInput;
  output!: Output;
  readonly budget: Budget;
  readonly settings: Settings;
  readonly process: Process;
  #sideFiles: SideFiles | undefined;
  #lastRegex: Search | undefined;
  #appended: (string | { readonly file: string })[] = [];
  #appendedSize = 0;

  constructor(process: Process, settings: Settings) {
    this.process = process;
    this.budget = process.budget;
    this.settings = settings;
  }

  /** Made on first use: most scripts name no file, and so have none to flush or rewind. */
  get sideFiles(): SideFiles {
    this.#sideFiles ??= new SideFiles(this.process, this.settings);
    return this.#sideFiles;
  }

  /** Runs the script on each line, until the input ends or the script quits. */
  *run(steps: readonly Step[], input: LineInput, output: Output): Task<void> {
    this.input = input;
    this.output = output;
    this.hold = "";
    if (this.#sideFiles) yield* this.#sideFiles.rewind();
    while (input.ready || (yield* this.fill())) {
      this.pattern = this.takeLine();
      for (let index = 0; index !== endOfCycle; ) {
        const next = isLong(this.pattern) ? this.runPatiently(steps[index]!) : steps[index]!(this);
        index = typeof next === "number" ? next : yield* next;
      }
      if (this.exit?.silent) return;
      if (this.hasAppended) yield* this.writeAppended();
      if (this.exit) return yield* output.endLine();
      if (this.budget.tick(steps.length)) yield turn;
    }
  }

  /** A step has its effects last, so it can be run again once its lengthy work is done. */
  *runPatiently(step: Step): Task<number> {
    const { next } = yield* toTask(patiently(this.budget, () => ({ next: step(this) })));
    if (this.budget.tick(this.pattern.length >> 12)) yield turn;
    return yield* toTask(next);
  }

  fill(): Task<boolean> {
    return this.#sideFiles ? this.#flushAndFill(this.#sideFiles) : this.input.fill();
  }

  *#flushAndFill(sideFiles: SideFiles): Task<boolean> {
    yield* sideFiles.flush();
    return yield* this.input.fill();
  }

  flushSideFiles(): Task<void> {
    return this.#sideFiles?.flush() ?? done;
  }

  takeLine(): string {
    const line = this.input.take();
    this.patternTerminated = this.input.terminated;
    this.replaced = false;
    return line;
  }

  print(output = this.output): Task<void> {
    return output.line(this.pattern, this.patternTerminated);
  }

  /** Two texts with a delimiter between them, if that fits in a space. */
  join(first: string, second: string): string {
    this.budget.require("maxStringSize", first.length + second.length + 1);
    return first + this.settings.delimiter + second;
  }

  /** The expression itself or, for the empty one, the last that was used. */
  use(regex: Search | undefined): Search {
    if (regex) this.#lastRegex = regex;
    if (!this.#lastRegex) throw new Failure(`${this.settings.place}: no previous regular expression`, 1);
    return this.#lastRegex;
  }

  get hasAppended(): boolean {
    return this.#appended.length > 0;
  }

  /** Queues text or a file for the end of the cycle. */
  append(item: string | { readonly file: string }): void {
    const size = entryOverhead + (typeof item === "string" ? item.length : 0);
    this.process.hold(size);
    this.#appendedSize += size;
    this.#appended.push(item);
  }

  *writeAppended(): Task<void> {
    for (const item of this.#appended) {
      yield* this.output.endLine();
      yield* typeof item === "string" ? this.output.write(item) : this.sideFiles.copy(item.file, this.output);
    }
    this.process.hold(-this.#appendedSize);
    this.#appended = [];
    this.#appendedSize = 0;
  }
}
