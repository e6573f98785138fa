import { type Budget, decode, type Task, type Writer } from "@x/kernel";
import { Failure } from "@x/utility";
import type { ByteSource } from "../codecs/byte-source.ts";
import { blockSize, type Member, paddingAfter, parseHeader, untilNul } from "./header.ts";

const largestExtension = 2 ** 20;

function readPaxRecords(data: Uint8Array, records: Map<string, string>): void {
  for (let start = 0; start < data.length && data[start] !== 0; ) {
    const length = Number.parseInt(decode(data.subarray(start, start + 12)), 10);
    const [, key, value] = /^\d+ ([^=]+)=(.*)\n$/s.exec(decode(data.subarray(start, start + length))) ?? [];
    if (key === undefined || value === undefined) throw new Failure("Malformed extended header");
    if (key.startsWith("GNU.sparse.")) records.set("sparse", value);
    else if (/^(path|linkpath|size|mtime|[ug]id|[ug]name)$/.test(key)) records.set(key, value);
    start += length;
  }
}

function extend(member: Member, records: ReadonlyMap<string, string>): Member {
  const number = (key: string, otherwise: number): number => {
    const value = Number(records.get(key) ?? otherwise);
    if (key === "size" ? !Number.isSafeInteger(value) || value < 0 : Number.isNaN(value))
      throw new Failure("Malformed extended header");
    return value;
  };
  return {
    name: records.get("path") ?? member.name,
    kind: records.has("sparse") ? "unsupported" : member.kind,
    mode: member.mode,
    device: member.device,
    size: number("size", member.size),
    mtime: 1000 * number("mtime", member.mtime / 1000),
    target: records.get("linkpath") ?? member.target,
    uid: number("uid", member.uid || 0),
    gid: number("gid", member.gid || 0),
    owner: records.get("uname") ?? member.owner,
    group: records.get("gname") ?? member.group,
  };
}

/** Reads an archive's members in order. It throws `Corrupt` if the archive ends within one. */
export class ArchiveReader {
  /** Where the current member's headers start; after the last, where the archive ends. */
  start = 0;
  /** Where the current member's padded data ends. */
  end = 0;
  readonly #budget: Budget;
  #copied = 0;
  readonly #source: ByteSource;
  readonly #ignoresZeros: boolean;
  readonly #complain: (message: string) => Task<void>;
  readonly #globalRecords = new Map<string, string>();

  constructor(budget: Budget, source: ByteSource, ignoresZeros: boolean, complain: (message: string) => Task<void>) {
    this.#budget = budget;
    this.#source = source;
    this.#ignoresZeros = ignoresZeros;
    this.#complain = complain;
  }

  *next(): Task<Member | undefined> {
    const source = this.#source;
    yield* source.copy(this.end - source.consumed);
    this.start = this.end;
    const records = new Map<string, string>();
    for (let isSkipping = false; ; ) {
      const isFirst = source.consumed === 0;
      const block = yield* isFirst || source.available === 0 ? source.takeUpTo(blockSize) : source.take(blockSize);
      const isZeros = block.every((byte) => byte === 0);
      if (block.length === 0 || (isZeros && !this.#ignoresZeros)) return undefined;
      const header = parseHeader(block);
      if (!header) {
        if (isFirst && !isZeros) yield* this.#complain("This does not look like a tar archive");
        if (!isSkipping && !isZeros && block.length === blockSize) yield* this.#complain("Skipping to next header");
        isSkipping = true;
      } else if ("LKxg".includes(header.type)) {
        if (header.size > largestExtension) throw new Failure("Extended header is too long");
        const data = yield* source.take(header.size + paddingAfter(header.size));
        if (header.type === "L" || header.type === "K")
          records.set(header.type === "L" ? "path" : "linkpath", untilNul(data));
        else readPaxRecords(data, header.type === "g" ? this.#globalRecords : records);
      } else {
        const member = extend(
          header,
          this.#globalRecords.size > 0 ? new Map([...this.#globalRecords, ...records]) : records,
        );
        this.end = source.consumed + member.size + paddingAfter(member.size);
        return member;
      }
    }
  }

  copyData({ size }: Member, writer: Writer): Task<void> {
    this.#copied += size;
    this.#budget.require("maxArchiveBytes", this.#copied);
    return this.#source.copy(size, writer);
  }
}
