import { diffLines, EncodedLines, groupHunks, type LineChange, type LineList, quotePath, splitLines } from "@x/diff";
import {
  attempt,
  decodeInTurns,
  noBytes,
  type Process,
  readAll,
  type Stat,
  SystemError,
  streamOf,
  type Task,
  toTask,
  turn,
} from "@x/kernel";
import { Failure, formatTime, Input, isCLocale, timeZone, tryInput, warn } from "@x/utility";
import { newline } from "../../text/ascii.ts";
import { countByte } from "../../text/lines.ts";
import { Cursor, haveSameBytes, skipEqual } from "../cursor.ts";
import { ignorableLines, knowingLongLines, type LineTest, lineKey, matchesAny } from "./equivalence.ts";
import { HunkFormats, type Sides } from "./hunk-formats.ts";
import { printMerged } from "./merged.ts";
import { chooseStyle, type DiffOptions, type Style } from "./options.ts";
import { printSideBySide } from "./side-by-side.ts";

/** One of the two things compared. Without a `stat` it is absent, and counts as empty. */
export interface Operand {
  readonly name: string;
  readonly stat: Stat | undefined;
}

/** A NUL this near the start makes a file binary. */
const sniffedBytes = 4096;
const bytesPerLine = 80;
/** Files up to this size are simply read whole. */
const smallFile = 1 << 20;

const looksBinary = (bytes: Uint8Array): boolean => bytes.subarray(0, sniffedBytes).includes(0);
const mayBeLarge = ({ stat }: Operand): boolean =>
  stat !== undefined && (stat.type !== "file" || stat.size > smallFile);
const canReadAgain = ({ name, stat }: Operand): boolean => !stat || (stat.type === "file" && name !== "-");

function areEqual(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && skipEqual(left, right, 0, left.length) === left.length;
}

/** Compares what two files hold, and prints the result. */
export class Contents {
  readonly #process: Process;
  readonly #options: DiffOptions;
  readonly #style: Style;
  readonly #context: number;
  readonly #formats: HunkFormats;
  readonly #isIgnorable: LineTest | undefined;
  readonly #isHeading: LineTest | undefined;
  #held = 0;

  constructor(process: Process, options: DiffOptions) {
    if (options.labels.length > 2) throw new Failure("too many file label options");
    const headings = options.showsFunction ? [...options.headings, "^[[:alpha:]$_]"] : options.headings;
    this.#process = process;
    this.#options = options;
    ({ style: this.#style, context: this.#context } = chooseStyle(options));
    this.#formats = new HunkFormats(options, process.budget);
    this.#isIgnorable = ignorableLines(options, process.budget);
    this.#isHeading = matchesAny(headings, process.budget);
  }

  /** `banner` goes before any lines that are printed. Returns the exit status. */
  *compare(first: Operand, second: Operand, banner: string): Task<number> {
    try {
      return yield* this.#compare(first, second, banner);
    } finally {
      this.#hold(-this.#held);
    }
  }

  #hold(bytes: number): void {
    this.#process.hold(bytes);
    this.#held += bytes;
  }

  *#compare(first: Operand, second: Operand, banner: string): Task<number> {
    const { budget, stdout } = this.#process;
    const { brief, asText, labels, minimal, horizon, stripsReturns, suppressesCommon } = this.#options;
    const names = `${labels[0] ?? first.name} and ${labels[1] ?? second.name}`;
    const verdict = `${brief ? "Files" : "Binary files"} ${names} differ\n`;
    const showsAll = !brief && (this.#style === "merged" || (this.#style === "sideBySide" && !suppressesCommon));
    const key = lineKey(this.#options, budget);
    const needsLines = !brief || key !== undefined || this.#isIgnorable !== undefined || stripsReturns;
    const operands = [first, second];
    if (operands.some(mayBeLarge) && (!needsLines || operands.every(canReadAgain))) {
      const { isBinary, isSame } = yield* this.#compareInPieces(first, second);
      if (isSame && (isBinary || !showsAll)) return 0;
      if (isBinary || !needsLines) return yield* this.#differ(verdict);
    }

    const left = yield* this.#read(first);
    const right = first.name === second.name ? left : yield* this.#read(second);
    const isBinary = !asText && [left, right].some(looksBinary);
    if ((isBinary || !showsAll) && areEqual(left, right)) return 0;
    if (isBinary || !needsLines) return yield* this.#differ(verdict);

    const sides = { before: yield* this.#split(left, key), after: yield* this.#split(right, key) };
    const trouble = this.#style === "ed" ? yield* this.#complete({ before: first, after: second }, sides) : 0;
    const settings = {
      minimal,
      key: key && (yield* knowingLongLines(key, sides, budget)),
      horizon: Math.max(horizon, this.#context),
    };
    const changes = yield* diffLines(sides.before, sides.after, budget, settings);
    const significant = changes.filter((change) => !this.#ignores(change, sides));
    if (significant.length === 0 && !showsAll) return trouble;
    if (brief) return yield* this.#differ(verdict);
    yield* stdout.write(banner);
    if (this.#style === "merged") yield* printMerged(this.#process, this.#options, sides, significant);
    else if (this.#style === "sideBySide") yield* printSideBySide(this.#process, this.#options, sides, significant);
    else {
      yield* stdout.write(this.#header(first, 0) + this.#header(second, 1));
      yield* this.#printHunks(this.#style, sides, changes);
    }
    return Math.max(trouble, Number(significant.length > 0));
  }

  *#differ(verdict: string): Task<number> {
    yield* this.#process.stdout.write(verdict);
    return 1;
  }

  /** What can be learnt without holding either file in memory. */
  *#compareInPieces(first: Operand, second: Operand): Task<{ isBinary: boolean; isSame: boolean }> {
    const process = this.#process;
    const cursors: Cursor[] = [];
    try {
      for (const { name, stat } of first.name === second.name ? [first] : [first, second]) {
        const input = stat ? yield* tryInput(process, name) : new Input(process, name, streamOf(noBytes));
        if (input instanceof SystemError) throw new Failure(`${name}: ${input.message}`);
        cursors.push(new Cursor(input));
      }
      for (const cursor of cursors) yield* cursor.fill();
      const isBinary = !this.#options.asText && cursors.some(({ bytes }) => looksBinary(bytes));
      if ([first, second].every(canReadAgain) && first.stat?.size !== second.stat?.size)
        return { isBinary, isSame: false };
      const [left, right] = cursors;
      return { isBinary, isSame: !right || (yield* haveSameBytes(left!, right)) };
    } finally {
      for (const { input } of cursors) yield* input.close();
    }
  }

  *#read({ name, stat }: Operand): Task<Uint8Array> {
    const process = this.#process;
    if (!stat) return noBytes;
    const bytes = yield* attempt(name === "-" ? readAll(process, process.stdin) : process.files.readFile(name));
    if (bytes instanceof SystemError) throw new Failure(`${name}: ${bytes.message}`);
    this.#hold(bytes.length);
    return bytes;
  }

  /** Lines that are changed before they are compared have to be text. */
  *#split(bytes: Uint8Array, key: ((line: string) => string) | undefined): Task<LineList> {
    this.#process.budget.require("maxStringSize", bytes.length);
    this.#hold(bytes.length + countByte(bytes, newline) * bytesPerLine);
    const { stripsReturns } = this.#options;
    if (this.#process.budget.tick(bytes.length >> 6)) yield turn;
    if (!key && !stripsReturns) return new EncodedLines(bytes);
    const text = yield* toTask(decodeInTurns(bytes));
    return splitLines(stripsReturns ? text.replaceAll("\r\n", "\n") : text);
  }

  /** An ed script cannot tell of a missing newline. */
  *#complete(operands: Record<keyof Sides, Operand>, sides: Record<keyof Sides, LineList>): Task<number> {
    let status = 0;
    for (const side of ["before", "after"] as const) {
      const lines = sides[side];
      const last = lines.at(-1);
      if (last === undefined || last.endsWith("\n")) continue;
      sides[side] = [...lines.slice(0, lines.length - 1), `${last}\n`];
      yield* warn(this.#process, `${operands[side].name}: No newline at end of file\n`);
      status = 2;
    }
    return status;
  }

  #ignores(change: LineChange, { before, after }: Sides): boolean {
    const isIgnorable = this.#isIgnorable;
    if (!isIgnorable) return false;
    const removed = before.slice(change.beforeStart, change.beforeEnd);
    return removed.every(isIgnorable) && after.slice(change.afterStart, change.afterEnd).every(isIgnorable);
  }

  #header({ name, stat }: Operand, index: number): string {
    if (this.#style !== "unified" && this.#style !== "copied") return "";
    const { env } = this.#process;
    const isTraditional = this.#style === "copied" && isCLocale(env, "LC_TIME");
    const format = isTraditional ? "%a %b %e %T %Y" : "%F %T.%N %z";
    const time = formatTime(format, stat?.mtime ?? 0, timeZone(env.get("TZ")));
    const mark = (this.#style === "unified" ? ["---", "+++"] : ["***", "---"])[index];
    return this.#formats.paint(
      "hd",
      `${mark} ${this.#options.labels[index] ?? `${quotePath(name, "gnu")}\t${time}`}\n`,
    );
  }

  *#printHunks(
    style: Exclude<Style, "merged" | "sideBySide">,
    sides: Sides,
    changes: readonly LineChange[],
  ): Task<void> {
    const hunks = groupHunks(changes, sides.before.length, this.#context, (change) => this.#ignores(change, sides));
    let heading: string | undefined;
    let searched = 0;
    for (const hunk of style === "ed" ? hunks.reverse() : hunks) {
      if (this.#isHeading) {
        const line = sides.before.slice(searched, hunk.beforeStart).findLast(this.#isHeading);
        heading = line?.trimStart().slice(0, 40).trimEnd() ?? heading;
        searched = hunk.beforeStart;
      }
      const text = this.#formats[style](hunk, sides, heading);
      if (this.#process.budget.tick(text.length >> 4)) yield turn;
      yield* this.#process.stdout.write(text);
    }
  }
}
