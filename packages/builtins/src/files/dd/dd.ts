import {
  attempt,
  chunkSize,
  concatBytes,
  type OpenMode,
  type Process,
  type Stream,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { counted, defineUtility, Failure, Input, quoteName, quoteNameIfNeeded, ReadError, warn } from "@x/utility";
import { Converter } from "./converter.ts";
import { bytesOf, type Plan, readPlan } from "./operands.ts";

export const dd = defineUtility({
  name: "dd",
  summary: "copy a file block by block",
  usage: "[OPERAND]...",
  notes:
    "The operands are if=FILE, of=FILE, bs=, ibs=, obs= and cbs=BYTES, count=, skip= and seek=N (blocks, or bytes with a B),\n" +
    "status=none|noxfer|progress, iflag= and oflag= (append, fullblock, count_bytes, skip_bytes, seek_bytes, nofollow) and\n" +
    "conv= (block, unblock, lcase, ucase, swab, sync, excl, nocreat, notrunc, fsync).",
  options: {},
  *run(process, _options, operands) {
    const plan = readPlan(operands);
    process.hold(2 * plan.inputBlock);
    const source =
      plan.input === undefined
        ? process.descriptors.require(0)
        : yield* open(process, plan.input, "read", plan.inputFlags);
    const output =
      plan.output === undefined ? process.descriptors.require(1) : yield* openOutput(process, plan.output, plan);
    const transfer = new Transfer(process, plan, new Input(process, plan.input ?? "standard input", source), output);
    const error = yield* attempt(transfer.run());
    if (error instanceof ReadError)
      yield* warn(process, `error reading ${quoteName(plan.input ?? "standard input")}: ${error.message}`);
    else if (error)
      yield* warn(process, `error writing ${quoteName(plan.output ?? "standard output")}: ${error.message}`);
    const synced = yield* synchronize(process, plan, output);
    if (plan.status !== "none") yield* process.stderr.write(transfer.statistics());
    return error || !synced ? 1 : 0;
  },
});

function* open({ files }: Process, path: string, how: OpenMode, flags: ReadonlySet<string>): Task<Stream> {
  const type = (yield* files.probe(path, !flags.has("nofollow")))?.type;
  const refusal =
    (type === "symlink" && "ELOOP") ||
    (!type && flags.has("nocreat") && "ENOENT") ||
    (type && type !== "directory" && flags.has("directory") && "ENOTDIR");
  const stream = refusal
    ? new SystemError(refusal)
    : yield* attempt(files.open(path, how, { exclusive: flags.has("excl") }));
  if (stream instanceof SystemError) throw new Failure(`failed to open ${quoteName(path)}: ${stream.message}`);
  return stream;
}

function* openOutput(process: Process, path: string, { conversions, outputFlags, seekBytes }: Plan): Task<Stream> {
  const stream = yield* open(
    process,
    path,
    outputFlags.has("append") ? "append" : "overwrite",
    new Set([...conversions, ...outputFlags]),
  );
  if (!conversions.has("notrunc") && stream.path !== undefined) yield* stream.truncate(seekBytes);
  return stream;
}

/** What is written has already reached a file, and nothing else can be synchronized. */
function* synchronize(process: Process, plan: Plan, output: Stream): Task<boolean> {
  if (output.path !== undefined || !(plan.conversions.has("fsync") || plan.conversions.has("fdatasync"))) return true;
  yield* warn(process, `fsync failed for ${quoteName(plan.output ?? "standard output")}: Invalid argument`);
  return false;
}

/** How many blocks were whole, and how many were not. */
type Records = [whole: number, partial: number];

class Transfer {
  readonly #process: Process;
  readonly #plan: Plan;
  readonly #input: Input;
  readonly #output: Stream;
  readonly #converter: Converter;
  readonly #started: number;
  readonly #read: Records = [0, 0];
  readonly #written: Records = [0, 0];
  #bytes = 0;

  constructor(process: Process, plan: Plan, input: Input, output: Stream) {
    this.#process = process;
    this.#plan = plan;
    this.#input = input;
    this.#output = output;
    this.#converter = new Converter(plan, process.budget);
    this.#started = process.now();
  }

  *run(): Task<void> {
    const { count, inputBlock, inputFlags, skipBytes, seekBytes } = this.#plan;
    if (skipBytes > 0) yield* this.#skip(skipBytes);
    if (seekBytes > 0) yield* this.#seek(seekBytes);
    // A file or a device fills a block, but a pipe gives what it has.
    const fills = inputFlags.has("fullblock") || (yield* this.#input.stat()).type !== "fifo";
    for (let left = count ? bytesOf(count, inputBlock) : Number.POSITIVE_INFINITY; left > 0; left -= inputBlock) {
      const block = yield* this.#readBlock(Math.min(left, inputBlock), fills);
      if (block.length === 0) break;
      this.#read[block.length < inputBlock ? 1 : 0]++;
      yield* this.#write(yield* this.#converter.convert(block));
    }
    yield* this.#write(this.#converter.finish());
  }

  statistics(): string {
    const { reblocks, outputBlock, status } = this.#plan;
    const bytes = this.#bytes;
    const written = reblocks ? [Math.floor(bytes / outputBlock), Math.sign(bytes % outputBlock)] : this.#written;
    const cut = this.#converter.truncatedRecords;
    const records = `${this.#read.join("+")} records in\n${written.join("+")} records out\n${cut ? `${cut} truncated record${cut > 1 ? "s" : ""}\n` : ""}`;
    if (status === "noxfer") return records;
    const seconds = Math.max(this.#process.now() - this.#started, 0.001) / 1000;
    const sizes = ([1000, 1024] as const).filter((base) => bytes >= base).map((base) => rounded(bytes, base));
    const amount = `${counted(bytes, "byte")}${sizes.length > 0 ? ` (${sizes.join(", ")})` : ""}`;
    return `${records}${amount} copied, ${Number(seconds.toPrecision(6))} s, ${rounded(bytes / seconds, 1000)}/s\n`;
  }

  *#readBlock(length: number, fills: boolean): Task<Uint8Array> {
    const chunks: Uint8Array[] = [];
    for (let left = length; left > 0 && (fills || chunks.length === 0); ) {
      const chunk = yield* this.#input.read(Math.min(left, chunkSize));
      if (!chunk) break;
      chunks.push(chunk);
      left -= chunk.length;
    }
    return concatBytes(chunks);
  }

  *#write(bytes: Uint8Array): Task<void> {
    if (bytes.length === 0) return;
    if (this.#process.budget.tick(bytes.length >> 6)) yield turn;
    yield* this.#output.write(bytes);
    this.#bytes += bytes.length;
    this.#written[bytes.length < this.#plan.outputBlock ? 1 : 0]++;
  }

  *#skip(bytes: number): Task<void> {
    const { stream, name } = this.#input;
    let left = bytes;
    if (stream.path !== undefined) left = (yield* stream.seek(bytes, "current")) - (yield* stream.stat()).size;
    while (left > 0) {
      const chunk = yield* this.#input.read(Math.min(left, chunkSize));
      if (!chunk) break;
      left -= chunk.length;
    }
    if (left > 0 && this.#plan.status !== "none")
      yield* warn(this.#process, `${quoteNameIfNeeded(name)}: cannot skip to specified offset`);
  }

  *#seek(bytes: number): Task<void> {
    const error = yield* attempt(this.#output.seek(bytes, "current"));
    if (!(error instanceof SystemError) || (yield* this.#output.stat()).type === "device") return;
    throw new Failure(`${quoteNameIfNeeded(this.#plan.output ?? "standard output")}: cannot seek: ${error.message}`);
  }
}

/** To the nearest, unlike the sizes of `du`. */
function rounded(bytes: number, base: 1000 | 1024): string {
  let power = 1;
  while (Math.round(bytes / base ** power) >= base) power++;
  const value = bytes / base ** power;
  const unit = base === 1000 ? "kMGTPE"[power - 1] : `${"KMGTPE"[power - 1]}i`;
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}B`;
}
