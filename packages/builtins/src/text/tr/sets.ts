import { decode, encode } from "@x/kernel";
import { Failure, quote } from "@x/utility";
import { controlLetters, showByte } from "../ascii.ts";

/** One construct of a set. GNU tr knows bytes, not characters. */
export type Element =
  | { readonly kind: "bytes" | "equivalence"; readonly bytes: readonly number[] }
  | { readonly kind: "class"; readonly name: string; readonly bytes: readonly number[] }
  /** A count of 0 fills the second set up to the length of the first. */
  | { readonly kind: "repeat"; readonly byte: number; readonly count: number };

const classes = new Map(
  Object.entries({
    alnum: /[0-9A-Za-z]/,
    alpha: /[A-Za-z]/,
    blank: /[\t ]/,
    cntrl: /[\0-\x1f\x7f]/,
    digit: /[0-9]/,
    graph: /[!-~]/,
    lower: /[a-z]/,
    print: /[ -~]/,
    punct: /[!-/:-@[-`{-~]/,
    space: /[\t-\r ]/,
    upper: /[A-Z]/,
    xdigit: /[0-9A-Fa-f]/,
  }),
);

/** Added to an escaped byte, so that it never matches the syntax of a construct. */
const escaped = 0x100;

export function byteRange(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function byteAt(text: string, index: number): number {
  return text.charCodeAt(index) % escaped;
}

function bytesOf(text: string): number[] {
  return Array.from(text, (character) => byteAt(character, 0));
}

function printable(text: string): string {
  return bytesOf(text).map(showByte).join("");
}

/** Gives one character for each byte of the set, with escapes resolved and marked. */
function resolveEscapes(operand: string, warnings: string[]): string {
  const text = Array.from(encode(operand), (byte) => String.fromCharCode(byte)).join("");
  const mark = (byte: number): string => String.fromCharCode(escaped + byte);
  return text.replace(/\\(?:([0-7]{1,3})|(.)|$)/gs, (_, octal?: string, letter?: string) => {
    if (letter) return mark(controlLetters.includes(letter) ? 7 + controlLetters.indexOf(letter) : byteAt(letter, 0));
    if (!octal) {
      warnings.push("an unescaped backslash at end of string is not portable");
      return "\\";
    }
    if (Number.parseInt(octal, 8) <= 0xff) return mark(Number.parseInt(octal, 8));
    const reading = `\\0${octal.slice(0, 2)}, ${octal[2]}`;
    warnings.push(`the ambiguous octal escape \\${octal} is being\n\tinterpreted as the 2-byte sequence ${reading}`);
    return mark(Number.parseInt(octal.slice(0, 2), 8)) + octal[2];
  });
}

interface Parsed {
  readonly element: Element;
  readonly length: number;
}

export function parseSet(operand: string, warnings: string[]): Element[] {
  const text = resolveEscapes(operand, warnings);
  const elements: Element[] = [];
  const closers = { ":": text.lastIndexOf(":]"), "=": text.lastIndexOf("=]") };
  for (let at = 0; at < text.length; ) {
    const rest = text.slice(at);
    const mark = rest[1];
    const closed = rest[0] === "[" && (mark === ":" || mark === "=") && closers[mark] >= at + 2;
    const { element, length } = (closed ? parseClass(rest) : undefined) ?? parseRepeat(rest) ?? parseRange(rest);
    elements.push(element);
    at += length;
  }
  return elements;
}

function parseClass(text: string): Parsed | undefined {
  const name = text.slice(2, text.indexOf(`${text[1]}]`, 2));
  const length = name.length + 4;
  const isEquivalence = text[1] === "=";
  if (name === "") {
    throw new Failure(
      isEquivalence ? "missing equivalence class character '[==]'" : "missing character class name '[::]'",
    );
  }
  if (isEquivalence && name.length === 1) return { element: { kind: "equivalence", bytes: bytesOf(name) }, length };
  const members = isEquivalence ? undefined : classes.get(decode(Uint8Array.from(bytesOf(name))));
  if (members) {
    const bytes = byteRange(0, 0x7f).filter((byte) => members.test(String.fromCharCode(byte)));
    return { element: { kind: "class", name, bytes }, length };
  }
  if (/^..\*\d*\]/.test(text)) return undefined;
  if (isEquivalence) throw new Failure(`${printable(name)}: equivalence class operand must be a single character`);
  throw new Failure(`invalid character class ${quote(printable(name))}`);
}

function parseRepeat(text: string): Parsed | undefined {
  const match = /^\[.\*([^\]\u0100-\u01ff]*)\]/s.exec(text);
  if (!match) return undefined;
  const digits = match[1]!;
  const count = Number.parseInt(digits || "0", digits.startsWith("0") ? 8 : 10);
  if (!/^(0[0-7]*|[1-9]\d*|)$/.test(digits) || count >= 2 ** 64) {
    throw new Failure(`invalid repeat count ${quote(printable(digits))} in [c*n] construct`);
  }
  return { element: { kind: "repeat", byte: byteAt(text, 1), count }, length: match[0].length };
}

function parseRange(text: string): Parsed {
  // A run of bytes that begin no construct is one element.
  const [plain] = /^(?:[^[](?!-)){2,4096}/.exec(text) ?? [];
  if (plain) return { element: { kind: "bytes", bytes: bytesOf(plain) }, length: plain.length };
  const first = byteAt(text, 0);
  if (text[1] !== "-" || text.length < 3) return { element: { kind: "bytes", bytes: [first] }, length: 1 };
  const last = byteAt(text, 2);
  if (last < first) {
    throw new Failure(`range-endpoints of '${printable(text.slice(0, 3))}' are in reverse collating sequence order`);
  }
  return { element: { kind: "bytes", bytes: byteRange(first, last) }, length: 3 };
}
