import { attempt, chunkSize, type Stream, SystemError, type Task, turn } from "@x/kernel";
import {
  choice,
  defineUtility,
  flag,
  integer,
  type OptionValues,
  quoteNameIfNeeded,
  size,
  UsageFailure,
  unsupported,
  warn,
} from "@x/utility";
import { Reporter } from "./reporter.ts";
import { blockSize } from "./sizes.ts";

const options = {
  force: flag("-f, --force", "make a file writable if it is not"),
  passes: integer("-n, --iterations=N", "overwrite N times, not 3", {
    default: 3,
    invalid: "invalid number of passes",
  }),
  size: size("-s, --size=N", "overwrite this many bytes", { invalid: "invalid file size" }),
  remove: choice("-u, --remove[=HOW]", "remove each file afterwards", ["unlink", "wipe", "wipesync"], {
    implied: "wipesync",
  }),
  verbose: flag("-v, --verbose", "report each pass"),
  exact: flag("-x, --exact", "do not round a size up to whole blocks"),
  zero: flag("-z, --zero", "end with a pass of zeros"),
  source: unsupported("--random-source=FILE"),
};

type Options = OptionValues<typeof options>;

export const shred = defineUtility({
  name: "shred",
  summary: "overwrite files with random bytes",
  usage: "[OPTION]... FILE...",
  notes: "Earlier content stays wherever it is kept for review, undo or a snapshot.",
  options,
  *run(process, values, operands) {
    if (operands.length === 0) throw new UsageFailure("missing file operand");
    const reporter = new Reporter(process);
    for (const path of operands) yield* shredFile(reporter, path, values);
    return reporter.status;
  },
});

function* shredFile(reporter: Reporter, path: string, options: Options): Task<unknown> {
  const { process } = reporter;
  const { files } = process;
  const name = quoteNameIfNeeded(path);
  const tell = (message: string): Task<void> | [] => (options.verbose ? warn(process, `${name}: ${message}`) : []);
  const stream = yield* attempt(openExisting(reporter, path, options.force));
  if (stream instanceof SystemError) return yield* reporter.fail(`${name}: failed to open for writing`, stream);
  const stat = yield* stream.stat();
  if (stat.type !== "file") return yield* reporter.fail(`${name}: invalid file type`);
  const length = options.size ?? (options.exact ? stat.size : Math.ceil(stat.size / blockSize) * blockSize);
  const count = length === 0 ? 0 : options.passes + Number(options.zero);
  for (let pass = 1; pass <= count; pass++) {
    const isRandom = pass <= options.passes;
    yield* tell(`pass ${pass}/${count} (${isRandom ? "random" : "000000"})...`);
    if (!(yield* reporter.try(overwrite(reporter, stream, length, isRandom), `${name}: error writing`))) return;
  }
  if (options.remove) yield* stream.truncate(0);
  if (path === "-") return;
  yield* stream.close();
  if (!options.remove) return;
  yield* tell("removing");
  if (yield* reporter.try(files.unlink(path), `${name}: failed to remove`)) yield* tell("removed");
}

function* openExisting({ process: { files, descriptors } }: Reporter, path: string, force: boolean): Task<Stream> {
  if (path === "-") return descriptors.require(1);
  if ((yield* files.stat(path)).type === "fifo") throw new SystemError("ENXIO");
  if (force && !(yield* files.access(path, "write"))) yield* files.setAttributes(path, { mode: 0o200 });
  return yield* files.open(path, "overwrite");
}

function* overwrite({ process }: Reporter, stream: Stream, length: number, isRandom: boolean): Task<void> {
  yield* stream.seek(0);
  for (let offset = 0; offset < length; offset += chunkSize) {
    const bytes = new Uint8Array(Math.min(chunkSize, length - offset));
    yield* stream.write(isRandom ? crypto.getRandomValues(bytes) : bytes);
    if (process.budget.tick(bytes.length >> 4)) yield turn;
  }
}
