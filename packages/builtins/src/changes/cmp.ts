import { type Process, SystemError, type Task, turn } from "@x/kernel";
import { defineUtility, Failure, flag, parsed, parseSize, tryInput, UsageFailure, warn } from "@x/utility";
import { countByte } from "../text/lines.ts";
import { Cursor, skipEqual } from "./cursor.ts";

function parseCount(text: string, option: string): number {
  const count = /^0x[\da-f]+$|^0[0-7]+$/i.test(text) ? Number(text.replace(/^0(?=\d)/, "0o")) : parseSize(text);
  if (count === undefined || count < 0) throw new UsageFailure(`invalid ${option} value '${text}'`);
  return count;
}

const parseSkip = (text: string): number => parseCount(text, "--ignore-initial");

export const cmp = defineUtility({
  name: "cmp",
  summary: "compare two files byte by byte",
  usage: "[OPTION]... FILE1 [FILE2 [SKIP1 [SKIP2]]]",
  version: "(nacre, compatible with GNU diffutils) 3.8",
  failureStatus: 2,
  signsAdvice: true,
  options: {
    showsBytes: flag("-b, -c, --print-bytes", "print the bytes that differ"),
    skips: parsed("-i, --ignore-initial=SKIP[:SKIP2]", "skip bytes at the start", (text) =>
      text.split(":", 2).map(parseSkip),
    ),
    listsAll: flag("-l, --verbose", "list every byte that differs"),
    limit: parsed("-n, --bytes=LIMIT", "compare at most LIMIT bytes", (text) => parseCount(text, "--bytes"), {
      default: Infinity,
    }),
    silent: flag("-s, --quiet, --silent", "print nothing"),
  },
  *run(process, options, [firstName, secondName = "-", ...skipOperands]) {
    if (options.listsAll && options.silent) throw new UsageFailure("options -l and -s are incompatible");
    if (firstName === undefined) throw new UsageFailure(`missing operand after '${process.argv.at(-1)}'`);
    if (skipOperands.length > 2) throw new UsageFailure(`extra operand '${skipOperands[2]}'`);
    const cursors: Cursor[] = [];
    for (const [index, name] of [firstName, secondName].entries()) {
      const input = yield* tryInput(process, name);
      if (input instanceof SystemError && options.silent) return 2;
      if (input instanceof SystemError) throw new Failure(`${name}: ${input.message}`);
      const skip = Math.max(options.skips?.at(-index) ?? 0, parseSkip(skipOperands[index] ?? "0"));
      cursors.push(new Cursor(input, skip));
    }
    const [first, second] = cursors as [Cursor, Cursor];
    if (firstName === secondName && first.skip === second.skip) return 0;
    return yield* compare(process, first, second, options);
  },
});

interface Settings {
  readonly showsBytes: boolean;
  readonly listsAll: boolean;
  readonly silent: boolean;
  readonly limit: number;
}

function* compare(process: Process, first: Cursor, second: Cursor, settings: Settings): Task<number> {
  const { showsBytes, listsAll, silent, limit } = settings;
  const width = `${Math.min(limit, yield* first.size(), yield* second.size(), 2 ** 63)}`.length;
  let status = 0;
  let newlines = 0;
  let lastByte = 0;
  for (let offset = 0; offset < limit; ) {
    yield* first.fill();
    yield* second.fill();
    const left = first.bytes;
    const right = second.bytes;
    const length = Math.min(left.length, right.length, limit - offset);
    if (length === 0) {
      if (left.length === right.length) break;
      const line = lastByte === 10 ? `, line ${newlines}` : `, in line ${newlines + 1}`;
      const place = offset === 0 ? "which is empty" : `after byte ${offset}${listsAll ? "" : line}`;
      if (!silent) yield* warn(process, `EOF on ${(left.length === 0 ? first : second).input.name} ${place}`);
      return 1;
    }
    for (
      let index = skipEqual(left, right, 0, length);
      index < length;
      index = skipEqual(left, right, index + 1, length)
    ) {
      if (silent) return 1;
      const [one, other] = [left[index]!, right[index]!].map((each) => describeByte(each, showsBytes)) as [
        string,
        string,
      ];
      const position = `${offset + index + 1}`;
      if (!listsAll) {
        newlines += countByte(left.subarray(0, index), 10);
        const place = `byte ${position}, line ${newlines + 1}${showsBytes ? ` is ${one} ${other}` : ""}`;
        yield* process.stdout.write(`${first.input.name} ${second.input.name} differ: ${place}\n`);
        return 1;
      }
      yield* process.stdout.write(`${position.padStart(width)} ${one.padEnd(showsBytes ? 8 : 0)} ${other}\n`);
      if (process.budget.tick(4)) yield turn;
      status = 1;
    }
    if (!silent && !listsAll) newlines += countByte(left.subarray(0, length), 10);
    lastByte = left[length - 1]!;
    first.bytes = left.subarray(length);
    second.bytes = right.subarray(length);
    offset += length;
  }
  return status;
}

function describeByte(byte: number, withCharacter: boolean): string {
  const octal = byte.toString(8).padStart(3);
  if (!withCharacter) return octal;
  const low = byte & 127;
  const character = low < 32 || low === 127 ? `^${String.fromCharCode(low ^ 64)}` : String.fromCharCode(low);
  return `${octal} ${byte > 127 ? "M-" : ""}${character}`;
}
