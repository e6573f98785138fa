// What index.ts is on Node. Its modules are asked for at first use, since to import them would slow every start.
import type * as Portable from "./index.ts";
import type { Deflater, Hash } from "./types.ts";

let crypto: typeof import("node:crypto") | undefined;
let loadedZlib: typeof import("node:zlib") | undefined;

function zlib(): typeof import("node:zlib") {
  loadedZlib ??= process.getBuiltinModule("node:zlib");
  return loadedZlib;
}

class NodeHash implements Hash {
  readonly #state: import("node:crypto").Hash;

  constructor(algorithm: string) {
    crypto ??= process.getBuiltinModule("node:crypto");
    this.#state = crypto.createHash(algorithm);
  }

  update(bytes: Uint8Array): this {
    this.#state.update(bytes);
    return this;
  }

  digest(): Uint8Array {
    return plain(this.#state.digest());
  }

  hex(): string {
    return this.#state.digest("hex");
  }
}

export const blake2b512: typeof Portable.blake2b512 = () => new NodeHash("blake2b512");
export const md5: typeof Portable.md5 = () => new NodeHash("md5");
export const sha1: typeof Portable.sha1 = () => new NodeHash("sha1");
export const sha224: typeof Portable.sha224 = () => new NodeHash("sha224");
export const sha256: typeof Portable.sha256 = () => new NodeHash("sha256");
export const sha384: typeof Portable.sha384 = () => new NodeHash("sha384");
export const sha512: typeof Portable.sha512 = () => new NodeHash("sha512");

export const crc32: typeof Portable.crc32 = (bytes, previous = 0) =>
  // zlib starts afresh when it is given no memory, which an empty array may lack.
  bytes.length === 0 ? previous : zlib().crc32(bytes, previous);

export const inflate: typeof Portable.inflate = (bytes, limit, format = "zlib") => {
  const { inflateRawSync, constants } = zlib();
  const content = inflateRawSync(format === "raw" ? bytes : bytes.subarray(2), {
    finishFlush: constants.Z_SYNC_FLUSH,
    chunkSize: Math.max(constants.Z_MIN_CHUNK, Math.min(limit + 1, 32_768)),
    maxOutputLength: Math.min(limit + 1, 2 ** 32),
  });
  if (content.length > limit) throw new RangeError(`the data is longer than ${limit} bytes`);
  return [plain(content)];
};

export const hostInflate: typeof Portable.hostInflate = (bytes, limit) => {
  const { inflateRawSync, constants } = zlib();
  const size = Math.max(constants.Z_MIN_CHUNK, limit + 1);
  try {
    // Node's types leave out what `info` does to the result.
    const result: unknown = inflateRawSync(bytes, { info: true, chunkSize: size, maxOutputLength: size });
    const { buffer, engine } = result as { buffer: Buffer; engine: { bytesWritten: number } };
    return buffer.length > limit ? undefined : { content: plain(buffer), used: engine.bytesWritten };
  } catch {
    return undefined;
  }
};

/** What the types of Node 20 lack. */
interface Zstd {
  readonly zstdCompressSync?: (bytes: Uint8Array, options: { params: Record<number, number> }) => Buffer;
  readonly constants: { readonly ZSTD_c_compressionLevel: number };
}

export const hostZstd: typeof Portable.hostZstd = () => {
  const { zstdCompressSync, constants } = zlib() as unknown as Zstd;
  if (!zstdCompressSync) return undefined;
  return (bytes, level) => plain(zstdCompressSync(bytes, { params: { [constants.ZSTD_c_compressionLevel]: level } }));
};

export const deflate: typeof Portable.deflate = (bytes, level = 6) => plain(zlib().deflateSync(bytes, { level }));

export const createDeflater: typeof Portable.createDeflater = (level, format) =>
  format === "raw" ? rawDeflater(level) : inZlibFrame(rawDeflater(level));

/** Node's streams cannot be driven synchronously, so each slice is compressed alone, with the one before as its history. */
function rawDeflater(level: number): Deflater {
  const { deflateRawSync, constants } = zlib();
  let history: { dictionary: Uint8Array } | undefined;
  return (slice, isLast) => {
    const finishFlush = isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    const packed = deflateRawSync(slice, { level, finishFlush, ...history });
    history = { dictionary: slice.subarray(-32_768) };
    return [plain(packed)];
  };
}

/** Puts zlib's header before a raw stream, and after it the Adler-32 of what it holds, which Node does not offer. */
function inZlibFrame(compress: Deflater): Deflater {
  const header = [Uint8Array.of(0x78, 0x01)];
  let [low, high] = [1, 0];
  return (slice, isLast) => {
    for (let index = 0; index < slice.length; low %= 65_521, high %= 65_521) {
      for (const end = Math.min(index + 2048, slice.length); index < end; high += low) low += slice[index++]!;
    }
    const trailer = isLast ? [Uint8Array.of(high >> 8, high, low >> 8, low)] : [];
    return [...header.splice(0), ...compress(slice, isLast), ...trailer];
  };
}

export const encodeBase64: typeof Portable.encodeBase64 = (bytes) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");

export const decodeBase64: typeof Portable.decodeBase64 = (text) => plain(Buffer.from(atob(text), "latin1"));

/** A `Buffer` slices without copying, and a small one lies among other people's bytes. */
function plain(buffer: Buffer): Uint8Array {
  return buffer.length === buffer.buffer.byteLength ? new Uint8Array(buffer.buffer) : new Uint8Array(buffer);
}
