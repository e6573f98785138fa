import {
  type Budget,
  type Cut,
  isLong,
  lengthy,
  normalizeInTurns,
  normalizeText,
  piecesOf,
  type Task,
  TextBuilder,
  toTask,
  turn,
} from "@x/kernel";

/** Whose backslash escapes: those of `echo -e`, of a `printf` format or of `%b`, in bash or in coreutils. */
export type EscapeDialect = "bash-echo" | "bash-format" | "bash-%b" | "gnu-echo" | "gnu-format" | "gnu-%b";

export interface Unescaped {
  readonly text: string;
  /** Set if the text ends early, at `\c` or at an escape that is fatal. Nothing more is to be printed. */
  readonly stopped: boolean;
  /** Messages about malformed escapes. */
  readonly problems: readonly string[];
}

/** Each matches what follows the backslash. */
const grammars: Readonly<Record<EscapeDialect, RegExp>> = {
  "bash-echo": /[abceEfnrtv\\]|0[0-7]{0,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}/y,
  "bash-format": /[abeEfnrtv\\"'?]|[0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}/y,
  "bash-%b": /[abceEfnrtv\\]|0?[0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}/y,
  "gnu-echo": /[abcefnrtv\\]|0?[0-7]{1,3}|x[\da-fA-F]{1,2}/y,
  "gnu-format": /[abcefnrtv\\"]|[0-7]{1,3}|x[\da-fA-F]{0,2}|u(?:[\da-fA-F]{4})?|U(?:[\da-fA-F]{8})?/y,
  "gnu-%b": /[abcefnrtv\\"]|0?[0-7]{1,3}|x[\da-fA-F]{0,2}|u(?:[\da-fA-F]{4})?|U(?:[\da-fA-F]{8})?/y,
};

const controls: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  E: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/**
 * Replaces backslash escapes. One that the dialect does not know stays as it is. `bytewise` is the `C` locale. With a
 * budget, long text is `lengthy` work.
 */
export function expandEscapes(source: string, dialect: EscapeDialect, bytewise = false, budget?: Budget): Unescaped {
  if (budget && isLong(source)) {
    return lengthy(budget, [source, dialect, bytewise], expandInTurns(source, dialect, bytewise, budget));
  }
  const grammar = grammars[dialect];
  const problems: string[] = [];
  let text = "";
  let from = 0;
  for (let index = source.indexOf("\\"); index >= 0; index = source.indexOf("\\", Math.max(from, index + 1))) {
    grammar.lastIndex = index + 1;
    const sequence = grammar.exec(source)?.[0];
    if (sequence === undefined) continue;
    text += source.slice(from, index);
    from = index + 1 + sequence.length;
    const problem = findProblem(sequence, dialect);
    if (problem) problems.push(problem);
    if (sequence === "c" || (problem && dialect.startsWith("gnu"))) {
      return { text: normalizeText(text), stopped: true, problems };
    }
    text += problem ? `\\${sequence}` : meaningOf(sequence, bytewise);
  }
  return { text: from === 0 ? source : normalizeText(text + source.slice(from)), stopped: false, problems };
}

function* expandInTurns(source: string, dialect: EscapeDialect, bytewise: boolean, budget: Budget): Task<Unescaped> {
  const output = new TextBuilder(budget);
  const problems: string[] = [];
  let stopped = false;
  for (const piece of piecesOf(source, betweenEscapes)) {
    const unescaped = expandEscapes(piece, dialect, bytewise);
    output.append(unescaped.text);
    for (const problem of unescaped.problems) budget.require("maxArrayElements", problems.push(problem));
    stopped = unescaped.stopped;
    if (stopped) break;
    if (budget.tick(piece.length >> 3)) yield turn;
  }
  return { text: yield* toTask(normalizeInTurns(output.text)), stopped, problems };
}

const longestEscape = "\\U0001f600".length;

/** Cuts before an escape that the end would fall in. Backslashes pair up from the first in their run. */
const betweenEscapes: Cut = (text, end, start) => {
  const near = text.slice(end - longestEscape, end).lastIndexOf("\\");
  if (near < 0) return end;
  const last = end - longestEscape + near;
  let first = last;
  while (first > start && text[first - 1] === "\\") first--;
  return last - ((last - first) % 2);
};

function findProblem(sequence: string, dialect: EscapeDialect): string | undefined {
  const letter = sequence[0];
  if (letter !== "x" && letter !== "u" && letter !== "U") return undefined;
  if (dialect.startsWith("bash")) {
    return sequence.length > 1 ? undefined : `missing ${letter === "x" ? "hex" : "unicode"} digit for \\${letter}`;
  }
  if (sequence.length === 1) return "missing hexadecimal number in escape";
  const point = Number.parseInt(sequence.slice(1), 16);
  const reserved = (point < 0xa0 && ![0x24, 0x40, 0x60].includes(point)) || (point >= 0xd800 && point < 0xe000);
  if (letter === "x" || !reserved) return undefined;
  return `invalid universal character name \\${letter}${sequence.slice(1).toLowerCase()}`;
}

function meaningOf(sequence: string, bytewise: boolean): string {
  const letter = sequence[0]!;
  if (letter >= "0" && letter <= "7") return byteAsText(Number.parseInt(sequence, 8) & 0xff);
  if (sequence.length === 1) return controls[letter] ?? letter;
  const value = Number.parseInt(sequence.slice(1), 16);
  if (letter === "x" || value < 0x80) return byteAsText(value);
  if (!bytewise) return encodeCodePoint(value);
  const digits = value.toString(16).toUpperCase();
  return value > 0xffff ? `\\U${digits.padStart(8, "0")}` : `\\u${digits.padStart(4, "0")}`;
}

/** The text that stands for one byte. */
export function byteAsText(byte: number): string {
  return String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte);
}

/** Like bash, this encodes surrogates and values up to 31 bits too, in the original UTF-8 of up to six bytes. */
function encodeCodePoint(point: number): string {
  if (point < 0xd800 || (point >= 0xe000 && point <= 0x10ffff)) return String.fromCodePoint(point);
  if (point > 0x7fffffff) return "";
  const length = point < 0x10000 ? 3 : point < 0x200000 ? 4 : point < 0x4000000 ? 5 : 6;
  let text = byteAsText(((0xff00 >> length) & 0xff) | (point >> (6 * (length - 1))));
  for (let shift = 6 * (length - 2); shift >= 0; shift -= 6) text += byteAsText(0x80 | ((point >> shift) & 0x3f));
  return text;
}
