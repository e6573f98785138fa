export interface Hash {
  update(bytes: Uint8Array): this;
  /** Ends the hash. */
  digest(): Uint8Array;
  /** Ends the hash, and gives it in hexadecimal. */
  hex(): string;
}

/** Compresses the next slice of one stream, and gives what is ready of it. */
export type Deflater = (slice: Uint8Array, isLast: boolean) => Uint8Array[];
