import { flag, integer, lastOf, type OptionValues, text, unsupported } from "@x/utility";
import type { Format } from "./formats.ts";

const shared = {
  mode: lastOf({
    compress: flag("-z, --compress", "compress"),
    decompress: flag("-d, --decompress, --uncompress", "decompress"),
    test: flag("-t, --test", "check that files can be decompressed"),
  }),
  toStdout: flag("-c, --stdout, --to-stdout", "write to standard output, and keep the files"),
  force: flag("-f, --force", "overwrite files; with -dc, copy what is not compressed"),
  keeps: flag("-k, --keep", "keep the input files", { group: "keep" }),
  quiet: flag("-q, --quiet", "print no warnings", { group: "noise" }),
  verbose: flag("-v, --verbose", "tell of each file", { group: "noise" }),
  level: integer("-NUM", "compress faster (1) or better (9)", { group: "level" }),
  fast: flag("--fast", "the fastest level", { group: "level" }),
  best: flag("--best", "the best level", { group: "level" }),
};

const suffix = text("-S, --suffix=SUF", "use the suffix SUF");
const recursive = flag("-r, --recursive", "go through directories");
const threads = integer("-T, --threads=NUM", "has no effect");
const noList = unsupported("-l, --list", "decompress into wc -c for the size");

const gzip = {
  suffix,
  recursive,
  lists: flag("-l, --list", "list sizes and ratios"),
  naming: lastOf({
    omit: flag("-n, --no-name", "do not save or restore the name and time"),
    keep: flag("-N, --name", "save or restore the name and time"),
  }),
  hints: flag("--rsyncable, --synchronous", "has no effect"),
};

const zstd = {
  recursive,
  threads,
  noList,
  output: text("-o FILE", "write to FILE"),
  removes: flag("--rm", "remove the input files", { group: "keep" }),
  hints: flag("--ultra, --long, --no-progress, --single-thread, --check", "has no effect"),
  dictionary: unsupported("-D DICT"),
};

const own = {
  gzip,
  bzip2: { hints: flag("-s, --small", "has no effect") },
  xz: {
    suffix,
    threads,
    noList,
    hints: flag("-e, --extreme", "has no effect"),
    format: unsupported("-F, --format=FMT"),
  },
  zstd,
};

export function optionsFor({ name }: Format): typeof shared {
  return { ...shared, ...own[name] };
}

export type CompressOptions = OptionValues<typeof shared> & Partial<OptionValues<typeof gzip & typeof zstd>>;
