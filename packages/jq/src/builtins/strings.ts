import {
  abridge,
  asciiLowerCase,
  asciiUpperCase,
  type Budget,
  byteLength,
  changeText,
  countCharacters,
} from "@x/kernel";
import { type Builtins, definitions, type Native, pure, slow, waiting } from "../engine/library.ts";
import { parseJson } from "../json/parser.ts";
import { toJsonInTurns, toText } from "../json/printer.ts";
import { JsonError } from "../json/tokens.ts";
import { index, itemsOf } from "../values/access.ts";
import { raise, raiseAbout } from "../values/errors.ts";
import { parseNumber } from "../values/numbers.ts";
import { add, reserveItems, splitText } from "../values/operators.ts";
import { isContainer, isNumber, toDouble, type Value } from "../values/value.ts";

/** A function of a string, and of string arguments. */
export function textual(
  complaint: string,
  compute: (text: string, budget: Budget, ...args: string[]) => Value,
  make = pure,
): Native {
  return make((input, budget, ...args) => {
    if (typeof input !== "string" || !args.every((arg) => typeof arg === "string")) return raise(complaint);
    budget.charge(input.length >> 6);
    return compute(input, budget, ...args);
  });
}

function implode(codes: Value, budget: Budget): string {
  if (!Array.isArray(codes)) return raise("implode input must be an array");
  budget.charge(codes.length);
  const characters = codes.map((code) => {
    if (!isNumber(code) || Number.isNaN(code))
      return raiseAbout(code, "can't be imploded, unicode codepoint needs to be numeric");
    const point = Math.trunc(toDouble(code));
    return point < 0 || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)
      ? "\ufffd"
      : String.fromCodePoint(point);
  });
  return characters.join("");
}

function join(value: Value, budget: Budget, separator: Value): Value {
  let joined: Value = "";
  for (const [position, item] of itemsOf(value).entries()) {
    budget.charge(1);
    if (position > 0) joined = add(joined, separator, budget);
    joined = add(joined, item === null || isContainer(item) ? item : toText(item, budget), budget);
  }
  return joined;
}

function indices(whole: Value, budget: Budget, part: Value): Value {
  if (Array.isArray(whole)) return index(whole, Array.isArray(part) ? part : [part], budget);
  if (typeof whole !== "string" || typeof part !== "string") return index(whole, part, budget);
  const offsets: number[] = [];
  let [counted, codePoints] = [0, 0];
  budget.charge(whole.length >> 6);
  for (let at = part === "" ? -1 : whole.indexOf(part); at >= 0; at = whole.indexOf(part, at + 1)) {
    codePoints += countCharacters(whole.slice(counted, at));
    counted = at;
    budget.charge(1 + (part.length >> 6));
    budget.require("maxArrayElements", offsets.push(codePoints));
  }
  return offsets;
}

function trimming(sides: "start" | "end" | "both"): Native {
  return textual("trim input must be a string", (text) => {
    const isBlank = (position: number): boolean => /\p{White_Space}/u.test(text[position]!);
    const start = sides === "end" ? 0 : text.search(/\P{White_Space}|$/u);
    let end = text.length;
    while (sides !== "start" && end > start && isBlank(end - 1)) end--;
    return text.slice(start, end);
  });
}

function fromJson(text: Value, budget: Budget): Value {
  if (typeof text !== "string") return raiseAbout(text, "only strings can be parsed");
  try {
    return parseJson(text, budget);
  } catch (error) {
    if (error instanceof JsonError) raise(`${error.message} (while parsing '${abridge(text)}')`);
    throw error;
  }
}

function toNumber(value: Value, budget: Budget): Value {
  if (isNumber(value)) return value;
  if (typeof value === "string") budget.charge(1 + (value.length >> 4));
  return (
    (typeof value === "string" ? parseNumber(value) : undefined) ?? raiseAbout(value, "cannot be parsed as a number")
  );
}

function toBoolean(value: Value): boolean {
  if (value === true || value === "true") return true;
  return value !== false && value !== "false" && raiseAbout(value, "cannot be parsed as a boolean");
}

const [startsComplaint, endsComplaint] = ["startswith() requires string inputs", "endswith() requires string inputs"];
const notText = "explode input must be a string";

export const stringBuiltins: Builtins = {
  "tostring/0": slow(toText),
  "tojson/0": waiting(({ machine }, input) => toJsonInTurns(input, machine.budget)),
  "fromjson/0": slow(fromJson),
  "tonumber/0": pure(toNumber),
  "toboolean/0": pure(toBoolean),
  "utf8bytelength/0": pure((input, budget) => {
    if (typeof input !== "string") return raiseAbout(input, "only strings have UTF-8 byte length");
    budget.charge(input.length >> 6);
    return byteLength(input);
  }),
  "explode/0": textual(notText, (text, budget) => {
    reserveItems(text.length, budget);
    return Array.from(text, (character) => character.codePointAt(0)!);
  }),
  "implode/0": pure(implode),
  "ascii_downcase/0": textual(notText, (text, budget) => changeText(text, asciiLowerCase, budget), slow),
  "ascii_upcase/0": textual(notText, (text, budget) => changeText(text, asciiUpperCase, budget), slow),
  "startswith/1": textual(startsComplaint, (text, _, prefix) => text.startsWith(prefix)),
  "endswith/1": textual(endsComplaint, (text, _, suffix) => text.endsWith(suffix)),
  "ltrimstr/1": textual(startsComplaint, (text, _, prefix) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  "rtrimstr/1": textual(endsComplaint, (text, _, suffix) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  "trim/0": trimming("both"),
  "ltrim/0": trimming("start"),
  "rtrim/0": trimming("end"),
  "split/1": textual("split input and separator must be strings", (text, budget, separator) =>
    splitText(text, separator, budget),
  ),
  "join/1": pure(join),
  "indices/1": pure(indices),
  "_strindices/1": pure((input, budget, part) => {
    if (typeof input !== "string") raiseAbout(input, "cannot be searched, as it is not a string");
    return typeof part === "string" ? indices(input, budget, part) : raiseAbout(part, "is not a string");
  }),
  "index/1": pure((input, budget, part) => index(indices(input, budget, part), 0, budget)),
  "rindex/1": pure((input, budget, part) => index(indices(input, budget, part), -1, budget)),
  ...definitions("def trimstr($ends): ltrimstr($ends) | rtrimstr($ends);"),
};
