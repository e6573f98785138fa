import type { Command, LazyCommand } from "@x/kernel";
import { base32, base64 } from "./base.ts";

export const b2sum: LazyCommand = {
  name: "b2sum",
  summary: "print or check BLAKE2b digests",
  load: async () => (await import("./digests.ts")).b2sum,
};

export const cksum: LazyCommand = {
  name: "cksum",
  summary: "print or check checksums and digests",
  load: async () => (await import("./digests.ts")).cksum,
};

export const md5sum: LazyCommand = {
  name: "md5sum",
  summary: "print or check MD5 digests",
  load: async () => (await import("./digests.ts")).md5sum,
};

export const sha1sum: LazyCommand = {
  name: "sha1sum",
  summary: "print or check SHA1 digests",
  load: async () => (await import("./digests.ts")).sha1sum,
};

export const sha224sum: LazyCommand = {
  name: "sha224sum",
  summary: "print or check SHA224 digests",
  load: async () => (await import("./digests.ts")).sha224sum,
};

export const sha256sum: LazyCommand = {
  name: "sha256sum",
  summary: "print or check SHA256 digests",
  load: async () => (await import("./digests.ts")).sha256sum,
};

export const sha384sum: LazyCommand = {
  name: "sha384sum",
  summary: "print or check SHA384 digests",
  load: async () => (await import("./digests.ts")).sha384sum,
};

export const sha512sum: LazyCommand = {
  name: "sha512sum",
  summary: "print or check SHA512 digests",
  load: async () => (await import("./digests.ts")).sha512sum,
};

export const sum: LazyCommand = {
  name: "sum",
  summary: "print 16-bit checksums and counts of blocks",
  load: async () => (await import("./checksums.ts")).sum,
};

export const sumUtilities: readonly (Command | LazyCommand)[] = [
  b2sum,
  base32,
  base64,
  cksum,
  md5sum,
  sha1sum,
  sha224sum,
  sha256sum,
  sha384sum,
  sha512sum,
  sum,
];
