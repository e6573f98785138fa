import { concatBytes, type Files, type Process, type Stat, type Stream, type Task } from "@x/kernel";
import { isSameBytes } from "../repository/bytes.ts";
import { ifPresent } from "../repository/storage.ts";
import { memoryOf } from "./memory.ts";
import type { Table } from "./pool.ts";

/** Opens a file for `use`, which asks the gate. Gives `undefined` if it is not there. */
export function withFile<T>(files: Files, path: string, use: (stream: Stream) => Task<T>): Task<T | undefined> {
  function* run(): Task<T> {
    const stream = yield* files.open(path);
    try {
      return yield* use(stream);
    } finally {
      yield* stream.close();
    }
  }
  return ifPresent(path, run());
}

/** It is shorter only where the file ends. */
export function* readRange(stream: Stream, offset: number, length: number): Task<Uint8Array> {
  yield* stream.seek(offset);
  const chunks: Uint8Array[] = [];
  for (let missing = length; missing > 0; ) {
    const chunk = yield* stream.read(missing);
    if (!chunk) break;
    chunks.push(chunk);
    missing -= chunk.length;
  }
  return concatBytes(chunks);
}

/** Tells a file from any other that has its name. That is enough for files of objects, which are never edited. */
export function fingerprintOf({ path }: Stream, { device, inode, size, mtime, ctime }: Stat): string {
  return `${path} ${device} ${inode} ${size} ${mtime} ${ctime}`;
}

export function fingerprintAt(files: Files, path: string): Task<string | undefined> {
  return withFile(files, path, function* (stream) {
    return fingerprintOf(stream, yield* stream.stat());
  });
}

export interface Format<T> {
  readonly name: string;
  /** How many times more memory the result takes than the file. */
  readonly growth: number;
  /** How many of its last bytes are a checksum of the rest, unless they are zeros. */
  readonly checksumSize?: number;
  parse(bytes: Uint8Array, stat: Stat): T;
}

function tableOf<T>(process: Process, format: Format<T>): Table<string, { bytes: Uint8Array; parsed: T }> {
  return memoryOf(process).facts.table(format.name);
}

/** Notes what these bytes parse to, for a file that has them. */
export function keepParsed<T>(process: Process, path: string, format: Format<T>, bytes: Uint8Array, parsed: T): T {
  return tableOf(process, format).set(path, { bytes, parsed }, bytes.length * (1 + format.growth)).parsed;
}

/** For a file that does change. It is read every time, or its checksum is, and parsed again only if that is different. */
export function readParsed<T>(process: Process, path: string, format: Format<T>): Task<T | undefined> {
  return withFile(process.files, path, function* (stream) {
    const stat = yield* stream.stat();
    const known = tableOf(process, format).get(path);
    if (known?.bytes.length === stat.size && (yield* endsAlike(stream, known.bytes, format.checksumSize)))
      return known.parsed;
    process.budget.require("maxMemoryBytes", stat.size);
    process.budget.charge(stat.size >> 8);
    const bytes = yield* readRange(stream, 0, stat.size);
    if (known && isSameBytes(known.bytes, bytes)) return known.parsed;
    return keepParsed(process, path, format, bytes, format.parse(bytes, stat));
  });
}

function* endsAlike(stream: Stream, bytes: Uint8Array, checksumSize = 0): Task<boolean> {
  const start = bytes.length - checksumSize;
  const checksum = bytes.subarray(start);
  return checksum.some(Boolean) && isSameBytes(checksum, yield* readRange(stream, start, checksumSize));
}
