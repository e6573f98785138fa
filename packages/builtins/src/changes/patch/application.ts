import type { Process, Task } from "@x/kernel";
import { counted } from "@x/utility";
import { type Hunk, newLines, oldLines, reverseHunk, runsOf } from "./hunk.ts";
import { contextOf, locate } from "./locate.ts";
import type { PatchOptions } from "./options.ts";

function squeezeBlanks(line: string): string {
  return line.replace(/[ \t]+/g, " ").replace(/ ?\n?$/, "");
}

/** The applying of one file's hunks to its lines. There is no terminal, so each question gets its default answer. */
export class Application {
  reversed: boolean;
  skipped = false;
  /** Whether any hunk was not exactly where and what it said. */
  mismatched = false;
  readonly rejects: Hunk[] = [];
  readonly #process: Process;
  readonly #options: PatchOptions;
  readonly #say: (text: string) => Task<void>;
  #source: readonly string[] = [];
  readonly #search = { lines: this.#source, key: (line: string) => line, consumed: 0, offset: 0 };
  readonly #output: string[] = [];
  /** How many lines the hunks so far have added. */
  #growth = 0;

  constructor(process: Process, options: PatchOptions, say: (text: string) => Task<void>) {
    this.#say = say;
    this.#process = process;
    this.#options = options;
    this.reversed = options.reverse;
    if (options.ignoresWhitespace) this.#search.key = squeezeBlanks;
  }

  /** Decides what to do about a patch that seems to be the wrong way round. */
  *doubt(observation: string): Task<void> {
    const { forward, force, batch, silent } = this.#options;
    let answer = `${this.reversed ? "Ignore" : "Assume"} -R? [n] \nApply anyway? [n] \n${silent ? "" : "Skipping patch.\n"}`;
    if (forward) answer = "Skipping patch.\n";
    else if (force) answer = "Applying it anyway.\n";
    else if (batch) answer = `${this.reversed ? "Ignoring" : "Assuming"} -R.\n`;
    if (forward || !(force && silent)) yield* this.#say(`${observation}  ${answer}`);
    if (forward || !(force || batch)) this.skipped = true;
    else if (!force) this.reversed = !this.reversed;
  }

  /** Returns the patched text. `creates` is set if the patch says that there was no file before it. */
  *apply(hunks: readonly Hunk[], source: readonly string[], creates: boolean): Task<string> {
    this.#source = source;
    this.#search.lines = source.map(this.#search.key);
    for (const [index, written] of hunks.entries()) {
      const { place, fuzz } = yield* this.#place(written, index === 0);
      const hunk = this.reversed ? reverseHunk(written) : written;
      const line = (place ?? hunk.oldStart) + this.#growth;
      const isInOrder = place !== undefined && place - 1 + contextOf(hunk)[0] >= this.#search.consumed;
      if (isInOrder && !(creates && place === 1 && source.length > 0)) {
        this.#splice(hunk, place);
        yield* this.#reportSuccess(index + 1, line, fuzz);
        continue;
      }
      this.rejects.push({ ...hunk, oldStart: hunk.oldStart + this.#growth, newStart: hunk.newStart + this.#growth });
      if (this.skipped || this.#options.silent) continue;
      const cause = this.#differsInLineEndings(hunk) ? " (different line endings)" : "";
      yield* this.#say(`Hunk #${index + 1} FAILED at ${line}${cause}.\n`);
    }
    this.#copyUpTo(source.length);
    const last = this.#output.length - 1;
    return this.#output.map((text, index) => (index === last || text.endsWith("\n") ? text : `${text}\n`)).join("");
  }

  *#place(written: Hunk, isFirst: boolean): Task<{ place?: number; fuzz: number }> {
    const { force, reverse } = this.#options;
    const { budget } = this.#process;
    const mostFuzz = Math.min(this.#options.fuzz, Math.max(...contextOf(written)));
    const hunk = this.reversed ? reverseHunk(written) : written;
    for (let fuzz = 0; fuzz <= mostFuzz && !this.skipped; fuzz++) {
      let place = yield* locate(hunk, fuzz, this.#search, budget);
      this.mismatched ||= place !== hunk.oldStart;
      if (place === undefined && isFirst && !force && this.reversed === reverse) {
        place = yield* locate(reverseHunk(hunk), fuzz, this.#search, budget);
        if (place) yield* this.doubt(`${reverse ? "Unreversed" : "Reversed (or previously applied)"} patch detected!`);
      }
      if (place === undefined || this.skipped) continue;
      this.#search.offset = place - (this.reversed ? written.newStart : written.oldStart);
      return { place, fuzz };
    }
    return { fuzz: 0 };
  }

  #copyUpTo(count: number): void {
    const end = Math.min(count, this.#source.length);
    while (this.#search.consumed < end) this.#output.push(this.#source[this.#search.consumed++]!);
  }

  /** Context comes from the file and not from the hunk, so that what fuzz overlooked stays as it is. */
  #splice(hunk: Hunk, place: number): void {
    const { ifdef } = this.#options;
    let next = place - 1;
    for (const run of runsOf(hunk.lines)) {
      if (run[0]!.mark === " ") {
        next++;
        continue;
      }
      this.#copyUpTo(next);
      const added = run.filter(({ mark }) => mark === "+").map(({ text }) => text);
      const removed = this.#source.slice(next, next + run.length - added.length);
      next += removed.length;
      this.#search.consumed += removed.length;
      for (const line of ifdef === undefined ? added : conditional(ifdef, removed, added)) this.#output.push(line);
    }
    this.#growth += newLines(hunk).length - oldLines(hunk).length;
  }

  *#reportSuccess(number: number, line: number, fuzz: number): Task<void> {
    const { offset } = this.#search;
    if (this.#options.silent || !(this.#options.verbose || fuzz > 0 || offset !== 0)) return;
    const withFuzz = fuzz > 0 ? ` with fuzz ${fuzz}` : "";
    const withOffset = offset === 0 ? "" : ` (offset ${counted(offset, "line")})`;
    yield* this.#say(`Hunk #${number} succeeded at ${line}${withFuzz}${withOffset}.\n`);
  }

  #differsInLineEndings(hunk: Hunk): boolean {
    const expected = oldLines(hunk)[0];
    const found = this.#source[hunk.oldStart - 1] ?? this.#source.at(-1);
    return expected !== undefined && found !== undefined && expected.endsWith("\r\n") !== found.endsWith("\r\n");
  }
}

function conditional(name: string, removed: readonly string[], added: readonly string[]): string[] {
  if (removed.length === 0) return [`#ifdef ${name}\n`, ...added, "#endif\n"];
  return [`#ifndef ${name}\n`, ...removed, ...(added.length > 0 ? ["#else\n"] : []), ...added, "#endif\n"];
}
