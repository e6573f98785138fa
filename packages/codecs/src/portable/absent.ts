// What only some hosts can do. Whoever asks needs a way of their own for the others.

/** What compresses bytes into one zstd frame with no checksum. Node has it from 22.15. */
export function hostZstd(): ((bytes: Uint8Array, level: number) => Uint8Array) | undefined {
  return undefined;
}

/**
 * What the raw deflate stream at the start of `bytes` holds, and how many bytes it takes up. It is `undefined` unless
 * the host tells that, and the stream is whole, sound and holds at most `limit` bytes.
 */
export function hostInflate(_bytes: Uint8Array, _limit: number): { content: Uint8Array; used: number } | undefined {
  return undefined;
}
