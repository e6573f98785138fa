import { encode, hasRawBytes } from "@x/kernel";

/** What a look at the host gives, or `undefined` if the file is missing, closed to us or malformed. */
export function ifPossible<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** A path as Node's calls take it, which is as bytes if a name is not UTF-8. */
export function toHostPath(path: string): string | Buffer {
  return hasRawBytes(path) ? Buffer.from(encode(path)) : path;
}
