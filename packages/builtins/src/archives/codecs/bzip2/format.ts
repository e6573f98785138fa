/** Each is 48 bits, in two halves. */
export const blockMagic = [0x314159, 0x265359] as const;
export const endMagic = [0x177245, 0x385090] as const;
export const bytesPerLevel = 100_000;
/** How many symbols share one choice of Huffman table. */
export const groupSize = 50;

const table = Int32Array.from({ length: 256 }, (_, byte) => {
  let value = byte << 24;
  for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? 0x04c11db7 : 0);
  return value;
});

/** Extends a block's CRC, which starts at 0. */
export function updateCrc(previous: number, bytes: Uint8Array): number {
  let crc = ~previous;
  for (let index = 0; index < bytes.length; index++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[index]!]!;
  return ~crc;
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
