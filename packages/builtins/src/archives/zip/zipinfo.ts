import { decode, type Process, type Task } from "@x/kernel";
import {
  counted,
  defineUtility,
  flag,
  formatMode,
  formatTime,
  lastOf,
  type OptionValues,
  requireOperands,
  type TimeZone,
  timeZone,
  unsupported,
} from "@x/utility";
import { Corrupt } from "../codecs/codec.ts";
import { type Entry, fileTypes, hasDescriptor, methods, readDirectory } from "./directory.ts";
import { type Archive, eachArchive, extraBytesWarning, Selection, status } from "./reading.ts";

const zipinfoOptions = {
  format: lastOf({
    onlyNames: flag("-1", "print only the names"),
    names: flag("-2", "print the names, with what -h, -t and -z add"),
    short: flag("-s", "print a line for each entry, as ls -l does (the default)"),
    medium: flag("-m", "like -s, with the share that compression saves"),
    long: flag("-l", "like -s, with the compressed size"),
  }),
  header: flag("-h", "print the archive's name and size"),
  totals: flag("-t", "print the totals"),
  comment: flag("-z", "print the archive's comment"),
  sortableTimes: flag("-T", "print times as yyyymmdd.hhmmss"),
  ignoresCase: flag("-C", "match names without regard to case"),
  excludes: flag("-x", "leave out the names that follow"),
  verbose: unsupported("-v", "-l and unzip -v show sizes, methods and checksums"),
};

type Options = OptionValues<typeof zipinfoOptions>;

const systems: Readonly<Record<number, string>> = {
  0: "fat",
  3: "unx",
  7: "mac",
  10: "t20",
  11: "ntf",
  14: "vft",
  19: "osx",
};
const methodNames: Readonly<Record<number, string>> = { 0: "stor", 9: "d64N", 12: "bzp2", 14: "lzma" };

export const zipinfo = defineUtility({
  name: "zipinfo",
  summary: "describe the entries of a zip archive",
  usage: "[OPTION]... ARCHIVE [NAME]... [-x NAME...]",
  version: "(nacre, compatible with Info-ZIP) 3.00",
  usageStatus: 10,
  options: zipinfoOptions,
  *run(process, options, operands, given) {
    requireOperands(operands, 1);
    const selection = new Selection(process, operands, given, options.ignoresCase);
    const layout = { gaps: process.stdout, summary: options.format === "onlyNames" ? process.stderr : process.stdout };
    return yield* eachArchive(process, "zipinfo", operands[0]!, layout, function* (found) {
      try {
        return yield* describeArchive(process, options, found, selection, operands.length > 1);
      } catch (error) {
        if (!(error instanceof Corrupt)) throw error;
        yield* process.stderr.write(`zipinfo:  cannot find zipfile directory in ${found.name}\n`);
        return status.noArchive;
      }
    });
  },
});

function* describeArchive(
  process: Process,
  options: Options,
  { name, archive }: Archive,
  selection: Selection,
  hasPatterns: boolean,
): Task<number> {
  const { stdout, stderr, env } = process;
  const { entries: all, comment, shift } = yield* readDirectory(process, archive);
  // `-h` or `-t` alone prints only its own line, and patterns leave out both unless they are asked for.
  const onlyAsked = options.format === undefined && !hasPatterns && (options.header || options.totals);
  const format = options.format ?? "short";
  const byDefault = !onlyAsked && !hasPatterns && format !== "names";
  const shows = (asked: boolean): boolean => format !== "onlyNames" && (asked || byDefault);
  if (shows(options.header)) yield* stdout.write(`Archive:  ${name}\n`);
  if (options.comment && format !== "onlyNames" && comment.length > 0)
    yield* stdout.write(decode(comment).replace(/\n?$/, "\n"));
  if (shows(options.header))
    yield* stdout.write(`Zip file size: ${(yield* archive.stat()).size} bytes, number of entries: ${all.length}\n`);
  if (shift > 0) yield* stderr.write(`${extraBytesWarning(name, shift)}\n`);
  if (all.length === 0) {
    yield* stdout.write("Empty zipfile.\n");
    return status.warning;
  }
  const entries = selection.choose(all);
  const zone = timeZone(env.get("TZ"));
  for (const entry of onlyAsked ? [] : entries) {
    const isNamed = format === "names" || format === "onlyNames";
    yield* stdout.write(`${isNamed ? "" : `${describeEntry(entry, options, zone)} `}${entry.name}\n`);
  }
  if (shows(options.totals)) yield* stdout.write(totalsOf(entries));
  for (const caution of selection.cautions(all)) yield* stderr.write(`${caution}\n`);
  return entries.length === 0 ? status.noMatch : shift > 0 ? status.warning : 0;
}

function describeEntry(entry: Entry, { format, sortableTimes }: Options, zone: TimeZone): string {
  const { size, packedSize, flags, method, mtime } = entry;
  const { system, version, isText, hasExtra } = entry.details!;
  const maker = `${(version / 10).toFixed(1).padStart(4)} ${systems[system] ?? "???"}`;
  const content = (flags & 1 ? "BT" : "bt")[Number(isText)]! + (flags & hasDescriptor ? "lX" : "-x")[Number(hasExtra)];
  const saved = `${Math.trunc((permilleSaved(size, packedSize) + 5) / 10)}%`.padStart(4);
  const packing = format === "medium" ? saved : format === "long" ? `${packedSize}`.padStart(9) : "";
  const how =
    method === methods.deflated
      ? `def${"NXFS"[(flags >> 1) & 3]}`
      : (methodNames[method] ?? `u${`${method}`.padStart(3, "0")}`);
  const time = formatTime(sortableTimes ? "%Y%m%d.%H%M%S" : "%y-%b-%d %R", mtime, zone);
  return `${attributesOf(entry).padEnd(10)} ${maker} ${`${size}`.padStart(8)} ${content}${packing} ${how} ${time}`;
}

function attributesOf({ name, mode, details }: Entry): string {
  const kind = mode & 0o170000;
  const type = kind === fileTypes.directory ? "directory" : kind === fileTypes.symlink ? "symlink" : "file";
  if (mode !== 0) return formatMode({ type, mode: mode & 0o7777 }).replace(/^-/, kind === 0 ? "?" : "-");
  const has = (bit: number, letter: string, otherwise = "-"): string =>
    details!.dosAttributes & bit ? letter : otherwise;
  const runs = /\.(com|exe|btm|cmd|bat)$/i.test(name) ? "x" : "-";
  return `${has(16, "d")}r${has(1, "-", "w")}${has(16, "x", runs)}${has(32, "a")}${has(2, "h")}${has(4, "s")}`;
}

function permilleSaved(size: number, packedSize: number): number {
  return size === 0 ? 0 : Math.sign(size - packedSize) * Math.round((1000 * Math.abs(size - packedSize)) / size);
}

function totalsOf(entries: readonly Entry[]): string {
  const sum = (key: "size" | "packedSize"): number => entries.reduce((total, entry) => total + entry[key], 0);
  const [size, packedSize] = [sum("size"), sum("packedSize")];
  const saved = (permilleSaved(size, packedSize) / 10).toFixed(1);
  return `${counted(entries.length, "file")}, ${size} bytes uncompressed, ${packedSize} bytes compressed:  ${saved}%\n`;
}
