import { type Budget, chunkSize, concatBytes, noBytes, type Task, turn } from "@x/kernel";
import { isLetter, newline, space, toUpper } from "../../text/ascii.ts";
import { mapBytes } from "../../text/block.ts";
import { ByteBuilder } from "../../text/byte-builder.ts";
import type { Plan } from "./operands.ts";

const changesBytes = ["ucase", "lcase", "swab", "block", "unblock"] as const;

const upperCase = Uint8Array.from({ length: 256 }, (_, byte) => toUpper(byte));
const lowerCase = upperCase.map((byte) => (isLetter(byte) ? byte | 0x20 : byte));

/** Applies `conv=` to a stream of blocks. */
export class Converter {
  truncatedRecords = 0;
  readonly #plan: Plan;
  readonly #budget: Budget;
  readonly #records = new ByteBuilder();
  #oddByte = noBytes;
  #column = 0;
  #pendingSpaces = 0;

  constructor(plan: Plan, budget: Budget) {
    this.#plan = plan;
    this.#budget = budget;
  }

  *convert(block: Uint8Array): Task<Uint8Array> {
    const { conversions, inputBlock } = this.#plan;
    let bytes = block;
    if (conversions.has("sync") && bytes.length < inputBlock) {
      bytes = new Uint8Array(inputBlock).fill(conversions.has("block") || conversions.has("unblock") ? space : 0);
      bytes.set(block);
    }
    if (!changesBytes.some((name) => conversions.has(name))) return bytes;
    const pieces: Uint8Array[] = [];
    for (let start = 0, size = 0; start < bytes.length; start += chunkSize) {
      const piece = this.#change(bytes.subarray(start, start + chunkSize));
      pieces.push(piece);
      size += piece.length;
      this.#budget.require("maxMemoryBytes", size);
      if (this.#budget.tick(piece.length >> 4)) yield turn;
    }
    return concatBytes(pieces);
  }

  #change(piece: Uint8Array): Uint8Array {
    const { conversions } = this.#plan;
    let bytes = piece;
    if (conversions.has("ucase")) bytes = mapBytes(bytes, upperCase);
    if (conversions.has("lcase")) bytes = mapBytes(bytes, lowerCase);
    return this.#reshape(conversions.has("swab") ? this.#swap(bytes) : bytes);
  }

  /** What was held back. */
  finish(): Uint8Array {
    const rest = this.#reshape(this.#oddByte);
    if (this.#column === 0) return rest;
    if (this.#plan.conversions.has("block")) this.#block(newline);
    else this.#records.push(newline);
    return concatBytes([rest, this.#records.take()]);
  }

  #swap(block: Uint8Array): Uint8Array {
    const bytes = concatBytes([this.#oddByte, block]);
    const even = bytes.length & ~1;
    this.#oddByte = bytes.subarray(even);
    return bytes.subarray(0, even).map((_, index) => bytes[index ^ 1]!);
  }

  #reshape(bytes: Uint8Array): Uint8Array {
    const { conversions } = this.#plan;
    if (conversions.has("block")) for (const byte of bytes) this.#block(byte);
    else if (conversions.has("unblock")) for (const byte of bytes) this.#unblock(byte);
    else return bytes;
    return this.#records.take();
  }

  #block(byte: number): void {
    const { recordLength } = this.#plan;
    if (byte === newline) {
      this.#pad(Math.max(0, recordLength - this.#column));
      this.#column = 0;
      return;
    }
    if (this.#column === recordLength) this.truncatedRecords++;
    if (this.#column++ < recordLength) this.#records.push(byte);
  }

  #unblock(byte: number): void {
    if (this.#column === this.#plan.recordLength) {
      this.#records.push(newline);
      this.#column = this.#pendingSpaces = 0;
    }
    this.#column++;
    if (byte === space) this.#pendingSpaces++;
    else {
      this.#pad(this.#pendingSpaces);
      this.#pendingSpaces = 0;
      this.#records.push(byte);
    }
  }

  #pad(count: number): void {
    this.#budget.require("maxStringSize", this.#records.length + count);
    this.#budget.charge(1 + (count >> 4));
    for (let left = count; left > 0; left--) this.#records.push(space);
  }
}
