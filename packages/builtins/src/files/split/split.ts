import { concatBytes, type Process, readAll, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  Failure,
  flag,
  type Input,
  integer,
  LineReader,
  type OptionValues,
  parsed,
  quote,
  quoteName,
  quoteNameIfNeeded,
  requireOperands,
  size,
  text,
  tryInput,
  UsageFailure,
} from "@x/utility";
import { Pieces } from "./pieces.ts";
import { alphabets, type SuffixPlan, suffixAt } from "./suffixes.ts";

interface Chunks {
  readonly kind: string | undefined;
  /** The one to print, from 1. */
  readonly only: number | undefined;
  readonly count: number;
}

const options = {
  suffixLength: integer("-a, --suffix-length=N", "make suffixes N long (default 2)", {
    invalid: "invalid suffix length",
    max: 4096,
  }),
  additionalSuffix: text("--additional-suffix=SUFFIX", "add SUFFIX to each name", { default: "" }),
  bytes: size("-b, --bytes=SIZE", "put SIZE bytes in each piece", { min: 1, invalid: "invalid number of bytes" }),
  lineBytes: size("-C, --line-bytes=SIZE", "put whole lines, up to SIZE bytes, in each piece", {
    min: 1,
    invalid: "invalid number of bytes",
  }),
  decimal: text("-d, --numeric-suffixes[=FROM]", "use decimal suffixes", { group: "alphabet" }),
  hexadecimal: text("-x, --hex-suffixes[=FROM]", "use hexadecimal suffixes", { group: "alphabet" }),
  elideEmpty: flag("-e, --elide-empty-files", "with -n, make no empty piece"),
  filter: text("--filter=COMMAND", "pipe each piece to a shell command, with its name in $FILE"),
  lines: integer("-l, -NUM, --lines=NUMBER", "put NUMBER lines in each piece (default 1000)", {
    min: 1,
    invalid: "invalid number of lines",
  }),
  chunks: parsed(
    "-n, --number=CHUNKS",
    "make N pieces, or print the Kth: [K/]N by size, l/[K/]N of whole lines, r/[K/]N in turn",
    readChunks,
  ),
  separator: parsed("-t, --separator=SEP", "lines end with SEP; \\0 is NUL", readSeparator, { default: "\n" }),
  unbuffered: flag("-u, --unbuffered", "ignored"),
  verbose: flag("--verbose", "name each piece"),
};

type Options = OptionValues<typeof options>;

export const split = defineUtility({
  name: "split",
  summary: "cut a file into pieces named xaa, xab and so on",
  usage: "[OPTION]... [FILE [PREFIX]]",
  options,
  *run(process, values, operands) {
    const { bytes, lineBytes, lines, chunks, additionalSuffix, separator } = values;
    if ([bytes, lineBytes, lines, chunks].filter(Boolean).length > 1)
      throw new UsageFailure("cannot split in more than one way");
    if (additionalSuffix.includes("/"))
      throw new UsageFailure(`invalid suffix ${quote(additionalSuffix)}, contains directory separator`);
    if (chunks?.only && values.filter !== undefined)
      throw new UsageFailure("--filter does not process a chunk extracted to stdout");
    requireOperands(operands, 0, 2);
    const [path = "-", prefix = "x"] = operands;
    const suffixes = planSuffixes(values);
    const input = yield* tryInput(process, path);
    if (input instanceof SystemError) throw new Failure(`cannot open ${quoteName(path)} for reading: ${input.message}`);
    const stat = yield* input.stat();
    if (stat.type === "directory") throw new Failure(`${quoteNameIfNeeded(path)}: Is a directory`);
    const pieces = new Pieces(process, {
      ...values,
      input: stat,
      nameAt: (index) => prefix + suffixAt(suffixes, index) + additionalSuffix,
    });
    if (chunks) yield* splitInChunks(process, input, pieces, chunks, separator.charCodeAt(0));
    else if (bytes) yield* splitByBytes(input, pieces, bytes);
    else if (lineBytes)
      yield* splitByLineBytes(new LineReader(process, input, separator), pieces, lineBytes, separator.charCodeAt(0));
    else yield* splitByLines(input, pieces, lines ?? 1000, separator.charCodeAt(0));
    yield* pieces.end();
    return 0;
  },
});

function readChunks(argument: string): Chunks {
  const [, kind, only, count = ""] = /^(?:([lr])\/)?(?:([^/]*)\/)?(.*)$/s.exec(argument)!;
  const check = (number: string, what: string, max: number): number => {
    if (!/^\d+$/.test(number)) throw new Failure(`invalid ${what}: ${quote(number)}`);
    if (Number(number) < 1 || Number(number) > max)
      throw new Failure(`invalid ${what}: ${quote(number)}: Numerical result out of range`);
    return Number(number);
  };
  const total = check(count, "number of chunks", Number.MAX_SAFE_INTEGER);
  return { kind, count: total, only: only === undefined ? undefined : check(only, "chunk number", total) };
}

function readSeparator(argument: string): string {
  if (argument === "\\0") return "\0";
  if (argument === "") throw new Failure("empty record separator");
  if (argument.length > 1 || argument > "\x7f") throw new Failure(`multi-character separator ${quote(argument)}`);
  return argument;
}

function planSuffixes({ suffixLength, decimal, hexadecimal, chunks }: Options): SuffixPlan {
  const from = decimal ?? hexadecimal;
  const alphabet =
    from === undefined ? alphabets.letters : alphabets[decimal === undefined ? "hexadecimal" : "decimal"];
  if (from && !Array.from(from).every((digit) => alphabet.includes(digit))) {
    throw new UsageFailure(`${quote(from)}: invalid start value for ${decimal ? "numerical" : "hexadecimal"} suffix`);
  }
  const first = from ? Number.parseInt(from, alphabet.length) : 0;
  const needed = chunks ? (chunks.count - 1 + (first < chunks.count ? first : 0)).toString(alphabet.length).length : 0;
  if (suffixLength && suffixLength < needed) throw new Failure(`the suffix length needs to be at least ${needed}`);
  const length = suffixLength || Math.max(2, needed);
  if (first >= alphabet.length ** length)
    throw new UsageFailure("numerical suffix start value is too large for the suffix length");
  return { alphabet, length, first, widens: !suffixLength && !from && !chunks };
}

function* splitByBytes(input: Input, pieces: Pieces, limit: number): Task<void> {
  let room = limit;
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    for (; chunk.length >= room; room = limit) {
      yield* pieces.write(chunk.subarray(0, room));
      yield* pieces.end();
      chunk = chunk.subarray(room);
    }
    yield* pieces.write(chunk);
    room -= chunk.length;
  }
}

function* splitByLines(input: Input, pieces: Pieces, limit: number, separator: number): Task<void> {
  let count = 0;
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    let start = 0;
    for (let end = chunk.indexOf(separator) + 1; end > 0; end = chunk.indexOf(separator, end) + 1) {
      if (++count % limit !== 0) continue;
      yield* pieces.write(chunk.subarray(start, end));
      yield* pieces.end();
      start = end;
    }
    yield* pieces.write(chunk.subarray(start));
  }
}

function* splitByLineBytes(reader: LineReader, pieces: Pieces, limit: number, separator: number): Task<void> {
  let room = limit;
  for (let block = yield* reader.bytes(); block; block = yield* reader.bytes()) {
    // A final line that has no separator needs room for one all the same.
    for (; block.length + Number(reader.unterminated) > room; room = limit) {
      const wholeLines: number = block.subarray(0, room).lastIndexOf(separator) + 1;
      const end: number = wholeLines === 0 && room === limit ? limit : wholeLines;
      yield* pieces.write(block.subarray(0, end));
      yield* pieces.end();
      block = block.subarray(end);
    }
    yield* pieces.write(block);
    room -= block.length;
  }
}

function* splitInChunks(
  process: Process,
  input: Input,
  pieces: Pieces,
  { kind, only, count }: Chunks,
  separator: number,
): Task<void> {
  const bytes = yield* readAll(process, input);
  process.hold(bytes.length);
  const lines = kind === "r" ? linesOf(process, bytes, separator) : [];
  const step = Math.max(1, Math.floor(bytes.length / count));
  const boundary = (index: number): number => {
    if (index === 0 || index === count) return index && bytes.length;
    return kind === "l" ? bytes.indexOf(separator, index * step - 1) + 1 || bytes.length : index * step;
  };
  const chunkAt = (index: number): Uint8Array => {
    if (kind !== "r") return bytes.subarray(boundary(index), boundary(index + 1));
    return concatBytes(
      Array.from({ length: Math.ceil((lines.length - index) / count) }, (_, round) => lines[index + round * count]!),
    );
  };
  if (only) return yield* process.stdout.write(chunkAt(only - 1));
  for (let index = 0; index < count; index++) {
    yield* pieces.write(chunkAt(index));
    yield* pieces.end(true);
  }
}

function linesOf(process: Process, bytes: Uint8Array, separator: number): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += lines.at(-1)!.length) {
    process.budget.charge(1);
    process.hold(96);
    lines.push(bytes.subarray(start, bytes.indexOf(separator, start) + 1 || bytes.length));
  }
  return lines;
}
