import type { Hash } from "node:crypto";

/** SHA-256. The module is asked for here, since to import it would slow every start. */
export function newHash(): Hash {
  return process.getBuiltinModule("node:crypto").createHash("sha256");
}

export function hashOf(data: Uint8Array | string): string {
  return newHash().update(data).digest("hex");
}

export function randomName(): string {
  return process.getBuiltinModule("node:crypto").randomBytes(12).toString("hex");
}
