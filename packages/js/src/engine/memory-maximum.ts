const memorySection = 5;
const pageSize = 65_536;

/** Gives a WebAssembly module's one memory a maximum. QuickJS's own limit misses what its extensions allocate. */
export function withMemoryMaximum(binary: Uint8Array, bytes: number): Uint8Array<ArrayBuffer> {
  let position = 8;
  const readNumber = (): number => {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = binary[position++] ?? 0;
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  };
  while (position < binary.length) {
    const start = position;
    const id = readNumber();
    const size = readNumber();
    const end = position + size;
    if (id === memorySection) {
      // Past the count of memories, and the flag that says whether there is a maximum.
      position += 2;
      const body = [1, 1, ...encodeNumber(readNumber()), ...encodeNumber(Math.floor(bytes / pageSize))];
      return Buffer.concat([binary.subarray(0, start), Uint8Array.of(id, body.length, ...body), binary.subarray(end)]);
    }
    position = end;
  }
  throw new Error("the module defines no memory");
}

function encodeNumber(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...encodeNumber(value >>> 7)];
}
