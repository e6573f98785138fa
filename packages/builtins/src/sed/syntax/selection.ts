import type { Address, Selection, Syntax } from "./program.ts";
import { readRegex } from "./regexes.ts";
import type { Scanner } from "./scanner.ts";

/** Reads the addresses and the `!` that may come before a command. */
export function readSelection(scanner: Scanner, syntax: Syntax): Selection {
  const from = readAddress(scanner, syntax);
  if (from?.kind === "count" || from?.kind === "multiple") {
    if (from.amount > 0) scanner.fail("invalid usage of +N or ~N as first address");
  }
  let to: Address | undefined;
  if (from && scanner.skipBlanks().eat(",")) {
    to = readAddress(scanner.skipBlanks(), syntax) ?? failAtNext(scanner, "unexpected `,'");
  }
  if (from?.kind === "line" && from.line === 0) {
    const isAllowed = to ? to.kind === "regex" : scanner.peek() === "r";
    if (!isAllowed || syntax.posix) failAtNext(scanner.skipBlanks(), "invalid usage of line address 0");
  }
  const negated = scanner.skipBlanks().eat("!");
  if (negated && scanner.skipBlanks().eat("!")) scanner.fail("multiple `!'s");
  return { from, to, negated };
}

function failAtNext(scanner: Scanner, message: string): never {
  scanner.next();
  return scanner.fail(message);
}

function readAddress(scanner: Scanner, syntax: Syntax): Address | undefined {
  if (scanner.eat("$")) return { kind: "last" };
  if (scanner.eat("/")) return readRegexAddress(scanner, "/", syntax);
  if (scanner.eat("\\")) return readRegexAddress(scanner, scanner.next(), syntax);
  const relative = syntax.posix ? "" : scanner.take(/[+~]/y);
  if (relative) return { kind: relative === "+" ? "count" : "multiple", amount: scanner.number() ?? 0 };
  const line = scanner.number();
  if (line === undefined) return undefined;
  const step = !syntax.posix && scanner.skipBlanks().eat("~") ? scanner.number() : undefined;
  return step ? { kind: "every", first: line, step } : { kind: "line", line };
}

function readRegexAddress(scanner: Scanner, delimiter: string, syntax: Syntax): Address {
  const source = scanner.delimited(delimiter, "regex", "unterminated address regex");
  const flags = scanner.take(syntax.posix ? /[ \t]*/y : /[IM \t]*/y).trim();
  return { kind: "regex", regex: readRegex(source, flags, scanner, syntax) };
}
