import { type Budget, just } from "@x/kernel";
import { parse, stringify, TomlDate, TomlError } from "smol-toml";
import { toText } from "../../json/printer.ts";
import { formatNumber, parseNumber } from "../../values/numbers.ts";
import { isContainer, isNumber, toDouble, type Value } from "../../values/value.ts";
import { type Format, FormatError } from "./format.ts";

/** A date becomes a string, which `dates` remembers so that it can be written as a date again. */
function fromToml(item: unknown, dates: Map<string, TomlDate>): Value {
  if (typeof item === "bigint") return parseNumber(`${item}`)!;
  if (typeof item === "number") return Number.isSafeInteger(item) ? parseNumber(`${item}.0`)! : item;
  if (item instanceof TomlDate) {
    const text = item.toISOString().replace(/\.000(?!\d)/, "");
    dates.set(text, item);
    return text;
  }
  if (Array.isArray(item)) return item.map((element) => fromToml(element, dates));
  if (typeof item !== "object") return item as string | boolean;
  return new Map(Object.entries(item!).map(([key, element]) => [key, fromToml(element, dates)]));
}

function toToml(value: Value, dates: ReadonlyMap<string, TomlDate>): unknown {
  if (value === null) throw new FormatError("TOML has no null; delete the key, or give it a value");
  if (typeof value === "string") return dates.get(value) ?? value;
  if (isNumber(value)) return /^-?\d+$/.test(formatNumber(value)) ? BigInt(formatNumber(value)) : toDouble(value);
  if (Array.isArray(value)) return value.map((item) => toToml(item, dates));
  return value instanceof Map ? Object.fromEntries([...value].map(([key, item]) => [key, toToml(item, dates)])) : value;
}

function encode(value: Value, budget: Budget, dates: ReadonlyMap<string, TomlDate>): string {
  if (!isContainer(value)) return `${toText(value, budget)}\n`;
  if (Array.isArray(value)) throw new FormatError("a TOML document must be a map; use -o yaml or -o json");
  return `${stringify(toToml(value, dates), { numbersAsFloat: true }).trimEnd()}\n`;
}

export const toml: Format = {
  decode(text, budget) {
    const dates = new Map<string, TomlDate>();
    budget.charge(text.length);
    try {
      const value = fromToml(
        parse(text.replaceAll("\r\n", "\n"), { integersAsBigInt: true, maxDepth: budget.limits.maxNesting }),
        dates,
      );
      const losesComments = text.replace(/"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g, "").includes("#");
      return just([{ value, losesComments, rewrite: (result) => encode(result, budget, dates) }]);
    } catch (error) {
      if (error instanceof RangeError) budget.exceed("maxNesting");
      if (!(error instanceof TomlError)) throw error;
      throw new FormatError(`line ${error.line}, column ${error.column}: ${error.message.split("\n", 1)[0]}`);
    }
  },
  encode: (value, budget) => encode(value, budget, new Map()),
};
