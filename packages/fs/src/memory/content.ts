import { concatBytes, noBytes, SystemError } from "@x/kernel";
import { Page, pageSize } from "./page.ts";

const maxSize = 2 ** 31 - 1;

/** A file's bytes, in pages, so that no write ever has to copy more than one. All but the last are full. */
export class Content {
  #pages: Page[];

  /** Borrows the bytes, and never changes them. */
  constructor(bytes: Uint8Array = noBytes) {
    this.#pages = [new Page(bytes.length > pageSize ? bytes.subarray(0, pageSize) : bytes)];
    for (let start = pageSize; start < bytes.length; start += pageSize) {
      this.#pages.push(new Page(bytes.subarray(start, start + pageSize)));
    }
  }

  get size(): number {
    const last = this.#pages.length - 1;
    return last * pageSize + this.#pages[last]!.size;
  }

  /** A copy that costs nothing until it is written. This one must not be written afterwards. */
  share(): Content {
    const copy = new Content();
    copy.#pages = this.#pages.map((page) => page.share());
    return copy;
  }

  read(position: number, length: number): Uint8Array {
    const end = Math.min(position + length, this.size);
    if (position >= end) return noBytes;
    if (end <= pageSize) return this.#pages[0]!.read(position, length);
    const parts: Uint8Array[] = [];
    for (let at = position; at < end; at += parts.at(-1)!.length) {
      parts.push(this.#pages[Math.floor(at / pageSize)]!.read(at % pageSize, end - at));
    }
    return concatBytes(parts);
  }

  write(position: number, bytes: Uint8Array): void {
    if (position + bytes.length > maxSize) throw new SystemError("EFBIG");
    for (let done = 0; done < bytes.length; ) {
      const offset = (position + done) % pageSize;
      const part =
        offset + bytes.length <= pageSize && done === 0 ? bytes : bytes.subarray(done, done + pageSize - offset);
      this.#reach(Math.floor((position + done) / pageSize)).write(offset, part);
      done += part.length;
    }
  }

  truncate(size: number): void {
    if (size > maxSize) throw new SystemError("EFBIG");
    const last = Math.floor(size / pageSize);
    this.#reach(last).truncate(size % pageSize);
    while (this.#pages.length > last + 1) this.#pages.pop();
  }

  /** Makes a page exist, and fills those before it with zeros. */
  #reach(index: number): Page {
    while (this.#pages.length <= index) {
      this.#pages.at(-1)!.truncate(pageSize);
      this.#pages.push(new Page());
    }
    return this.#pages[index]!;
  }
}
