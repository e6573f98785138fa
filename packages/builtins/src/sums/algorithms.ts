import { blake2b } from "@noble/hashes/blake2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { blake2b512, md5, sha1, sha224, sha256, sha384, sha512 } from "@x/codecs";
import { type Process, type Task, turn } from "@x/kernel";
import type { Input } from "@x/utility";

export interface Algorithm {
  /** Its name in a line of BSD's style. */
  readonly tag: string;
  readonly bits: number;
  /** Whether a digest may be shorter than `bits`. */
  readonly variable?: boolean;
  create(bits: number): { update(bytes: Uint8Array): unknown; digest(): Uint8Array };
}

export const algorithms = {
  md5: { tag: "MD5", bits: 128, create: md5 },
  sha1: { tag: "SHA1", bits: 160, create: sha1 },
  sha224: { tag: "SHA224", bits: 224, create: sha224 },
  sha256: { tag: "SHA256", bits: 256, create: sha256 },
  sha384: { tag: "SHA384", bits: 384, create: sha384 },
  sha512: { tag: "SHA512", bits: 512, create: sha512 },
  blake2b: {
    tag: "BLAKE2b",
    bits: 512,
    variable: true,
    create: (bits) => (bits === 512 ? blake2b512() : blake2b.create({ dkLen: bits / 8 })),
  },
} satisfies Record<string, Algorithm>;

export function* digestOf(process: Process, input: Input, algorithm: Algorithm, bits: number): Task<string> {
  const hash = algorithm.create(bits);
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    hash.update(chunk);
    if (process.budget.tick(chunk.length >> 3)) yield turn;
  }
  return bytesToHex(hash.digest());
}
