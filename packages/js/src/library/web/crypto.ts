import { native } from "../host.ts";
import { Buffer } from "../node/buffer.ts";

function getRandomValues<T extends ArrayBufferView>(view: T): T {
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(native.randomBytes(view.byteLength));
  return view;
}

function randomUUID(): string {
  const bytes = Buffer.from(native.randomBytes(16));
  bytes[6] = (bytes[6]! & 0x0f) | 0x40;
  bytes[8] = (bytes[8]! & 0x3f) | 0x80;
  return bytes.toString("hex").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

async function digest(algorithm: string | { name: string }, data: ArrayBuffer | ArrayBufferView): Promise<unknown> {
  const name = typeof algorithm === "string" ? algorithm : algorithm.name;
  const view = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  return native.digest(name.replace("-", ""), new Uint8Array(view.buffer, view.byteOffset, view.byteLength)).buffer;
}

export const crypto = { getRandomValues, randomUUID, subtle: { digest } };

/** Every script starts from one image, in which the engine's generator is already seeded. This one is sfc32. */
export function seedRandom(): void {
  let [a = 0, b = 0, c = 0, counter = 0] = getRandomValues(new Int32Array(4));
  const next = (): number => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  };
  Math.random = () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}
