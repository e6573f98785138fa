import { type Clues, encode } from "@x/kernel";

/**
 * A bit for the hash of each run of four bytes in a file, without regard to the case of ASCII letters. If the bit for
 * some run of a text is clear, the file does not hold that text.
 */
export type TextFilter = Int32Array;

/** For each alternative of some clues, the hashes that must all be in a filter. */
export type Probe = readonly Int32Array[];

const runLength = 4;
/** It also confuses a few signs with one another, which only lets more files through. */
const lowerCase = 0x20202020;
const multiplier = 0x9e3779b1;
const maxHashesInProbe = 64;

/** About a bit for each byte, which leaves most of them clear in a text. */
export function filterLengthFor(size: number): number {
  return Math.min(2 ** 15, Math.max(4, 2 ** (32 - Math.clz32(size >> 5))));
}

/** Adds a piece of a file. `run` is what this gave for the piece before, or 0. */
export function addBytes(filter: TextFilter, bytes: Uint8Array, run: number): number {
  const shift = Math.clz32(filter.length) - 4;
  let recent = run;
  for (let index = 0; index < bytes.length; index++) {
    recent = (recent << 8) | bytes[index]!;
    const bit = Math.imul(recent | lowerCase, multiplier) >>> shift;
    filter[bit >> 5]! |= 1 << bit;
  }
  return recent;
}

/** `undefined` if some alternative is too short to tell any file from another. */
export function probeFor(clues: Clues): Probe | undefined {
  const probe = clues.map((texts) => Int32Array.from(texts.flatMap(hashesOf).slice(0, maxHashesInProbe)));
  return probe.every(({ length }) => length > 0) ? probe : undefined;
}

function hashesOf(text: string): number[] {
  const bytes = encode(text.slice(0, maxHashesInProbe).replace(/[\ud800-\udbff]$/, ""));
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: bytes.length - runLength + 1 }, (_, start) =>
    Math.imul(view.getInt32(start) | lowerCase, multiplier),
  );
}

export function mayHold(filter: TextFilter, probe: Probe): boolean {
  const shift = Math.clz32(filter.length) - 4;
  for (let alternative = 0; alternative < probe.length; alternative++) {
    const hashes = probe[alternative]!;
    let index = 0;
    for (; index < hashes.length; index++) {
      const bit = hashes[index]! >>> shift;
      if ((filter[bit >> 5]! & (1 << bit)) === 0) break;
    }
    if (index === hashes.length) return true;
  }
  return false;
}
