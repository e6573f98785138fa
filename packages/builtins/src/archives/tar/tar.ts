import { BufferedWriter, type OpenMode, type Stream, type Task } from "@x/kernel";
import { defineUtility, Failure, type GivenOption, orFail, quote, UsageFailure, warn } from "@x/utility";
import { finishPiped, type Piped } from "../../system/piping.ts";
import { ByteSource } from "../codecs/byte-source.ts";
import { Corrupt } from "../codecs/codec.ts";
import { compressing, decompressing, piping } from "../compress/filter.ts";
import { formats } from "../compress/formats.ts";
import { blockSize, parseHeader } from "./header.ts";
import { Job, shown } from "./job.ts";
import { gatherNames, type Names } from "./names.ts";
import { expandOldStyle, type TarOptions, tarOptions } from "./options.ts";
import { Packer } from "./packer.ts";
import { ArchiveReader } from "./reader.ts";
import { Unpacker } from "./unpacker.ts";

const operationList = "'-Acdtrux', '--delete' or '--test-label' option";

/** What `-a` takes each suffix for. Not all of these are among the `formats`. */
const suffixes = {
  gzip: /\.(gz|tgz|taz)$/,
  bzip2: /\.(bz2|tbz|tbz2|tz2)$/,
  xz: /\.(xz|txz)$/,
  zstd: /\.(zst|tzst)$/,
  compress: /\.(Z|taZ)$/,
  lzip: /\.lz$/,
  lzma: /\.(lzma|tlz)$/,
  lzop: /\.lzo$/,
};

export const tar = defineUtility({
  name: "tar",
  summary: "make, list and extract tar archives",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with GNU tar) 1.34",
  failureStatus: 2,
  options: tarOptions,
  rewrite: expandOldStyle,
  *run(process, options, operands, given) {
    const operations = (["create", "list", "extract", "append", "update", "delete", "compare"] as const).filter(
      (each) => options[each],
    );
    if (operations.length === 0) throw new UsageFailure(`You must specify one of the ${operationList}s`);
    if (operations.length > 1) throw new UsageFailure(`You may not specify more than one ${operationList}`);
    if (options.create && operands.length + options.nameFiles.length === 0)
      throw new UsageFailure("Cowardly refusing to create an empty archive");
    if (options.extract && options.absoluteNames)
      throw new UsageFailure("-P is not supported with -x: name the target with -C");
    const job = new Job(process, options);
    try {
      const names = yield* gatherNames(process, options, operands, given);
      if (options.create) yield* create(job, names);
      else if (options.append || options.update) yield* append(job, names);
      else yield* (options.delete ? remove : read)(job, new Unpacker(job, names));
    } catch (error) {
      if (error instanceof UsageFailure || !(error instanceof Failure || error instanceof Corrupt)) throw error;
      yield* warn(process, error instanceof Corrupt ? "Unexpected EOF in archive" : error.message);
      throw new Failure("Error is not recoverable: exiting now");
    }
    if (job.status === 2) yield* warn(process, "Exiting with failure status due to previous errors");
    return job.status;
  },
});

function* openArchive({ process, options: { archive } }: Job, how: OpenMode): Task<Stream> {
  if (archive === "-") return process.descriptors.require(how === "read" ? 0 : 1);
  return yield* orFail(`${shown(archive)}: Cannot open`, process.files.open(archive, how));
}

function* finish({ process }: Job, filter: Piped | undefined): Task<void> {
  const status = filter ? yield* finishPiped(process, filter) : 0;
  if (status !== 0) throw new Failure(`Child returned status ${status}`);
}

function readerOf(job: Job, source: ByteSource): ArchiveReader {
  return new ArchiveReader(job.process.budget, source, job.options.ignoresZeros, (message) => job.fail(message));
}

function chooseFormat({ compression, archive }: TarOptions): (typeof formats)[number] | undefined {
  const wanted =
    compression === "auto" ? Object.entries(suffixes).find(([, suffix]) => suffix.test(archive))?.[0] : compression;
  const format = formats.find(({ name }) => name === wanted);
  if (format || !wanted) return format;
  throw new Failure(`${shown(archive)}: ${wanted} compression is not supported; use .gz, .bz2, .xz or .zst`);
}

function* reportTrailing(job: Job, trailing: readonly GivenOption[]): Task<void> {
  if (trailing.length === 0) return;
  yield* job.fail(
    "The following options were used after any non-optional arguments in archive create or update mode.  " +
      "These options are positional and affect only arguments that follow them.  Please, rearrange them properly.",
  );
  for (const { key, name, argument } of trailing) {
    const option = key === "directories" ? "-C" : key === "exclusionFiles" ? "--exclude-from" : name;
    yield* job.fail(`${option}${argument === undefined ? "" : ` ${quote(argument)}`} has no effect`);
  }
}

function* create(job: Job, { names, trailing }: Names): Task<void> {
  const { process, options } = job;
  const { program } = options;
  const format = program ? undefined : chooseFormat(options);
  const output = yield* openArchive(job, "write");
  const filter = program
    ? yield* piping(process, program.trim().split(/\s+/), "to", output)
    : format && (yield* compressing(process, format, output));
  const writer = new BufferedWriter(filter?.stream ?? output);
  const packer = new Packer(job, writer, yield* output.stat());
  yield* packer.pack(names, 0);
  yield* writer.flush();
  yield* finish(job, filter);
  yield* reportTrailing(job, trailing);
  // An exclusion that had no effect must not cost the files that it was meant to spare.
  if (trailing.length === 0) yield* packer.removeStored();
}

/** The format that a stream is compressed in, if it is. Nothing is consumed. */
function* sniff({ process, options }: Job, input: Stream): Task<(typeof formats)[number] | undefined> {
  const source = new ByteSource(process, input);
  const start = yield* orFail(`${shown(options.archive)}: Cannot read`, source.peek(blockSize));
  if (source.available > 0) input.unread(source.bytes);
  return parseHeader(start) ? undefined : formats.find(({ codec }) => codec.recognizes(start));
}

function* read(job: Job, unpacker: Unpacker): Task<void> {
  const { process, options } = job;
  const input = yield* openArchive(job, "read");
  const format = (yield* sniff(job, input)) ?? formats.find(({ name }) => name === options.compression);
  const filter = options.program
    ? yield* piping(process, [...options.program.trim().split(/\s+/), "-d"], "from", input)
    : format && (yield* decompressing(process, format, input));
  const source = new ByteSource(process, filter?.stream ?? input);
  // Input that ends within its first block is no archive, though what a decompressor makes of nothing is an empty one.
  if (!filter && (yield* source.peek(blockSize)).length < blockSize)
    yield* job.fail("This does not look like a tar archive");
  else yield* unpacker.run(readerOf(job, source));
  if (filter) yield* source.copy(Infinity);
  yield* finish(job, filter);
  yield* unpacker.reportMissing();
}

function* openForChange(job: Job, how: OpenMode): Task<Stream> {
  const { archive, compression, program } = job.options;
  if (archive === "-") throw new UsageFailure("Options '-Aru' and '--delete' are incompatible with '-f -'");
  const stream = compression || program ? undefined : yield* openArchive(job, how);
  if (!stream || (yield* sniff(job, stream))) throw new Failure("Cannot update compressed archives");
  return stream;
}

function* append(job: Job, { names, scope }: Names): Task<void> {
  const archive = yield* openForChange(job, "update");
  const writer = new BufferedWriter(archive);
  const packer = new Packer(job, writer, yield* archive.stat());
  const reader = readerOf(job, new ByteSource(job.process, archive));
  for (let member = yield* reader.next(); member; member = yield* reader.next()) {
    if (job.options.update) packer.known.set(member.name, member.mtime);
  }
  if (job.status !== 0) return;
  yield* archive.seek(reader.start);
  // GNU tar reads the whole command line before it appends anything.
  const scoped = names.map(({ name, directory }) => ({ ...scope, name, directory }));
  yield* packer.pack(scoped, reader.start);
  yield* writer.flush();
  yield* packer.removeStored();
}

function* remove(job: Job, unpacker: Unpacker): Task<void> {
  const { process, options } = job;
  const archive = yield* openForChange(job, "read");
  const reader = readerOf(job, new ByteSource(process, archive));
  const original = new ByteSource(process, yield* openArchive(job, "read"));
  yield* process.files.replace(
    yield* process.files.realPath(options.archive),
    (yield* archive.stat()).mode,
    function* (writer) {
      for (let member = yield* reader.next(); member; member = yield* reader.next()) {
        const stays = unpacker.select(member) === undefined || !unpacker.hasNames;
        yield* original.copy(reader.end - reader.start, stays ? writer : undefined);
      }
      yield* original.copy(Infinity, writer);
    },
  );
  yield* unpacker.reportMissing();
}
