/** Row `n` is the effect of a byte that has `n` more after it, so that four bytes can be taken in one step. */
const rows = new Int32Array(4 * 256);
for (let at = 0; at < rows.length; at++) {
  let value = at < 256 ? at << 24 : rows[at - 256]!;
  for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? 0x04c11db7 : 0);
  rows[at] = value;
}

/** The CRC of `cksum` and bzip2, which takes the highest bit first. Nothing is inverted here. */
export function addToCrc(previous: number, bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const table = rows;
  let crc = previous;
  let index = 0;
  for (; index + 4 <= bytes.length; index += 4) {
    crc ^= view.getInt32(index);
    const early = table[768 + (crc >>> 24)]! ^ table[512 + ((crc >>> 16) & 255)]!;
    crc = early ^ table[256 + ((crc >>> 8) & 255)]! ^ table[crc & 255]!;
  }
  for (; index < bytes.length; index++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[index]!]!;
  return crc;
}
