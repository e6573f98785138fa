import type { Process, Task } from "@x/kernel";
import { defineUtility, Failure, flag, orFail, parsed, readLines, text, unsupported, warn } from "@x/utility";
import { BlockReader, JoinedInputs, Repeats, skipBytes } from "../blocks.ts";
import { parseOffset } from "../values.ts";
import { Formats } from "./format.ts";

function withOffsets(fields: string): string[] {
  return ['"%07.7_Ax\n"', `"%07.7_ax " ${fields} "\n"`];
}

const presets: ReadonlyMap<string, readonly string[]> = new Map([
  ["octalBytes", withOffsets('16/1 "%03o "')],
  ["characters", withOffsets('16/1 "%3_c "')],
  ["canonical", ['"%08.8_Ax\n"', '"%08.8_ax  " 8/1 "%02x " "  " 8/1 "%02x "', '"  |" 16/1 "%_p" "|\n"']],
  ["decimal", withOffsets('8/2 "  %05u "')],
  ["octal", withOffsets('8/2 " %06o "')],
  ["hexadecimal", withOffsets('8/2 "   %04x "')],
]);

function count(spelling: string, help: string, what: string) {
  return parsed(spelling, help, (argument) => {
    const value = parseOffset(argument);
    if (value === undefined) throw new Failure(`failed to parse ${what}: '${argument}': Invalid argument`);
    return value;
  });
}

export const hexdump = defineUtility({
  name: "hexdump",
  summary: "show files in hexadecimal, decimal, octal or as characters",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with util-linux) 2.38",
  options: {
    octalBytes: flag("-b, --one-byte-octal", "show bytes in octal"),
    characters: flag("-c, --one-byte-char", "show bytes as characters"),
    canonical: flag("-C, --canonical", "show bytes in hexadecimal, with their characters"),
    decimal: flag("-d, --two-bytes-decimal", "show pairs of bytes in decimal"),
    octal: flag("-o, --two-bytes-octal", "show pairs of bytes in octal"),
    hexadecimal: flag("-x, --two-bytes-hex", "show pairs of bytes in hexadecimal"),
    format: text("-e, --format=FORMAT", 'show the data by FORMAT, such as 16/1 "%02x " "\\n"'),
    formatFile: text("-f, --format-file=FILE", "read formats from FILE"),
    limit: count("-n, --length=LENGTH", "show at most LENGTH bytes", "length"),
    skip: count("-s, --skip=OFFSET", "skip OFFSET bytes first", "offset"),
    duplicates: flag("-v, --no-squeezing", "do not put * for repeated lines"),
    color: unsupported("-L, --color[=WHEN]"),
  },
  *run(process, { limit, skip = 0, duplicates }, operands, given) {
    const texts: string[] = [];
    for (const { key, argument = "" } of given) {
      if (key === "format") texts.push(argument);
      else texts.push(...(key === "formatFile" ? yield* readFormats(process, argument) : (presets.get(key) ?? [])));
    }
    const formats = new Formats(texts.length > 0 ? texts : withOffsets('8/2 "%04x "'), process.budget);
    const inputs = new JoinedInputs(process, operands);
    const repeats = new Repeats();
    let offset = yield* skipBytes(inputs, skip);
    if (formats.blockSize === 0 || limit === 0) return 0;
    yield* new BlockReader(inputs, formats.blockSize, limit).print(process, (block) => {
      process.budget.charge(formats.steps);
      offset += block.length;
      return (duplicates ? undefined : repeats.standIn(block)) ?? formats.show(block, offset - block.length);
    });
    if (!inputs.anyOpened) yield* warn(process, "all input file arguments failed");
    if (offset > 0) yield* process.stdout.write(formats.showEnd(offset));
    return inputs.failed ? 1 : 0;
  },
});

function* readFormats(process: Process, name: string): Task<string[]> {
  const file = yield* orFail(`can't read ${name}`, process.files.open(name));
  return (yield* readLines(process, file)).filter((line) => !/^\s*(#|$)/.test(line));
}
