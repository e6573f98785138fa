import { concatBytes, decode, encode, type Process, type Stream, type Task, type Writer } from "@x/kernel";
import { localTime, timeOnClock, timeZone } from "@x/utility";
import { ByteSource, pack, readNumber } from "../codecs/byte-source.ts";
import { Corrupt } from "../codecs/codec.ts";

export const methods = { stored: 0, deflated: 8 } as const;
export const fileTypes = { file: 0o100000, directory: 0o40000, symlink: 0o120000 } as const;

export interface Entry {
  readonly name: string;
  readonly method: number;
  readonly flags: number;
  readonly mtime: number;
  readonly crc: number;
  readonly packedSize: number;
  readonly size: number;
  /** With the type; 0 if the archive was not made on Unix. */
  readonly mode: number;
  /** Of its local header. */
  readonly offset: number;
  /** What only `zipinfo` shows, of an entry that was read. */
  readonly details?: {
    /** The system and, times ten, the version of the program that made it. */
    readonly system: number;
    readonly version: number;
    readonly isText: boolean;
    readonly hasExtra: boolean;
    readonly dosAttributes: number;
  };
}

const signatures = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50, end64: 0x06064b50 };
const extras = { zip64: 1, timestamp: 0x5455 };
const overflow = 0xffffffff;
const endSize = 22;
const unix = 3;
export const hasDescriptor = 8;
const isUtf8 = 0x800;

function* sourceAt(process: Process, archive: Stream, offset: number): Task<ByteSource> {
  if (offset < 0) throw new Corrupt("data");
  yield* archive.seek(offset);
  return new ByteSource(process, archive);
}

function findExtra(bytes: Uint8Array, id: number): Uint8Array | undefined {
  for (let at = 0; at + 4 <= bytes.length; at += 4 + readNumber(bytes, at + 2, 2)) {
    if (readNumber(bytes, at, 2) === id) return bytes.subarray(at + 4, at + 4 + readNumber(bytes, at + 2, 2));
  }
  return undefined;
}

function fromDosTime(process: Process, stamp: number): number {
  const wall = Date.UTC(
    1980 + (stamp >>> 25),
    ((stamp >> 21) & 15) - 1,
    (stamp >> 16) & 31,
    (stamp >> 11) & 31,
    (stamp >> 5) & 63,
    2 * (stamp & 31),
  );
  return timeOnClock(timeZone(process.env.get("TZ")), wall);
}

function toDosTime(process: Process, time: number): number {
  const { year, month, day, hour, minute, second } = localTime(time, timeZone(process.env.get("TZ")));
  if (year < 1980) return 0x210000;
  return (((year - 1980) << 25) | (month << 21) | (day << 16) | (hour << 11) | (minute << 5) | (second >> 1)) >>> 0;
}

/** `shift` is the size of whatever was put before the archive. */
function* readEntry(process: Process, source: ByteSource, shift: number): Task<Entry> {
  const header = yield* source.take(46);
  const field = (offset: number, size: number): number => readNumber(header, offset, size);
  if (field(0, 4) !== signatures.central) throw new Corrupt("data");
  const name = decode(yield* source.take(field(28, 2)));
  const extra = yield* source.take(field(30, 2));
  yield* source.copy(field(32, 2));
  process.hold(200 + name.length);
  const wide = findExtra(extra, extras.zip64);
  let widened = 0;
  const widen = (value: number): number => (value === overflow && wide ? readNumber(wide, 8 * widened++, 8) : value);
  const timestamp = findExtra(extra, extras.timestamp);
  const isUnix = header[5] === unix;
  return {
    name: isUnix || name.includes("/") ? name : name.replaceAll("\\", "/"),
    flags: field(8, 2),
    method: field(10, 2),
    mtime: timestamp && timestamp[0]! & 1 ? 1000 * readNumber(timestamp, 1, 4) : fromDosTime(process, field(12, 4)),
    crc: field(16, 4),
    size: widen(field(24, 4)),
    packedSize: widen(field(20, 4)),
    offset: shift + widen(field(42, 4)),
    mode: isUnix ? field(40, 2) : 0,
    details: {
      system: field(5, 1),
      version: field(4, 1),
      isText: (field(36, 2) & 1) === 1,
      hasExtra: extra.length > 0,
      dosAttributes: field(38, 1),
    },
  };
}

export interface Directory {
  readonly entries: readonly Entry[];
  readonly comment: Uint8Array;
}

/** Reads the list of entries at the end of an archive, and how many bytes were put before it. Throws `Corrupt`. */
export function* readDirectory(process: Process, archive: Stream): Task<Directory & { readonly shift: number }> {
  const { size } = yield* archive.stat();
  const tailStart = Math.max(0, size - 2 ** 17);
  const tail = yield* (yield* sourceAt(process, archive, tailStart)).take(size - tailStart);
  const end = tail.findLastIndex(
    (byte, at) => byte === 0x50 && at + endSize <= tail.length && readNumber(tail, at, 4) === signatures.end,
  );
  if (end < 0) throw new Corrupt("format");
  const end64 = end - 76;
  const isWide = end64 >= 0 && readNumber(tail, end64, 4) === signatures.end64;
  const length = isWide ? readNumber(tail, end64 + 40, 8) : readNumber(tail, end + 12, 4);
  const stated = isWide ? readNumber(tail, end64 + 48, 8) : readNumber(tail, end + 16, 4);
  const start = tailStart + (isWide ? end64 : end) - length;
  const source = yield* sourceAt(process, archive, start);
  const entries: Entry[] = [];
  while (source.consumed < length) entries.push(yield* readEntry(process, source, start - stated));
  const comment = tail.subarray(end + endSize, end + endSize + readNumber(tail, end + 20, 2));
  return { entries, comment, shift: start - stated };
}

/** A source at the start of an entry's data. */
export function* openEntry(process: Process, archive: Stream, { offset }: Entry): Task<ByteSource> {
  const source = yield* sourceAt(process, archive, offset);
  const header = yield* source.take(30);
  if (readNumber(header, 0, 4) !== signatures.local) throw new Corrupt("data");
  yield* source.copy(readNumber(header, 26, 2) + readNumber(header, 28, 2));
  return source;
}

/** A local header, or one for the directory. */
export function formatEntry(process: Process, entry: Entry, place: "local" | "central"): Uint8Array {
  const name = encode(entry.name);
  const extra = pack([2, extras.timestamp], [2, 5], [1, 1], [4, Math.max(0, entry.mtime / 1000)]);
  const flags = (entry.flags & ~hasDescriptor) | (name.length > entry.name.length ? isUtf8 : 0);
  const described = pack([2, 20], [2, flags], [2, entry.method], [4, toDosTime(process, entry.mtime)]);
  const sizes = pack([4, entry.crc], [4, entry.packedSize], [4, entry.size], [2, name.length], [2, extra.length]);
  if (place === "local") return concatBytes([pack([4, signatures.local]), described, sizes, name, extra]);
  const maker = pack([4, signatures.central], [1, 30], [1, entry.mode ? unix : 0]);
  const placing = pack([6, 0], [2, entry.name.endsWith("/") ? 16 : 0], [2, entry.mode], [4, entry.offset]);
  return concatBytes([maker, described, sizes, placing, name, extra]);
}

export function* writeDirectory(
  process: Process,
  output: Writer,
  { entries, comment }: Directory,
  start: number,
): Task<void> {
  if (entries.length > 0xffff || start >= overflow || entries.some(({ size }) => size >= overflow))
    throw new Corrupt("unsupported");
  const list = concatBytes(entries.map((entry) => formatEntry(process, entry, "central")));
  const end = pack(
    [8, signatures.end],
    [2, entries.length],
    [2, entries.length],
    [4, list.length],
    [4, start],
    [2, comment.length],
  );
  yield* output.write(concatBytes([list, end, comment]));
}

export function percentSaved(size: number, packedSize: number): number {
  return size === 0 ? 0 : Math.round((100 * (size - packedSize)) / size);
}
