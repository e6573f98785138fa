import { andThen, byteLength, decode, encode, isTask, type Task, type Writer } from "@x/kernel";
import { byteAsText, Failure, type WalkEntry, warn } from "@x/utility";
import { escapedCharacters } from "../escapes.ts";
import { type Directive, directives, timeDirective, timeFields } from "./directives.ts";
import type { Predicate, Search } from "./search.ts";

type Piece = string | Directive;

const tokens = /\\([0-7]{1,3}|.?)|%([-+ #]*)(\d*)(?:\.(\d*))?([ABCT].|.?)|[^\\%]+/gs;

export function* compileFormat(search: Search, output: Writer, format: string): Task<Predicate> {
  const pieces: Piece[] = [];
  for (const [text, escaped, flags = "", width = "", precision, letters] of format.matchAll(tokens)) {
    if (escaped === "c") break;
    if (escaped !== undefined) pieces.push(yield* readEscape(search, escaped));
    else if (letters === undefined) pieces.push(text);
    else if (letters === "%") pieces.push("%");
    else {
      const directive = yield* readDirective(search, letters);
      search.process.budget.require("maxStringSize", Math.max(Number(width), Number(precision ?? 0)));
      const layout = { flags: width.startsWith("0") ? `${flags}0` : flags, width: Number(width), precision };
      pieces.push(directive ? withLayout(directive, letters, layout) : text);
    }
  }
  return (entry) => printPieces(search, output, pieces, entry);
}

function* printPieces(search: Search, output: Writer, pieces: readonly Piece[], entry: WalkEntry): Task<boolean> {
  for (const piece of pieces) {
    const text = typeof piece === "string" ? piece : piece(entry, search);
    yield* output.write(isTask(text) ? yield* text : text);
  }
  return true;
}

function* readEscape({ process }: Search, escaped: string): Task<string> {
  if (/^[0-7]/.test(escaped)) return byteAsText(Number.parseInt(escaped, 8) & 0xff);
  const named = escapedCharacters.get(escaped);
  if (named) return named;
  const problem = escaped === "" ? "escape `\\' followed by nothing at all" : `unrecognized escape \`\\${escaped}'`;
  yield* warn(process, `warning: ${problem}`);
  return `\\${escaped}`;
}

function* readDirective({ process }: Search, letters: string): Task<Directive | undefined> {
  const letter = letters[0];
  if (letter === undefined) throw new Failure("error: % at end of format string");
  if ("{[(".includes(letter)) throw new Failure(`error: the format directive \`%${letter}' is reserved for future use`);
  if (letter === "B" || letter === "Z") {
    throw new Failure(
      `%${letter} is not supported: files have no ${letter === "B" ? "birth time" : "security context"}`,
    );
  }
  const field = timeFields[letter];
  const directive = field && letters.length > 1 ? timeDirective(field, letters[1]) : directives.get(letter);
  if (directive) return directive;
  const problem = field
    ? `format directive \`%${letter}' should be followed by another character`
    : `unrecognized format directive \`%${letter}'`;
  yield* warn(process, `warning: ${problem}`);
  return undefined;
}

interface Layout {
  readonly flags: string;
  readonly width: number;
  readonly precision: string | undefined;
}

/** Only `%d` and `%m` are numbers to C's printf; the rest are strings, however they look. */
function withLayout(directive: Directive, letters: string, layout: Layout): Directive {
  if (layout.flags === "" && layout.width === 0 && layout.precision === undefined) return directive;
  const shape = (text: string): string => {
    const body = letters === "d" || letters === "m" ? shapeNumber(text, letters, layout) : clip(text, layout);
    const padding = " ".repeat(Math.max(0, layout.width - byteLength(body)));
    return layout.flags.includes("-") ? body + padding : padding + body;
  };
  return (entry, search) => andThen(directive(entry, search), shape);
}

function clip(text: string, { precision }: Layout): string {
  return precision === undefined ? text : decode(encode(text).subarray(0, Number(precision)));
}

function shapeNumber(text: string, letter: "d" | "m", { flags, width, precision }: Layout): string {
  const digits = text.padStart(Number(precision ?? 0), "0");
  const sign = flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const prefix = letter === "d" ? sign : flags.includes("#") && !digits.startsWith("0") ? "0" : "";
  const zeroFilled = flags.includes("0") && !flags.includes("-") && precision === undefined;
  return prefix + (zeroFilled ? digits.padStart(width - prefix.length, "0") : digits);
}
