import type { Process, Task } from "@x/kernel";
import { choice, defineUtility, Failure, flag, type OptionValues, parsed, text, unsupported, warn } from "@x/utility";
import { isVisible } from "../../text/ascii.ts";
import { BlockReader, JoinedInputs, Repeats, skipBytes } from "../blocks.ts";
import { characterOrDot, characterOrEscape, parseOffset } from "../values.ts";
import { type OutputType, parseTypes } from "./types.ts";

function count(spelling: string, help: string, implied?: string) {
  const parse = (argument: string, name: string): number => {
    const value = parseOffset(argument);
    if (value !== undefined) return value;
    throw new Failure(`invalid ${/^\d/.test(argument) ? "suffix in " : ""}${name} argument '${argument}'`);
  };
  return parsed(spelling, help, parse, { implied });
}

function parseRadix(argument: string): string {
  if (/^[doxn]/.test(argument)) return argument[0]!;
  throw new Failure(`invalid output address radix '${argument[0] ?? ""}'; it must be one character from [doxn]`);
}

const shorthands = { a: "a", b: "o1", c: "c", d: "u2", f: "fF", i: "dI", l: "dL", o: "o2", s: "d2", x: "x2" };
const oldShorthands = { B: "o2", D: "u4", e: "fD", F: "fD", h: "x2", H: "x4", I: "dL", L: "dL", O: "o4", X: "x4" };
const typeOfLetter: ReadonlyMap<string, string> = new Map(Object.entries({ ...shorthands, ...oldShorthands }));

const odOptions = {
  radix: parsed("-A, --address-radix=RADIX", "show offsets in d, o or x, or n for none", parseRadix, { default: "o" }),
  endian: choice("--endian=ORDER", "read words as big or little", ["little", "big"]),
  skip: count("-j, --skip-bytes=BYTES", "skip BYTES first"),
  limit: count("-N, --read-bytes=BYTES", "dump at most BYTES"),
  strings: count("-S BYTES, --strings[=BYTES]", "show the strings of at least BYTES characters that end in NUL", "3"),
  type: text("-t, --format=TYPE", "show a, c, or d, f, o, u or x with a size; a final z adds the characters"),
  duplicates: flag("-v, --output-duplicates", "do not put * for repeated lines"),
  width: count("-w[BYTES], --width[=BYTES]", "show BYTES on each line, not 16", "32"),
  traditional: unsupported("--traditional", "use -j"),
  ...Object.fromEntries(
    Array.from(typeOfLetter, ([key, type]) => [
      key,
      flag(`-${key}`, key in shorthands ? `the same as -t ${type}` : ""),
    ]),
  ),
};

type Options = OptionValues<typeof odOptions>;

export const od = defineUtility({
  name: "od",
  summary: "dump files in octal and other formats",
  usage: ["[OPTION]... [FILE]...", "[-abcdfilosx]... [FILE] [+]OFFSET[.][b]"],
  options: odOptions,
  *run(process, options, operands, given) {
    const types = given.flatMap(({ key, argument }) => parseTypes(key === "type" ? argument! : typeOf(key)));
    if (options.strings !== undefined && types.length > 0) {
      throw new Failure("no type may be specified when dumping strings");
    }
    const isOld = given.every(({ key }) => typeOfLetter.has(key));
    const skip = (isOld ? takeOldOffset(operands) : options.skip) ?? 0;
    const inputs = new JoinedInputs(process, operands);
    if (!(yield* inputs.open())) return 1;
    if ((yield* skipBytes(inputs, skip)) < skip) throw new Failure("cannot skip past end of combined input");
    if (options.strings !== undefined) yield* dumpStrings(process, inputs, options, skip);
    else yield* dump(process, inputs, types.length > 0 ? types : parseTypes("o2"), options, skip);
    return inputs.failed ? 1 : 0;
  },
});

function typeOf(key: string): string {
  return typeOfLetter.get(key) ?? "";
}

function takeOldOffset(operands: string[]): number | undefined {
  const last = operands.at(-1) ?? "";
  if (operands.length > 2 || !(operands.length === 2 ? /^[+\d]/ : /^\+/).test(last)) return undefined;
  const match = /^\+?(?:(0[xX][\da-fA-F]+)|(\d+)\.|([0-7]+))(b?)$/.exec(last);
  if (!match) return undefined;
  operands.pop();
  return Number(match[1] ?? match[2] ?? `0o${match[3]}`) * (match[4] ? 512 : 1);
}

function showAddress(offset: number, radix: string): string {
  if (radix === "n") return "";
  return radix === "x"
    ? offset.toString(16).padStart(6, "0")
    : offset.toString(radix === "o" ? 8 : 10).padStart(7, "0");
}

function* dump(
  process: Process,
  inputs: JoinedInputs,
  types: OutputType[],
  options: Options,
  start: number,
): Task<void> {
  const unit = Math.max(...types.map((type) => type.size));
  let width = options.width ?? 16;
  if (width === 0 || width % unit !== 0) {
    yield* warn(process, `warning: invalid width ${width}; using ${unit} instead`);
    width = unit;
  }
  const columns = Math.max(...types.map((type) => ((type.width + 1) * width) / type.size));
  process.budget.require("maxStringSize", columns * types.length);
  const repeats = new Repeats();
  let offset = start;
  yield* new BlockReader(inputs, width, options.limit).print(process, (block) => {
    const address = showAddress(offset, options.radix);
    offset += block.length;
    const standIn = options.duplicates ? undefined : repeats.standIn(block);
    if (standIn !== undefined) return standIn;
    const lines = types.map((type) => showLine(block, type, width / type.size, columns, options.endian === "big"));
    return address + lines.join(" ".repeat(address.length));
  });
  if (options.radix !== "n") yield* process.stdout.write(`${showAddress(offset, options.radix)}\n`);
}

/** Spreads the fields over `columns`, so that the lines of several types stand under each other. */
function showLine(block: Uint8Array, type: OutputType, fields: number, columns: number, bigEndian: boolean): string {
  const spare = columns - type.width * fields;
  let line = "";
  for (let field = 0; field * type.size < block.length; field++) {
    const padding =
      spare === fields
        ? 1
        : Math.floor((spare * (fields - field)) / fields) - Math.floor((spare * (fields - field - 1)) / fields);
    line += type.show(block, field * type.size, bigEndian).padStart(type.width + padding);
  }
  if (!type.trailer) return `${line}\n`;
  return `${line.padEnd(columns)}  >${Array.from(block, characterOrDot).join("")}<\n`;
}

function* dumpStrings(process: Process, inputs: JoinedInputs, options: Options, start: number): Task<void> {
  let offset = start;
  let found = "";
  yield* new BlockReader(inputs, 1, options.limit).print(process, ([byte = 0]) => {
    offset++;
    if (isVisible(byte)) {
      found += characterOrEscape(byte);
      process.budget.require("maxStringSize", found.length);
      return "";
    }
    const address = showAddress(offset - found.length - 1, options.radix);
    const line = byte === 0 && found.length >= options.strings! ? `${address}${address && " "}${found}\n` : "";
    found = "";
    return line;
  });
}
