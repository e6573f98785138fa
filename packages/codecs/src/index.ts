export { hostInflate, hostZstd } from "./portable/absent.ts";
export { decodeBase64, encodeBase64 } from "./portable/base64.ts";
export { crc32 } from "./portable/crc32.ts";
export { blake2b512, md5, sha1, sha224, sha256, sha384, sha512 } from "./portable/hashes.ts";
export { createDeflater, deflate, inflate } from "./portable/zlib.ts";
export type { Deflater, Hash } from "./types.ts";
