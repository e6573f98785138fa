import { bzip2Codec } from "../codecs/bzip2/bzip2.ts";
import type { Codec, Corrupt } from "../codecs/codec.ts";
import { gzipCodec } from "../codecs/gzip.ts";
import { xzCodec } from "../codecs/xz/xz.ts";
import { zstdCodec } from "../codecs/zstd/zstd.ts";

/** A message, in which `%` stands for the file's name and `$` for the program's, and the status that goes with it. */
export type Complaint = readonly [message: string, status: number];

type Problem = Corrupt["problem"] | "garbage" | "missing" | "directory" | "exists" | "hasSuffix" | "unknownSuffix";

/** A codec, and the habits of the tool that goes by its name. */
export interface Format {
  readonly name: "gzip" | "bzip2" | "xz" | "zstd";
  readonly version: string;
  readonly codec: Codec;
  /** Each suffix, with what takes its place. The first is the one that is added. */
  readonly suffixes: readonly (readonly [string, string])[];
  readonly levels: readonly [least: number, usual: number, most: number];
  readonly stdinName: string;
  /** `missing` is followed by the cause. */
  readonly complaints: Readonly<Record<Problem, Complaint>>;
}

export const gzipFormat: Format = {
  name: "gzip",
  version: "1.12",
  codec: gzipCodec,
  suffixes: [
    [".gz", ""],
    [".z", ""],
    ["-gz", ""],
    [".tgz", ".tar"],
    [".taz", ".tar"],
  ],
  levels: [1, 6, 9],
  stdinName: "stdin",
  complaints: {
    format: ["\n$: %: not in gzip format", 1],
    truncated: ["\n$: %: unexpected end of file", 1],
    data: ["\n$: %: invalid compressed data--format violated", 1],
    checksum: ["\n$: %: invalid compressed data--crc error", 1],
    unsupported: ["$: %: unknown method or flags -- not supported", 1],
    garbage: ["\n$: %: decompression OK, trailing garbage ignored", 2],
    missing: ["$: %: ", 1],
    directory: ["$: % is a directory -- ignored", 2],
    exists: ["$: % already exists;\tnot overwritten", 2],
    hasSuffix: ["$: % already has @ suffix -- unchanged", 0],
    unknownSuffix: ["$: %: unknown suffix -- ignored", 2],
  },
};

const bzip2Format: Format = {
  name: "bzip2",
  version: "1.0.8",
  codec: bzip2Codec,
  suffixes: [
    [".bz2", ""],
    [".bz", ""],
    [".tbz2", ".tar"],
    [".tbz", ".tar"],
  ],
  levels: [1, 9, 9],
  stdinName: "(stdin)",
  complaints: {
    format: ["$: % is not a bzip2 file.", 2],
    truncated: ["$: %: file ends unexpectedly", 2],
    data: ["$: %: data integrity (CRC) error in data", 2],
    checksum: ["$: %: data integrity (CRC) error in data", 2],
    unsupported: ["$: %: randomised blocks are not supported", 2],
    garbage: ["\n$: %: trailing garbage after EOF ignored", 0],
    missing: ["$: Can't open input file %: ", 1],
    directory: ["$: Input file % is a directory.", 1],
    exists: ["$: Output file % already exists.", 1],
    hasSuffix: ["$: Input file % already has @ suffix.", 1],
    unknownSuffix: ["$: Can't guess original name for % -- using %.out", 0],
  },
};

const xzFormat: Format = {
  name: "xz",
  version: "5.4.1",
  codec: xzCodec,
  suffixes: [
    [".xz", ""],
    [".txz", ".tar"],
  ],
  levels: [0, 6, 9],
  stdinName: "(stdin)",
  complaints: {
    format: ["$: %: File format not recognized", 1],
    truncated: ["$: %: Unexpected end of input", 1],
    data: ["$: %: Compressed data is corrupt", 1],
    checksum: ["$: %: Compressed data is corrupt", 1],
    unsupported: ["$: %: Unsupported options: only the LZMA2 filter can be read", 1],
    garbage: ["$: %: Compressed data is corrupt", 1],
    missing: ["$: %: ", 1],
    directory: ["$: %: Is a directory, skipping", 2],
    exists: ["$: %: File exists", 1],
    hasSuffix: ["$: %: File already has `@' suffix, skipping", 2],
    unknownSuffix: ["$: %: Filename has an unknown suffix, skipping", 2],
  },
};

const zstdFormat: Format = {
  name: "zstd",
  version: "1.5.4",
  codec: zstdCodec,
  suffixes: [
    [".zst", ""],
    [".zstd", ""],
    [".tzst", ".tar"],
  ],
  levels: [1, 3, 19],
  stdinName: "/*stdin*\\",
  complaints: {
    format: ["$: %: unsupported format ", 1],
    truncated: ["% : Read error (39) : premature end ", 1],
    data: ["% : Decoding error (36) : Data corruption detected ", 1],
    checksum: ["% : Decoding error (36) : Restored data doesn't match checksum ", 1],
    unsupported: ["$: %: dictionaries and windows over 128 MiB are not supported", 1],
    garbage: ["$: %: unsupported format ", 1],
    missing: ["$: can't stat % : ", 1],
    directory: ["$: % is a directory -- ignored ", 1],
    exists: ["$: % already exists; not overwritten", 1],
    hasSuffix: ["", 0],
    unknownSuffix: ["$: %: unknown suffix (.zst/.tzst expected). Specify the output file name with -o. Ignoring.", 1],
  },
};

export const formats: readonly Format[] = [gzipFormat, bzip2Format, xzFormat, zstdFormat];

export function phrase([message]: Complaint, program: string, name: string, suffix = ""): string {
  return message.replace(/[$%@]/g, (mark) => (mark === "$" ? program : mark === "%" ? name : suffix));
}
