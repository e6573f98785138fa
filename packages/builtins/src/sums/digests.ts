import type { Process, Task } from "@x/kernel";
import {
  choice,
  defineUtility,
  eachInput,
  Failure,
  flag,
  integer,
  lastOf,
  type OptionValues,
  quote,
  UsageFailure,
  type Utility,
  unsupported,
} from "@x/utility";
import { type Algorithm, algorithms, digestOf } from "./algorithms.ts";
import { checkList, checkOptions } from "./check.ts";
import { printChecksums } from "./checksums.ts";
import { formatEntry, type LineStyle } from "./lines.ts";

const zero = flag("-z, --zero", "end lines with NUL, and do not escape names");
const length = integer("-l, --length=BITS", "shorten a BLAKE2b digest to BITS", { invalid: "invalid length" });

const sumOptions = {
  mode: lastOf({
    binary: flag("-b, --binary", "mark names with *"),
    text: flag("-t, --text", "mark names with a space, as is the default"),
  }),
  tagged: flag("--tag", "print lines in BSD's style"),
  zero,
  ...checkOptions,
};

export const md5sum = defineSum("md5sum", algorithms.md5);
export const sha1sum = defineSum("sha1sum", algorithms.sha1);
export const sha224sum = defineSum("sha224sum", algorithms.sha224);
export const sha256sum = defineSum("sha256sum", algorithms.sha256);
export const sha384sum = defineSum("sha384sum", algorithms.sha384);
export const sha512sum = defineSum("sha512sum", algorithms.sha512);
export const b2sum = defineSum("b2sum", algorithms.blake2b);

function defineSum(name: string, algorithm: Algorithm): Utility {
  return defineUtility({
    name,
    summary: `print or check ${algorithm.tag} digests`,
    usage: "[OPTION]... [FILE]...",
    options: algorithm.variable ? { ...sumOptions, length } : sumOptions,
    run(process, options: OptionValues<typeof sumOptions> & { length?: number }, operands, given) {
      const { check, mode, tagged } = options;
      const bits = bitsOf(process, algorithm, options.length);
      const lastStyle = given.findLast(({ key }) => key === "tagged" || key === "mode")?.key;
      if (tagged && mode === "text" && lastStyle === "mode")
        throw new UsageFailure("--tag does not support --text mode");
      rejectMisplaced(options);
      if (check && tagged) throw new UsageFailure("the --tag option is meaningless when verifying checksums");
      if (check && mode)
        throw new UsageFailure("the --binary and --text options are meaningless when verifying checksums");
      if (check) return eachInput(process, operands, (list) => checkList(process, list, [algorithm], options));
      return printDigests(process, operands, algorithm, bits, { ...options, binary: mode === "binary" });
    },
  });
}

export const cksum = defineUtility({
  name: "cksum",
  summary: "print or check checksums and digests",
  usage: "[OPTION]... [FILE]...",
  options: {
    kind: choice(
      "-a, --algorithm=TYPE",
      "use crc (the default), bsd, sysv, md5, sha1, sha224, sha256, sha384, sha512 or blake2b",
      ["bsd", "sysv", "crc", "md5", "sha1", "sha224", "sha256", "sha384", "sha512", "blake2b"],
    ),
    length,
    style: lastOf({
      tagged: flag("--tag", "print digests in BSD's style, as is the default"),
      untagged: flag("--untagged", "print digests as md5sum does"),
    }),
    zero,
    ...checkOptions,
    debug: unsupported("--debug"),
  },
  run(process, options, operands) {
    const { kind = "crc", check } = options;
    const bits = bitsOf(process, algorithms.blake2b, options.length);
    if (options.length && kind !== "blake2b") throw new Failure("--length is only supported with --algorithm=blake2b");
    rejectMisplaced(options);
    if (kind === "crc" || kind === "bsd" || kind === "sysv") {
      if (!check) return printChecksums(process, operands, kind, options.zero ? "\0" : "\n");
      if (options.kind) throw new Failure("--check is not supported with --algorithm={bsd,sysv,crc}");
      return eachInput(process, operands, (list) => checkList(process, list, Object.values(algorithms), options));
    }
    const algorithm = algorithms[kind];
    if (check) return eachInput(process, operands, (list) => checkList(process, list, [algorithm], options));
    const style = { tagged: options.style !== "untagged", binary: false, zero: options.zero };
    return printDigests(process, operands, algorithm, algorithm === algorithms.blake2b ? bits : algorithm.bits, style);
  },
});

function bitsOf(process: Process, { bits, tag }: Algorithm, wanted = 0): number {
  if (wanted % 8 === 0 && wanted <= bits) return wanted || bits;
  const reason =
    wanted % 8 ? "length is not a multiple of 8" : `maximum digest length for ${quote(tag)} is ${bits} bits`;
  throw new Failure(`invalid length: ${quote(`${wanted}`)}\n${process.name}: ${reason}`);
}

function rejectMisplaced(options: OptionValues<typeof checkOptions> & { zero: boolean }): void {
  if (options.check && options.zero)
    throw new UsageFailure("the --zero option is not supported when verifying checksums");
  const name = options.ignoreMissing ? "ignore-missing" : (options.report ?? (options.strict && "strict"));
  if (name && !options.check)
    throw new UsageFailure(`the --${name} option is meaningful only when verifying checksums`);
}

function printDigests(
  process: Process,
  names: string[],
  algorithm: Algorithm,
  bits: number,
  style: LineStyle,
): Task<number> {
  return eachInput(process, names, function* (input) {
    const digest = yield* digestOf(process, input, algorithm, bits);
    yield* process.stdout.write(formatEntry({ algorithm, digest, name: input.name }, style));
  });
}
