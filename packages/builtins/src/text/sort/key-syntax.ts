import { Failure, quote } from "@x/utility";
import type { Key, KeyPosition } from "./keys.ts";

/** In the order in which messages list them. */
export const orderingLetters = "bdfghiMnRrV";

/** Reads the argument of `-k`: `F[.C][OPTS][,F[.C][OPTS]]`. */
export function parseKey(definition: string): Key {
  let rest = definition;
  const reject = (reason: string): never => {
    throw new Failure(`${reason}: invalid field specification ${quote(definition)}`);
  };
  const take = (pattern: RegExp): string => {
    const text = pattern.exec(rest)?.[0] ?? "";
    rest = rest.slice(text.length);
    return text;
  };
  const takeCount = (place: string): number => {
    const digits = take(/^\s*\+?\d+/);
    if (digits === "") throw new Failure(`invalid number ${place}: invalid count at start of ${quote(rest)}`);
    return Number(digits);
  };

  let letters = "";
  const takePosition = (isStart: boolean): KeyPosition => {
    const field = takeCount(isStart ? "at field start" : "after ','") - 1;
    if (field < 0) reject("field number is zero");
    const offset = take(/^\./) ? takeCount("after '.'") - Number(isStart) : 0;
    if (offset < 0) reject("character offset is zero");
    const given = take(/^[bdfghiMnRrV]*/);
    letters += given;
    return { field, offset, skipBlanks: given.includes("b") };
  };
  const start = takePosition(true);
  const end = take(/^,/) ? takePosition(false) : undefined;
  if (rest !== "") reject("stray character in field spec");
  return { start, end, letters };
}

/** Gives the global options to each key that has none of its own. With no keys, they make one of the whole line. */
export function inheritLetters(keys: readonly Key[], letters: string): Key[] {
  const skipBlanks = letters.includes("b");
  const wholeLine: Key = { start: { field: 0, offset: 0, skipBlanks }, end: undefined, letters: "" };
  const needsKey = keys.length === 0 && /[^r]/.test(letters);
  return (needsKey ? [wholeLine] : keys).map((key) => {
    if (key.letters !== "") return key;
    return { start: { ...key.start, skipBlanks }, end: key.end && { ...key.end, skipBlanks }, letters };
  });
}

export function requireCompatible({ letters }: Key): void {
  if ([/n/, /g/, /h/, /M/, /[VRdi]/].filter((kind) => kind.test(letters)).length <= 1) return;
  const silent = letters.includes("d") ? "bri" : "br";
  const clashing = [...orderingLetters].filter((letter) => letters.includes(letter) && !silent.includes(letter));
  throw new Failure(`options '-${clashing.join("")}' are incompatible`);
}

/** Turns the old `+POS1 [-POS2]`, which counts from 0, into `-k`. */
export function modernizeKeys(args: readonly string[]): readonly string[] {
  const position = /^[-+](\d+)(?:\.(\d+))?([bdfghiMnRrV]*)$/;
  const modern: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const argument = args[index]!;
    if (argument === "--") return [...modern, ...args.slice(index)];
    const isValue = /^-[a-zA-Z]*[kotST]$/.test(args[index - 1] ?? "");
    const start = argument[0] === "+" && !isValue ? position.exec(argument) : null;
    if (!start) {
      modern.push(argument);
      continue;
    }
    let key = `-k${Number(start[1]) + 1}.${Number(start[2] ?? 0) + 1}${start[3]}`;
    const end = args[index + 1]?.[0] === "-" ? position.exec(args[index + 1]!) : null;
    if (end) {
      const offset = Number(end[2] ?? 0);
      key += `,${Math.max(1, Number(end[1]) + Number(offset > 0))}.${offset}${end[3]}`;
      index++;
    }
    modern.push(key);
  }
  return modern;
}
