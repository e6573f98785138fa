import { type Budget, decode, encode } from "@x/kernel";
import { Failure } from "@x/utility";
import { escapedCharacters } from "../escapes.ts";

export interface Item {
  readonly text: string;
  /** Whether a line of input, as `-L` counts them, ends with it. */
  readonly endsLine: boolean;
}

/** Cuts input into items. Each piece of input that it is given ends at a `delimiter`, or at the end of the input. */
export interface Splitter {
  readonly delimiter: string;
  /** Bad input gives a `Failure` after the items that came before it. */
  split(text: string): Iterable<Item | Failure>;
  /** What is left when the input ends inside an item. */
  finish(): Item[];
}

/** For `-0` and `-d`: no character but the delimiter is special. */
export function literalSplitter(delimiter: string): Splitter {
  return {
    delimiter,
    finish: () => [],
    split(text) {
      const items = text.split(delimiter);
      if (items.at(-1) === "") items.pop();
      return items.map((item) => ({ text: item, endsLine: true }));
    },
  };
}

const spaceRun = /[ \t-\r]+/y;
const spaces = " \t\n\v\f\r";

/** Blanks separate items, unless each line is to be one; quotes and backslashes protect them. */
export class QuotingSplitter implements Splitter {
  readonly delimiter = "\n";
  readonly #budget: Budget;
  readonly #special: RegExp;
  /** The start of an item whose newline was escaped. */
  #carried: string | undefined;

  constructor(budget: Budget, wholeLines: boolean) {
    this.#budget = budget;
    this.#special = wholeLines ? /[\n'"\\]/g : /[ \t\n'"\\]/g;
  }

  *split(text: string): Iterable<Item | Failure> {
    let item = this.#carried;
    this.#carried = undefined;
    for (let index = 0; index < text.length; ) {
      if (item === undefined && spaces.includes(text[index]!)) {
        spaceRun.lastIndex = index;
        spaceRun.test(text);
        index = spaceRun.lastIndex;
        continue;
      }
      this.#special.lastIndex = index;
      const at = this.#special.exec(text)?.index ?? text.length;
      const special = text[at];
      item = (item ?? "") + text.slice(index, at);
      index = at + 1;
      if (special !== undefined && !spaces.includes(special)) this.#budget.require("maxArgumentSize", item.length);
      if (special === "\\") item += text[index++] ?? "";
      else if (special === "'" || special === '"') {
        const end = closingQuote(text, at);
        if (end instanceof Failure) return yield end;
        item += text.slice(index, end);
        index = end + 1;
      } else {
        yield { text: item, endsLine: special === "\n" && !" \t".includes(text[at - 1] ?? "\n") };
        item = undefined;
      }
    }
    this.#budget.require("maxStringSize", item?.length ?? 0);
    this.#carried = item;
  }

  finish(): Item[] {
    return this.#carried ? [{ text: this.#carried, endsLine: true }] : [];
  }
}

function closingQuote(text: string, start: number): number | Failure {
  for (let index = start + 1; index < text.length && text[index] !== "\n"; index++) {
    if (text[index] === text[start]) return index;
  }
  const kind = text[start] === "'" ? "single" : "double";
  return new Failure(`unmatched ${kind} quote; by default quotes are special to xargs unless you use the -0 option`);
}

/** The argument of `-d`: one byte, or a C escape for one. */
export function parseDelimiter(spec: string): string {
  if (encode(spec).length === 1) return spec;
  if (!spec.startsWith("\\")) {
    const rule = "the delimiter must be either a single character or an escape sequence starting with \\.";
    throw new Failure(`Invalid input delimiter specification ${spec}: ${rule}`);
  }
  const named = escapedCharacters.get(spec[1]!);
  if (named) return named;
  const invalid = `Invalid escape sequence ${spec} in input delimiter specification`;
  const [, hexadecimal, octal, rest] = /^\\(?:x([\da-fA-F]*)|(?=\d)([0-7]*))(.*)$/s.exec(spec) ?? [];
  if (rest === undefined) throw new Failure(`${invalid}.`);
  const byte = octal === undefined ? Number.parseInt(`0${hexadecimal}`, 16) : Number.parseInt(`0${octal}`, 8);
  if (byte > 0xff) throw new Failure(`${invalid}; character values must not exceed ${octal ? "377" : "ff"}.`);
  if (rest !== "") throw new Failure(`${invalid}; trailing characters ${rest} not recognised.`);
  return decode(Uint8Array.of(byte));
}
