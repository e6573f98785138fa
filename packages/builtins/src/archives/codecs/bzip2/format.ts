import { addToCrc } from "../../../sums/crc.ts";

/** Each is 48 bits, in two halves. */
export const blockMagic = [0x314159, 0x265359] as const;
export const endMagic = [0x177245, 0x385090] as const;
export const bytesPerLevel = 100_000;
/** How many symbols share one choice of Huffman table. */
export const groupSize = 50;

/** Extends a block's CRC, which starts at 0. */
export function updateCrc(previous: number, bytes: Uint8Array): number {
  return ~addToCrc(~previous, bytes);
}

export function combineCrc(total: number, block: number): number {
  return ((total << 1) | (total >>> 31)) ^ block;
}

/** Moves an item of a list to its front, and returns it. */
export function moveToFront(list: Uint8Array, index: number): number {
  const item = list[index]!;
  for (let at = index; at > 0; at--) list[at] = list[at - 1]!;
  list[0] = item;
  return item;
}
