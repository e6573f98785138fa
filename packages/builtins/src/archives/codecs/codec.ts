import type { Process, Task, Writer } from "@x/kernel";
import type { ByteSource } from "./byte-source.ts";

/** Thrown when compressed data cannot be read. Each tool has its own words for each problem. */
export class Corrupt {
  readonly problem: "format" | "truncated" | "data" | "checksum" | "unsupported";

  constructor(problem: Corrupt["problem"]) {
    this.problem = problem;
  }
}

/** What a gzip header says of the original file. */
export interface Origin {
  readonly name?: string | undefined;
  readonly mtime?: number | undefined;
}

/** A compressed format. Both directions work in bounded slices, and pay into the budget for each. */
export interface Codec {
  /** Whether a stream starts with these bytes, of which there are six unless the input is shorter. */
  recognizes(start: Uint8Array): boolean;
  /** Reads one stream, and leaves `source` just after it. */
  decode(process: Process, source: ByteSource, output: Writer): Task<void>;
  encode(process: Process, source: ByteSource, output: Writer, level: number, origin: Origin): Task<void>;
}

export function startsWith(bytes: Uint8Array, magic: readonly number[]): boolean {
  return magic.every((byte, index) => bytes[index] === byte);
}

/** Reads streams for as long as one follows another. Returns whether anything but zeros is left after them. */
export function* decodeAll(codec: Codec, process: Process, source: ByteSource, output: Writer): Task<boolean> {
  const start = yield* source.peek(6);
  if (!codec.recognizes(start)) throw new Corrupt(start.length === 0 ? "truncated" : "format");
  let size = 0;
  const bounded: Writer = {
    write(data) {
      size += data.length;
      process.budget.require("maxArchiveBytes", size);
      return output.write(data);
    },
  };
  do {
    yield* codec.decode(process, source, bounded);
    while ((yield* source.peek(1))[0] === 0) while (source.bytes[source.position] === 0) source.position++;
  } while (codec.recognizes(yield* source.peek(6)));
  return source.available > 0;
}
