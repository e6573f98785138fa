import { blake2b } from "@noble/hashes/blake2.js";
import * as legacy from "@noble/hashes/legacy.js";
import * as sha2 from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Hash } from "../types.ts";

export const blake2b512 = (): Hash => hashOver(blake2b.create());
export const md5 = (): Hash => hashOver(legacy.md5.create());
export const sha1 = (): Hash => hashOver(legacy.sha1.create());
export const sha224 = (): Hash => hashOver(sha2.sha224.create());
export const sha256 = (): Hash => hashOver(sha2.sha256.create());
export const sha384 = (): Hash => hashOver(sha2.sha384.create());
export const sha512 = (): Hash => hashOver(sha2.sha512.create());

function hashOver(state: { update(bytes: Uint8Array): unknown; digest(): Uint8Array }): Hash {
  return {
    update(bytes) {
      state.update(bytes);
      return this;
    },
    digest: () => state.digest(),
    hex: () => bytesToHex(state.digest()),
  };
}
