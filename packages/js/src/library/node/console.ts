import { format, inspect } from "node-inspect-extracted";
import { native } from "../host.ts";

const counts = new Map<string, number>();
const starts = new Map<string, number>();
let indentation = "";

function printer(descriptor: number): (...values: unknown[]) => void {
  return (...values) => {
    const text = values.length === 1 && typeof values[0] === "string" ? values[0] : format(...values);
    native.print(descriptor, `${indentation ? text.replace(/^/gm, indentation) : text}\n`);
  };
}

const log = printer(1);
const error = printer(2);

function group(...label: unknown[]): void {
  if (label.length > 0) log(...label);
  indentation += "  ";
}

function timeLog(label = "default"): void {
  log(`${label}: ${Date.now() - (starts.get(label) ?? Number.NaN)}ms`);
}

function table(data: unknown, only?: string[]): void {
  const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
  if (!isObject(data) || data instanceof Map || data instanceof Set) {
    log(data);
    return;
  }
  const show = (value: unknown): string => inspect(value, { depth: 0, breakLength: Number.POSITIVE_INFINITY });
  const entries = Object.entries(data);
  const keys = only ?? [...new Set(entries.flatMap(([, row]) => (isObject(row) ? Object.keys(row) : [])))];
  const hasValues = entries.some(([, row]) => !isObject(row));
  const head = ["(index)", ...keys, ...(hasValues ? ["Values"] : [])];
  const rows = entries.map(([index, row]) => [
    index,
    ...keys.map((key) => (isObject(row) && key in row ? show(row[key]) : "")),
    ...(hasValues ? [isObject(row) ? "" : show(row)] : []),
  ]);
  const widths = head.map((title, at) => rows.reduce((most, row) => Math.max(most, row[at]!.length), title.length));
  const rule = ([left, middle, right]: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const line = (cells: string[]): string => `│ ${cells.map((cell, at) => cell.padEnd(widths[at]!)).join(" │ ")} │`;
  log([rule("┌┬┐"), line(head), rule("├┼┤"), ...rows.map(line), rule("└┴┘")].join("\n"));
}

export const console = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  table,
  group,
  groupCollapsed: group,
  groupEnd(): void {
    indentation = indentation.slice(2);
  },
  dir: (value: unknown, options?: object): void => log(inspect(value, options)),
  trace: (...values: unknown[]): void => error(new Error(format(...values)).stack?.replace("Error", "Trace")),
  assert(condition: unknown, ...values: unknown[]): void {
    if (!condition) error(`Assertion failed${values.length > 0 ? `: ${format(...values)}` : ""}`);
  },
  count(label = "default"): void {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset: (label = "default"): void => void counts.delete(label),
  time: (label = "default"): void => void starts.set(label, Date.now()),
  timeLog,
  timeEnd: timeLog,
};
