import {
  andThen,
  type Budget,
  byteLength,
  decode,
  type Eventually,
  encode,
  isLong,
  patiently,
  runTaskSync,
  type Task,
  toTask,
  turn,
} from "@x/kernel";
import { formatTime } from "../dates/format.ts";
import { timeZone } from "../dates/zones.ts";
import { quote, quoteForBash, quoteForShell } from "../messages/quote.ts";
import { PrintfArguments, type PrintfProblem } from "./arguments.ts";
import { type Conversion, formatInteger, padField } from "./conversion.ts";
import { expandEscapes, type Unescaped } from "./escapes.ts";
import { formatFloat } from "./floats.ts";
import { compileFormat, type Piece, type PrintfDialect } from "./template.ts";

export interface PrintfContext {
  readonly dialect: PrintfDialect;
  readonly budget: Budget;
  /** Whether the locale is `C`. */
  readonly bytewise?: boolean;
  /** For `%(…)T`: the value of `TZ`, and in milliseconds the present and the start of the shell. */
  clock?(): { readonly zone: string | undefined; readonly now: number; readonly start: number };
  /** For `%n`. Returns what is wrong, if it cannot assign. */
  assign?(name: string, count: number): string | undefined;
}

export interface PrintfResult {
  readonly output: string;
  readonly problems: readonly PrintfProblem[];
  readonly status: number;
}

type ConversionPiece = Extract<Piece, { kind: "conversion" }>;

/** Formats as the `printf` command does, using the format again for as long as arguments remain. */
export function formatPrintf(format: string, values: readonly string[], context: PrintfContext): PrintfResult {
  return runTaskSync(toTask(formatPrintfInTurns(format, values, context)));
}

/** `formatPrintf`, giving others their turns. */
export function formatPrintfInTurns(
  format: string,
  values: readonly string[],
  context: PrintfContext,
): Eventually<PrintfResult> {
  const { dialect, budget, bytewise = false } = context;
  const compiled = compileFormat(format, dialect, bytewise, budget);
  const state = new PrintfArguments(values, dialect, bytewise, budget);
  if (!Array.isArray(compiled)) return andThen(compiled, (pieces) => printAll(pieces, state, context));
  return printAll(compiled, state, context);
}

/** How far the printing has got. */
interface Progress {
  readonly pieces: readonly Piece[];
  next: number;
  /** Where the output of this use of the format began. */
  start: number;
}

function printAll(pieces: readonly Piece[], state: PrintfArguments, context: PrintfContext): Eventually<PrintfResult> {
  const progress: Progress = { pieces, next: 0, start: 0 };
  const waiting = printSome(progress, state, context);
  return waiting ? printRest(waiting, progress, state, context) : state;
}

function* printRest(
  first: Task<boolean>,
  progress: Progress,
  state: PrintfArguments,
  context: PrintfContext,
): Task<PrintfResult> {
  let waiting: Task<boolean> | false = first;
  while (waiting && (yield* waiting)) waiting = printSome(progress, state, context);
  return state;
}

/** Gives `false` at the end, or else a task to wait for, which tells whether to go on. */
function printSome(progress: Progress, state: PrintfArguments, context: PrintfContext): Task<boolean> | false {
  const { pieces } = progress;
  const { budget } = context;
  for (;;) {
    while (progress.next < pieces.length) {
      const goesOn = printPiece(pieces[progress.next++]!, state, context, progress.start);
      if (goesOn !== true) return goesOn;
      if (budget.tick()) return goOnAfterTurn();
    }
    budget.require("maxArrayElements", state.problems.length);
    if (state.used === 0 || state.exhausted) break;
    progress.next = 0;
    progress.start = state.length;
  }
  if (context.dialect === "gnu" && !state.exhausted) {
    state.warn(`warning: ignoring excess arguments, starting with ${quote(state.text())}`);
  }
  return false;
}

function* goOnAfterTurn(): Task<boolean> {
  yield turn;
  return true;
}

/** Returns whether to go on. `start` is where the output of this use of the format began. */
function printPiece(piece: Piece, state: PrintfArguments, context: PrintfContext, start: number): Eventually<boolean> {
  switch (piece.kind) {
    case "string":
      state.print(state.text());
      return true;
    case "literal":
      return printUnescaped(piece, piece.text, state);
    case "warning":
      state.warn(piece.message);
      return true;
    case "error":
      state.fail(piece.message);
      return false;
    case "conversion":
      return printConversion(piece, state, context, start);
  }
}

function printUnescaped({ problems, stopped }: Unescaped, text: string, state: PrintfArguments): boolean {
  if (!stopped) for (const problem of problems) state.warn(problem);
  state.print(text);
  if (stopped) for (const problem of problems) state.fail(problem);
  return !stopped;
}

function printConversion(
  piece: ConversionPiece,
  state: PrintfArguments,
  context: PrintfContext,
  start: number,
): Eventually<boolean> {
  const conversion = resolveStars(piece, state);
  context.budget.require("maxStringSize", conversion.width);
  if (!"sbqQT".includes(piece.letter)) context.budget.require("maxStringSize", conversion.precision ?? 0);
  if (piece.letter === "b") return printEscaped(state.text(), conversion, state, context);
  if (context.dialect === "bash" && (piece.letter === "q" || piece.letter === "Q")) {
    return printQuoted(state.text(), conversion, state, context);
  }
  if (piece.letter === "n") {
    const name = state.text();
    const problem = name === "" ? undefined : context.assign?.(name, byteLength(state.output.slice(start)));
    if (problem) state.fail(problem);
    return problem === undefined;
  }
  const text = piece.timeFormat
    ? convertTime(piece.timeFormat, conversion, state, context)
    : convert(conversion, state, context);
  state.print(text);
  return true;
}

function printEscaped(
  text: string,
  conversion: Conversion,
  state: PrintfArguments,
  { dialect, bytewise, budget }: PrintfContext,
): Eventually<boolean> {
  return andThen(
    patiently(budget, () => expandEscapes(text, `${dialect}-%b`, bytewise, budget)),
    (unescaped) => printUnescaped(unescaped, formatText(unescaped.text, conversion), state),
  );
}

/** The precision of `%q` cuts what is printed, and that of `%Q` what is quoted. */
function printQuoted(
  text: string,
  conversion: Conversion,
  state: PrintfArguments,
  context: PrintfContext,
): Eventually<boolean> {
  const cutsFirst = conversion.letter === "Q";
  const source = cutsFirst ? firstBytes(text, conversion.precision) : text;
  const shape = cutsFirst ? { ...conversion, precision: undefined } : conversion;
  if (isLong(source)) return printLongQuoted(source, shape, state, context);
  state.print(formatText(quoteForBash(source, context.bytewise), shape));
  return true;
}

function* printLongQuoted(
  text: string,
  conversion: Conversion,
  state: PrintfArguments,
  { bytewise, budget }: PrintfContext,
): Task<boolean> {
  const quoted = yield* toTask(patiently(budget, () => quoteForBash(text, bytewise, budget)));
  state.print(formatText(quoted, conversion));
  return true;
}

function resolveStars(piece: ConversionPiece, state: PrintfArguments): Conversion {
  if (piece.width !== "*" && piece.precision !== "*") return piece as Conversion;
  const width = piece.width === "*" ? Number(state.integer(true)) : piece.width;
  const precision = piece.precision === "*" ? Number(state.integer(true)) : piece.precision;
  return {
    letter: piece.letter,
    flags: width < 0 ? `${piece.flags}-` : piece.flags,
    width: Math.abs(width),
    precision: precision !== undefined && precision < 0 ? undefined : precision,
  };
}

function convert(conversion: Conversion, state: PrintfArguments, { budget }: PrintfContext): string {
  switch (conversion.letter) {
    case "s":
      return formatText(state.text(), conversion);
    case "c":
      return padField(firstBytes(state.text(), 1) || "\0", conversion);
    case "q":
      return state.exhausted ? "" : quoteForShell(state.text());
    case "d":
    case "i":
      return formatInteger(state.integer(true), conversion);
    case "o":
    case "u":
    case "x":
    case "X":
      return formatInteger(state.integer(false), conversion);
    default: {
      const value = state.float(conversion.letter === "f" ? (conversion.precision ?? 6) : undefined);
      if (typeof value === "object" && "exponent" in value) budget.charge(16 + Math.abs(value.exponent));
      return formatFloat(value, conversion);
    }
  }
}

/** A time of -1, or none, is the present, and -2 is when the shell started. */
function convertTime(format: string, conversion: Conversion, state: PrintfArguments, context: PrintfContext): string {
  const { zone, now = Date.now(), start = now } = context.clock?.() ?? {};
  const given = state.exhausted ? -1 : Number(state.integer(true));
  const seconds = given === -1 ? Math.floor(now / 1000) : given === -2 ? Math.floor(start / 1000) : given;
  const text = formatTime(format, { seconds, nanoseconds: 0 }, timeZone(zone), {
    dialect: "c",
    budget: context.budget,
  });
  // bash formats into a buffer of 128 bytes, and prints nothing if that is too small.
  return formatText(byteLength(text) < 128 ? text : "", conversion);
}

/** Width and precision count bytes. */
function formatText(text: string, conversion: Conversion): string {
  const shown = firstBytes(text, conversion.precision);
  return conversion.width <= shown.length ? shown : padField(shown, conversion, byteLength(shown));
}

function firstBytes(text: string, count: number | undefined): string {
  if (count === undefined) return text;
  const head = text.slice(0, count + 1);
  return byteLength(head) === head.length ? head.slice(0, count) : decode(encode(head).subarray(0, count));
}
