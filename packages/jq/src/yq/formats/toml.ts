import { type Budget, type Task, turn } from "@x/kernel";
import { parse, stringify, TomlDate, TomlError } from "smol-toml";
import { toText } from "../../json/printer.ts";
import { formatNumber, parseNumber } from "../../values/numbers.ts";
import { type Fields, isContainer, isNumber, toDouble, type Value } from "../../values/value.ts";
import { type Format, FormatError } from "./format.ts";

/**
 * Tells whether there are comments. The library cannot give way, so this also refuses a document that would keep it
 * busy for long.
 */
function* survey(text: string, budget: Budget): Task<boolean> {
  budget.require("maxScriptSize", text.length);
  const marks = /"""|'''|["'#\\\n=,.[{]/g;
  let hasComments = false;
  let quote: string | undefined;
  let tokens = 0;
  for (let mark = marks.exec(text)?.[0]; mark; mark = marks.exec(text)?.[0]) {
    if (budget.tick()) yield turn;
    if (mark === quote) {
      // Up to two quotes may stand just inside the closing three.
      while (mark.length === 3 && text[marks.lastIndex] === mark[0]) marks.lastIndex++;
      quote = undefined;
    } else if (quote) marks.lastIndex += Number(mark === "\\" && quote[0] === '"');
    else if (mark[0] === '"' || mark[0] === "'") quote = mark;
    else if (mark === "#") {
      hasComments = true;
      quote = "\n";
    } else {
      // A mark stands for the word beside it too, and a new key takes the library longest.
      tokens += mark === "=" ? 6 : 2;
      budget.require("maxTokens", tokens);
    }
  }
  return hasComments;
}

/** A date becomes a string, which `dates` remembers so that it can be written as a date again. */
function* fromToml(item: unknown, dates: Map<string, TomlDate>, budget: Budget): Task<Value> {
  if (budget.tick(4)) yield turn;
  if (typeof item === "bigint") return parseNumber(`${item}`)!;
  if (typeof item === "number") return Number.isSafeInteger(item) ? parseNumber(`${item}.0`)! : item;
  if (item instanceof TomlDate) {
    const text = item.toISOString().replace(/\.000(?!\d)/, "");
    dates.set(text, item);
    return text;
  }
  if (typeof item !== "object") return item as string | boolean;
  if (Array.isArray(item)) {
    const elements: Value[] = [];
    for (const element of item) elements.push(yield* fromToml(element, dates, budget));
    return elements;
  }
  const table = item as Record<string, unknown>;
  const fields: Fields = new Map();
  for (const key of Object.keys(table)) fields.set(key, yield* fromToml(table[key], dates, budget));
  return fields;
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
  *decode(text, budget) {
    const dates = new Map<string, TomlDate>();
    const losesComments = yield* survey(text, budget);
    if (budget.tick(text.length)) yield turn;
    try {
      const table = parse(text.replaceAll("\r\n", "\n"), {
        integersAsBigInt: true,
        maxDepth: budget.limits.maxNesting,
      });
      const value = yield* fromToml(table, dates, budget);
      return [{ value, losesComments, rewrite: (result) => encode(result, budget, dates) }];
    } catch (error) {
      if (error instanceof RangeError) budget.exceed("maxNesting");
      if (!(error instanceof TomlError)) throw error;
      throw new FormatError(`line ${error.line}, column ${error.column}: ${error.message.split("\n", 1)[0]}`);
    }
  },
  encode: (value, budget) => encode(value, budget, new Map()),
};
