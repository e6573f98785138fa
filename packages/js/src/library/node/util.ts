import port from "node:util";
import { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";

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

// Changed in place, so that `assert` shows values with this `inspect` too.
export const util = Object.assign(port, {
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
  isDeepStrictEqual,
  promisify: Object.assign(promisify, { custom }),
  TextDecoder,
  TextEncoder,
});
