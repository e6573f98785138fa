/** Row `n` is the effect of a byte that has `n` more after it, so that eight bytes can be taken in one step. */
const rows = new Int32Array(8 * 256);
for (let at = 0; at < rows.length; at++) {
  let value = at < 256 ? at << 24 : rows[at - 256]!;
  for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? 0x04c11db7 : 0);
  rows[at] = value;
}

/** What four bytes add, by the four rows that start at `first`. */
function effectOf(word: number, first: number): number {
  const early = rows[first + 768 + (word >>> 24)]! ^ rows[first + 512 + ((word >>> 16) & 255)]!;
  return early ^ rows[first + 256 + ((word >>> 8) & 255)]! ^ rows[first + (word & 255)]!;
}

/** The CRC of `cksum` and bzip2, which takes the highest bit first. Nothing is inverted here. */
export function addToCrc(previous: number, bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = previous;
  let index = 0;
  for (; index + 8 <= bytes.length; index += 8)
    crc = effectOf(crc ^ view.getInt32(index), 1024) ^ effectOf(view.getInt32(index + 4), 0);
  for (; index < bytes.length; index++) crc = (crc << 8) ^ rows[(crc >>> 24) ^ bytes[index]!]!;
  return crc;
}
