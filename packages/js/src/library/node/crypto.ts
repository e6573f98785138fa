import { native } from "../host.ts";
import { crypto as webcrypto } from "../web/crypto.ts";
import { asBuffer, Buffer, fromBytes, toBytes } from "./buffer.ts";

class Hash {
  readonly #algorithm: string;
  readonly #key: Uint8Array | undefined;
  readonly #chunks: Buffer[] = [];

  constructor(algorithm: string, key?: Uint8Array) {
    this.#algorithm = algorithm;
    this.#key = key;
  }

  update(data: unknown, encoding?: BufferEncoding): this {
    this.#chunks.push(asBuffer(new Uint8Array(toBytes(data, encoding))));
    return this;
  }

  digest(encoding?: BufferEncoding): Buffer | string {
    return fromBytes(native.digest(this.#algorithm, Buffer.concat(this.#chunks), this.#key), encoding);
  }
}

export const crypto = {
  ...webcrypto,
  webcrypto,
  createHash: (algorithm: string): Hash => new Hash(algorithm),
  createHmac: (algorithm: string, key: unknown): Hash => new Hash(algorithm, toBytes(key)),
  randomBytes: (size: number): Buffer => asBuffer(native.randomBytes(size)),
};
