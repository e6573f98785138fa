import { attempt, BufferedWriter, type Process, SystemError, type Task, type Writer } from "@x/kernel";
import { splitBytes } from "@x/pattern";
import {
  defineUtility,
  Failure,
  flag,
  type Input,
  lastOf,
  type OptionValues,
  openInput,
  orFail,
  parsed,
  ReadError,
  requireOperands,
  text,
  unsupported,
} from "@x/utility";
import { BlockReader, skipBytes } from "../blocks.ts";
import { parseOffset } from "../values.ts";
import { dumpLines, hexadecimalOf, ZeroRuns } from "./layouts.ts";
import { revertDump, revertPlain } from "./revert.ts";

/** As C's `strtol`, for which nonsense is 0. */
function parseNumber(argument: string): number {
  const [, sign, digits = "0"] = /^\+?(-?)(0x[\da-f]+|\d+)?/i.exec(argument)!;
  return (sign ? -1 : 1) * (parseOffset(digits) ?? 0);
}

const xxdOptions = {
  autoskip: flag("-a", "put * for lines of zeros"),
  style: lastOf({
    bits: flag("-b", "show bits"),
    littleEndian: flag("-e", "show little-endian words"),
    include: flag("-i", "write a C array"),
    plain: flag("-p", "show only digits"),
  }),
  capitalize: flag("-C", "capitalize the names in a C array"),
  columns: parsed("-c COLS", "show COLS bytes on a line", parseNumber),
  decimal: flag("-d", "show offsets in decimal"),
  group: parsed("-g BYTES", "show BYTES in a group", parseNumber),
  limit: parsed("-l LEN", "stop after LEN bytes", parseNumber),
  name: text("-n NAME", "name the C array"),
  displacement: parsed("-o OFFSET", "add OFFSET to the offsets shown", parseNumber, { default: 0 }),
  revert: flag("-r", "turn a dump back into bytes, patching OUTFILE"),
  seek: parsed("-s SEEK", "start at SEEK, from the end if it is negative", parseNumber, { default: 0 }),
  upper: flag("-u", "use capital digits"),
  ebcdic: unsupported("-E"),
};

type Options = OptionValues<typeof xxdOptions>;

const defaultColumns = { hexadecimal: 16, bits: 6, littleEndian: 16, include: 12, plain: 30 };
const defaultGroups = { hexadecimal: 2, bits: 1, littleEndian: 4 };

/** xxd reads one option from each argument, and knows it by its first letter: `-ps` and `-plain` are `-p`. */
function shortenOption(argument: string): string {
  const match = /^--?(?:([abeipCdruE]).*|(c)ols|(g)roup(?:size)?|(l)en|(n)ame|(o)ffset|(s)(?:eek|kip))$/.exec(argument);
  return match ? `-${match.slice(1).join("")}` : argument;
}

export const xxd = defineUtility({
  name: "xxd",
  summary: "make a hexadecimal dump, or turn one back",
  usage: "[OPTION]... [INFILE [OUTFILE]]",
  version: "(nacre, compatible with xxd) 2022-01-14",
  options: xxdOptions,
  stopAtOperand: true,
  rewrite: (args) => args.map(shortenOption),
  *run(process, options, operands) {
    requireOperands(operands, 0, 2);
    const [source = "-", target = "-"] = operands;
    const { style, revert, seek } = options;
    if (revert && style && style !== "plain") throw new Failure("Sorry, cannot revert this type of hexdump", 255);
    const input = yield* orFail(source, openInput(process, source), 2);
    const mode = revert ? "overwrite" : "write";
    const output =
      target === "-" ? process.descriptors.require(1) : yield* orFail(target, process.files.open(target, mode), 3);
    try {
      if (!revert) yield* dump(process, input, target === "-" ? process.stdout : new BufferedWriter(output), options);
      else if (style) yield* revertPlain(process, input, output, seek);
      else yield* revertDump(process, input, output, options.columns || 16, seek);
    } catch (error) {
      throw error instanceof ReadError ? new Failure(error.message, 2) : error;
    }
    return 0;
  },
});

function* dump(process: Process, input: Input, output: BufferedWriter, options: Options): Task<void> {
  const { style = "hexadecimal", limit = -1 } = options;
  const columns = options.columns || defaultColumns[style];
  if (columns < 0 || (columns > 256 && style !== "plain" && style !== "include")) {
    throw new Failure("invalid number of columns (max. 256).");
  }
  process.budget.require("maxStringSize", 6 * columns);
  const start = yield* seekTo(input, options.seek);
  const blocks = new BlockReader(input, columns, limit < 0 ? undefined : limit);
  if (style === "include") {
    yield* writeArray(process, blocks, output, options.name ?? (input.name === "-" ? undefined : input.name), options);
  } else if (style === "plain") {
    const ending = options.columns === 0 ? "" : "\n";
    yield* blocks.print(process, (block) => hexadecimalOf(block, options.upper) + ending, output);
    if (!ending) yield* output.write("\n");
  } else {
    const wanted = options.group === undefined || options.group < 0 ? defaultGroups[style] : options.group;
    const group = Math.min(wanted || columns, columns);
    if (style === "littleEndian" && group & (group - 1)) {
      throw new Failure("number of octets per group must be a power of 2 with -e.");
    }
    const dumpLine = dumpLines({ ...options, columns, group, style });
    const zeros = new ZeroRuns();
    let offset = start + options.displacement - columns;
    const format = (block: Uint8Array): string => {
      offset += columns;
      const isZero = options.autoskip && block.length === columns && block.every((byte) => byte === 0);
      return zeros.filter(dumpLine(block, offset), isZero);
    };
    yield* blocks.print(process, format, output);
    yield* output.write(zeros.end());
  }
  yield* output.flush();
}

function* seekTo(input: Input, offset: number): Task<number> {
  if (offset === 0) return 0;
  const position = yield* attempt(input.stream.seek(offset, offset < 0 ? "end" : "current"));
  if (!(position instanceof SystemError)) return position;
  if (offset < 0 || (yield* skipBytes(input, offset)) < offset) throw new Failure("Sorry, cannot seek.", 4);
  return offset;
}

function* writeArray(
  process: Process,
  blocks: BlockReader,
  output: Writer,
  name: string | undefined,
  { capitalize, upper }: Options,
): Task<void> {
  const cased = (word: string): string => (capitalize ? word.toUpperCase() : word);
  const identifier = cased(splitBytes(name ?? "").replace(/\W/g, "_")).replace(/^\d/, "__$&");
  if (name !== undefined) yield* output.write(`unsigned char ${identifier}[] = {\n`);
  let length = 0;
  const format = (block: Uint8Array): string => {
    const items = hexadecimalOf(block, upper).replace(/../g, upper ? ", 0X$&" : ", 0x$&");
    const before = length === 0 ? "" : ",\n";
    length += block.length;
    return `${before} ${items.slice(1)}`;
  };
  yield* blocks.print(process, format, output);
  if (length > 0) yield* output.write("\n");
  if (name !== undefined) yield* output.write(`};\nunsigned int ${identifier}_${cased("len")} = ${length};\n`);
}
