import { done, isLong, type Process, patiently, type Reader, type Task, toTask, turn } from "@x/kernel";
import { type Regex, splitBytes } from "@x/pattern";
import { type LineBlock, LineBlockReader } from "./line-block.ts";

export interface SearchSettings {
  readonly regex: Regex;
  readonly invert: boolean;
  readonly terminator: string;
  readonly before: number;
  readonly after: number;
  /** Every line that is not selected is context. */
  readonly passthru?: boolean;
  readonly maxCount: number;
  readonly lineNumbers: boolean;
  readonly byteOffsets: boolean;
  readonly bytewise: boolean;
  /** What a NUL in the file means: nothing; that no more lines are shown; or that the file has no match. */
  readonly binaryFiles: "text" | "binary" | "without-match";
}

export interface Line {
  /** Without its terminator. */
  readonly text: string;
  /** These two are 0 unless the settings ask for them. */
  readonly number: number;
  readonly offset: number;
}

/** The matches in a line that is no longer than this can be found and written without giving way. */
export const shortLine = 256;

/** Takes the lines that a search wants shown. */
export interface LineSink {
  /** The next line does not directly follow the last one. */
  startGroup(): Task<void>;
  line(line: Line, selected: boolean): Task<void>;
}

export interface SearchResult {
  /** How many lines were selected. */
  readonly count: number;
  /** Whether a line was selected, but not shown, in a binary file. */
  readonly matchedInBinary: boolean;
  /** If the search ended at `maxCount`, how many bytes were read past the last selected line. */
  readonly overshoot: number;
}

/** Selects the lines of one stream. Without a sink it only counts them. */
export function search(process: Process, input: Reader, settings: SearchSettings, sink?: LineSink): Task<SearchResult> {
  return new Search(process, settings, sink).run(input);
}

/** What a held line costs beyond its characters. */
const lineOverhead = 64;

class Search {
  readonly #process: Process;
  readonly #settings: SearchSettings;
  #sink: LineSink | undefined;
  #count = 0;
  #limit: number;
  #endOfLastSelected: number | undefined;
  /** How many lines of trailing context are still due. */
  #due = 0;
  /** The latest lines that were not shown, which a selected line would need as its leading context. */
  #held: Line[] = [];
  #heldSize = 0;
  #skippedLines = true;

  constructor(process: Process, settings: SearchSettings, sink: LineSink | undefined) {
    this.#process = process;
    this.#settings = settings;
    this.#sink = sink;
    this.#limit = settings.maxCount;
  }

  *run(input: Reader): Task<SearchResult> {
    const { regex, invert, passthru, terminator, lineNumbers, binaryFiles, bytewise } = this.#settings;
    const blocks = new LineBlockReader(this.#process, input, {
      terminator,
      numbersLines: lineNumbers,
      detectsBinary: binaryFiles !== "text" && terminator !== "\0",
      endsIfBinary: binaryFiles === "without-match",
      mayEndEarly: !this.#sink && this.#limit === 1 && binaryFiles !== "without-match",
      prepare: bytewise ? splitBytes : undefined,
      isOfInterest: invert || passthru ? undefined : (bytes) => regex.mayMatchIn(bytes, this.#process.budget),
    });
    let countBeforeBinary = Infinity;
    while (this.#count < this.#limit || this.#due > 0) {
      const block = yield* blocks.read();
      if (!block) break;
      if (blocks.isBinary && binaryFiles === "without-match") return { count: 0, matchedInBinary: false, overshoot: 0 };
      if (blocks.isBinary && this.#sink) {
        countBeforeBinary = this.#count;
        this.#limit = Math.min(this.#limit, this.#count + 1);
        this.#sink = undefined;
        this.#due = 0;
      }
      yield* this.#searchBlock(block);
    }
    this.#process.hold(-this.#heldSize);
    const overshoot = blocks.bytesRead - (this.#endOfLastSelected ?? blocks.bytesRead);
    return { count: this.#count, matchedInBinary: this.#count > countBeforeBinary, overshoot };
  }

  *#searchBlock(block: LineBlock): Task<void> {
    const { regex, invert, terminator, before } = this.#settings;
    const { budget } = this.#process;
    const { text } = block;
    let passed = 0;
    let candidate = -1;
    let streak = 0;
    const isPatient = isLong(text);
    for (let start = 0; start < text.length && this.#count < this.#limit; ) {
      if (budget.tick()) yield turn;
      // While line after line matches, looking ahead for the next that may would only do the work twice.
      if (streak >= 4) candidate = start;
      else if (candidate < start)
        candidate = isPatient
          ? yield* this.#skipLinesInTurns(text, start)
          : regex.skipLines(text, start, terminator, budget);
      if (candidate > start) streak = 0;
      if (!invert) start = candidate;
      if (start === text.length) break;
      const end = block.endOfLine(start);
      const line = start === candidate ? text.slice(start, end) : undefined;
      const matches = line !== undefined && (isPatient ? yield* this.#testInTurns(line) : regex.test(line, budget));
      streak = matches ? streak + 1 : 0;
      if (matches !== invert) {
        if (this.#sink) {
          if (passed < start) yield* this.#passOver(this.#sink, block, passed, start);
          if (this.#skippedLines || before > 0) yield* this.#leadUp(this.#sink);
          const writing = this.#sink.line(this.#lineAt(block, start, end), true);
          if (writing !== done) yield* writing;
          this.#due = this.#settings.after;
        }
        passed = end + 1;
        if (++this.#count === this.#settings.maxCount) this.#endOfLastSelected = block.offsetAt(passed);
      }
      start = end + 1;
    }
    if (this.#sink && passed < text.length) yield* this.#passOver(this.#sink, block, passed, text.length);
  }

  #skipLinesInTurns(text: string, start: number): Task<number> {
    const { regex, terminator } = this.#settings;
    const { budget } = this.#process;
    return toTask(patiently(budget, () => regex.skipLines(text, start, terminator, budget)));
  }

  #testInTurns(line: string): Task<boolean> {
    const { budget } = this.#process;
    return toTask(patiently(budget, () => this.#settings.regex.test(line, budget)));
  }

  #lineAt(block: LineBlock, start: number, end: number): Line {
    return {
      text: block.text.slice(start, end),
      number: this.#settings.lineNumbers ? block.lineNumberAt(start) : 0,
      offset: this.#settings.byteOffsets ? block.offsetAt(start) : 0,
    };
  }

  /** Deals with lines that are not selected: the first may be trailing context, and the last leading context. */
  #passOver(sink: LineSink, block: LineBlock, from: number, to: number): Task<void> {
    const { passthru, before } = this.#settings;
    if ((passthru && this.#count < this.#limit) || before > 0 || this.#due > 0)
      return this.#showContext(sink, block, from, to);
    this.#skippedLines = true;
    return done;
  }

  *#showContext(sink: LineSink, block: LineBlock, from: number, to: number): Task<void> {
    if (this.#settings.passthru) {
      this.#due = Infinity;
      yield* this.#leadUp(sink);
    }
    let start = from;
    for (; this.#due > 0 && start < to; this.#due--) {
      const end = block.endOfLine(start);
      yield* sink.line(this.#lineAt(block, start, end), false);
      start = end + 1;
    }
    const { before } = this.#settings;
    let first = to;
    for (let count = 0; count < before && first > start; count++) first = block.previousLine(first);
    if (first > start) this.#skippedLines = true;
    if (first === to) return;

    const lines = [...this.#held];
    for (let end = 0; first < to; first = end + 1) {
      end = block.endOfLine(first);
      lines.push(this.#lineAt(block, first, end));
    }
    if (lines.length > before) this.#skippedLines = true;
    this.#keep(lines.slice(-before));
  }

  #keep(lines: Line[]): void {
    const size = lines.reduce((total, { text }) => total + text.length + lineOverhead, 0);
    this.#process.budget.charge(lines.length);
    this.#process.hold(size - this.#heldSize);
    this.#heldSize = size;
    this.#held = lines;
  }

  #leadUp(sink: LineSink): Task<void> {
    const starting = this.#skippedLines ? sink.startGroup() : done;
    this.#skippedLines = false;
    return this.#held.length === 0 ? starting : this.#showHeld(sink, starting);
  }

  *#showHeld(sink: LineSink, starting: Task<void>): Task<void> {
    yield* starting;
    for (const line of this.#held) yield* sink.line(line, false);
    this.#keep([]);
  }
}
