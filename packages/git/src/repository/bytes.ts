export const idSize = 20;

const digits = Array.from("0123456789abcdef", (digit) => digit.charCodeAt(0));
const codes = new Array<number>(2 * idSize).fill(0);

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** It is made in one piece: text that is added up takes ten times the memory. */
export function idAt(bytes: Uint8Array, start: number): string {
  for (let place = 0; place < idSize; place++) {
    const byte = bytes[start + place]!;
    codes[2 * place] = digits[byte >> 4]!;
    codes[2 * place + 1] = digits[byte & 0xf]!;
  }
  return String.fromCharCode.apply(undefined, codes);
}

function digitAt(id: string, place: number): number {
  const code = id.charCodeAt(place);
  return (code & 0xf) + 9 * (code >> 6);
}

export function putId(bytes: Uint8Array, start: number, id: string): void {
  for (let place = 0; place < idSize; place++)
    bytes[start + place] = (digitAt(id, 2 * place) << 4) | digitAt(id, 2 * place + 1);
}

/** The first four bytes of an id as a number. What a short id lacks counts as zeros. */
export function leadOf(id: string): number {
  let lead = 0;
  for (let place = 0; place < 8; place++) lead = (lead << 4) | digitAt(id, place);
  return lead >>> 0;
}

/** For how many bytes two runs agree. */
export function sharedLength(
  one: DataView,
  oneStart: number,
  other: DataView,
  otherStart: number,
  limit = one.byteLength,
): number {
  const most = Math.min(limit, one.byteLength - oneStart, other.byteLength - otherStart);
  let length = 0;
  while (length + 4 <= most && one.getInt32(oneStart + length, true) === other.getInt32(otherStart + length, true))
    length += 4;
  while (length < most && one.getUint8(oneStart + length) === other.getUint8(otherStart + length)) length++;
  return length;
}

export function isSameBytes(one: Uint8Array, other: Uint8Array): boolean {
  return one.length === other.length && sharedLength(viewOf(one), 0, viewOf(other), 0) === one.length;
}
