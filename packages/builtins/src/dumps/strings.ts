import { concatBytes, encode, noBytes, type Process, type Task } from "@x/kernel";
import {
  choice,
  defineUtility,
  eachInput,
  flag,
  type Input,
  integer,
  type OptionValues,
  text,
  unsupported,
} from "@x/utility";
import { isVisible, tab } from "../text/ascii.ts";
import { Block } from "../text/block.ts";
import { ByteBuilder } from "../text/byte-builder.ts";
import { integerAt } from "./values.ts";

const stringsOptions = {
  all: flag("-a, --all", "scan the whole file, as is done anyway"),
  showName: flag("-f, --print-file-name", "put the file's name before each string"),
  least: integer("-n, --bytes=NUM, -NUM", "print strings of at least NUM characters, not 4", {
    default: 4,
    min: 1,
    invalid: "invalid minimum string length",
  }),
  radix: choice("-t, --radix=RADIX", "put the offset before each string, in o, d or x", ["o", "d", "x"], {
    group: "radix",
  }),
  octal: flag("-o", "the same as -t o", { group: "radix" }),
  whitespace: flag("-w, --include-all-whitespace", "take newlines and the like as part of a string"),
  encoding: choice("-e, --encoding=KIND", "s: 7 bits; S: 8; b, l: 16, big- or little-endian; B, L: 32", [..."sSblBL"], {
    default: "s",
  }),
  separator: text("-s, --output-separator=TEXT", "end each string with TEXT", { default: "\n" }),
  data: unsupported("-d, --data"),
  target: unsupported("-T, --target=FORMAT"),
  unicode: unsupported("-U, --unicode=MODE", "use -e S"),
};

export const strings = defineUtility({
  name: "strings",
  summary: "print the runs of printable characters in files",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with GNU Binutils) 2.40",
  options: stringsOptions,
  run: (process, options, operands) =>
    eachInput(process, operands, (input) => scan(process, input, options), { openError: (name) => `'${name}'` }),
});

function* scan(process: Process, input: Input, options: OptionValues<typeof stringsOptions>): Task<void> {
  const { encoding, least, separator, whitespace, radix = options.octal ? "o" : undefined } = options;
  const size = { b: 2, l: 2, B: 4, L: 4 }[encoding] ?? 1;
  const bigEndian = encoding === "b" || encoding === "B";
  const name = options.showName ? `${input.name === "-" ? "{standard input}" : input.name}: ` : "";
  const belongs = Uint8Array.from({ length: 256 }, (_, code) =>
    Number(
      isVisible(code) ||
        code === tab ||
        (whitespace && code > tab && code <= 0x0d) ||
        (encoding === "S" && code > 0x7f),
    ),
  );
  const [label, ending] = [encode(name), encode(separator)];
  const base = radix && { o: 8, d: 10, x: 16 }[radix];
  const found = new ByteBuilder();
  const output = new ByteBuilder();
  let offset = 0;
  const finish = (end: number): void => {
    if (found.length >= least) {
      output.append(label);
      if (base) output.appendAscii(`${(end - found.length * size).toString(base).padStart(7)} `);
      output.append(found.bytes, 0, found.length);
      output.append(ending);
    }
    found.length = 0;
  };
  /** Stops once there is a chunk to write, and returns how far it got. */
  const scanSome = (block: Block, start: number): number => {
    const { bytes } = block;
    let at = start;
    while (at + size <= bytes.length && !output.isFull) {
      const from = at;
      if (size === 1) at = block.findInvisible(at);
      const code = size === 1 ? bytes[from]! : Number(integerAt(bytes, at, size, false, bigEndian));
      if (at > from) found.copy(block, from, at);
      else if (code > 0xff || belongs[code] === 0) finish(offset + at++);
      else {
        found.push(code);
        at += size;
      }
    }
    return at;
  };

  let spare = noBytes;
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    const bytes = spare.length > 0 ? concatBytes([spare, chunk]) : chunk;
    process.budget.require("maxStringSize", found.length);
    let at = 0;
    while (at + size <= bytes.length) {
      at = scanSome(new Block(bytes), at);
      yield* process.stdout.write(output.take());
    }
    spare = bytes.subarray(at);
    offset += at;
  }
  finish(offset);
  yield* process.stdout.write(output.take());
}
