import { noBytes, SystemError } from "@x/kernel";

export const pageSize = 8 * 2 ** 20;

/** V8 keeps an array this small on its heap, where copying it is quicker than asking for its buffer. */
const maxInlineSize = 64;

/** A part of a file. Reads lend views of the buffer, so whatever has been lent is copied before it is changed. */
export class Page {
  #buffer: Uint8Array;
  #size: number;
  /** The length of the prefix of the buffer that others may be looking at. */
  #lent: number;
  /** Set once the file is edited in place. Reads then copy, or each later edit would copy the whole file. */
  #edited = false;

  /** Borrows the bytes, and never changes them. */
  constructor(bytes: Uint8Array = noBytes) {
    this.#buffer = bytes;
    this.#size = this.#lent = bytes.length;
  }

  get size(): number {
    return this.#size;
  }

  /** A copy that costs nothing until it is written. This one must not be written afterwards. */
  share(): Page {
    return new Page(this.#buffer.subarray(0, this.#size));
  }

  read(position: number, length: number): Uint8Array {
    const end = Math.min(position + length, this.#size);
    if (position >= end) return noBytes;
    if (this.#edited) return this.#buffer.slice(position, end);
    this.#lent = Math.max(this.#lent, end);
    return end - position === this.#buffer.length ? this.#buffer : this.#buffer.subarray(position, end);
  }

  write(position: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const end = position + bytes.length;
    if (position === 0 && this.#size === 0) {
      // A small view would keep all of a large buffer alive, unseen by the limits.
      const isKept = bytes.length > maxInlineSize && bytes.length * 2 >= bytes.buffer.byteLength;
      this.#replace(isKept ? bytes : copyOf(bytes));
      return;
    }
    this.#prepare(Math.min(position, this.#size), end);
    this.#edited ||= position < this.#size;
    this.#buffer.fill(0, this.#size, position);
    this.#buffer.set(bytes, position);
    this.#size = Math.max(this.#size, end);
  }

  truncate(size: number): void {
    if (size > this.#size) {
      const old = this.#buffer;
      this.#prepare(this.#size, size);
      // A new buffer is zeros already, and costs nothing until it is touched.
      if (this.#buffer === old) old.fill(0, this.#size, size);
    } else if (size * 4 < this.#buffer.length) {
      this.#replace(size === 0 ? noBytes : new Uint8Array(this.#buffer.subarray(0, size)));
    }
    this.#size = size;
  }

  #replace(bytes: Uint8Array): void {
    this.#buffer = bytes;
    this.#size = this.#lent = bytes.length;
    this.#edited = false;
  }

  /** Makes a range of the buffer exist and be private. */
  #prepare(start: number, end: number): void {
    if (start >= this.#lent && end <= this.#buffer.length) return;
    const capacity = end > this.#size ? Math.max(end, Math.min(this.#size * 2, pageSize)) : this.#size;
    const buffer = allocate(capacity);
    buffer.set(this.#buffer.subarray(0, this.#size));
    this.#buffer = buffer;
    this.#lent = 0;
  }
}

function copyOf(bytes: Uint8Array): Uint8Array {
  const copy = allocate(bytes.length);
  copy.set(bytes);
  return copy;
}

function allocate(size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch {
    throw new SystemError("ENOSPC");
  }
}
