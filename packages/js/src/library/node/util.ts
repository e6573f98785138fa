import port, { type ParseArgsConfig } from "node:util";
import { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";
import { borrow } from "../host.ts";
import { process } from "./process.ts";

const custom = Symbol.for("nodejs.util.promisify.custom");

function promisify(original: (...args: unknown[]) => unknown): unknown {
  return Reflect.get(original, custom) ?? portPromisify(original);
}

const portPromisify = port.promisify;

function isDeepStrictEqual(left: unknown, right: unknown): boolean {
  try {
    require("node:assert").deepStrictEqual(left, right);
    return true;
  } catch {
    return false;
  }
}

function parseArgs(config: ParseArgsConfig = {}): object {
  const parsed = borrow("parseArgs", {
    ...config,
    args: config.args ?? process.argv.slice(process.execArgv.length > 0 ? 1 : 2),
  });
  Object.setPrototypeOf(Reflect.get(parsed, "values"), null);
  for (const token of Reflect.get(parsed, "tokens") ?? [])
    if (token.kind === "option") Object.assign(token, { value: token.value, inlineValue: token.inlineValue });
  return parsed;
}

// Changed in place, so that `assert` shows values with this `inspect` too.
export const util = Object.assign(port, {
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
  isDeepStrictEqual,
  parseArgs,
  promisify: Object.assign(promisify, { custom }),
  TextDecoder,
  TextEncoder,
});
