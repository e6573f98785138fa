let rows: Int32Array | undefined;

/** Row `n` is the effect of a byte that has `n` more after it, so that four bytes can be taken in one step. */
function makeRows(): Int32Array {
  const made = new Int32Array(4 * 256);
  for (let at = 0; at < made.length; at++) {
    let value = at < 256 ? at : made[at - 256]!;
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    made[at] = value;
  }
  return made;
}

/** The checksum of gzip and zip. `previous` is that of the bytes before these. */
export function crc32(bytes: Uint8Array, previous = 0): number {
  rows ??= makeRows();
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~previous;
  let index = 0;
  for (; index + 4 <= bytes.length; index += 4) {
    crc ^= view.getInt32(index, true);
    const early = rows[768 + (crc & 255)]! ^ rows[512 + ((crc >>> 8) & 255)]!;
    crc = early ^ rows[256 + ((crc >>> 16) & 255)]! ^ rows[crc >>> 24]!;
  }
  for (; index < bytes.length; index++) crc = rows[(crc ^ bytes[index]!) & 255]! ^ (crc >>> 8);
  return ~crc >>> 0;
}
