import { done, type FileHandle, type Stat, SystemError, type Task } from "@x/kernel";
import { Content } from "../memory/content.ts";
import type { MemoryHandle } from "../memory/memory-handle.ts";
import type { Tree } from "../memory/tree.ts";
import type { Identities } from "./identities.ts";

/** A copy is made before any limit can see its size, so it has a bound of its own. */
const maxCopyBytes = 256 * 2 ** 20;
const copyChunk = 2 ** 20;

export interface OverlayHandleParts {
  readonly tree: Tree;
  readonly identities: Identities;
  readonly writable: boolean;
  /** Absent if the content was already in memory. */
  readonly lower?: FileHandle;
  /** Absent while the overlay has no inode for the file, which it always has for a writer. */
  readonly upper?: MemoryHandle;
  readonly onClose: (handle: OverlayHandle) => void;
}

/** Reads from the lower layer until this handle or another writes, which copies the file into memory. */
export class OverlayHandle implements FileHandle {
  upper: MemoryHandle | undefined;
  #parts: OverlayHandleParts;

  constructor(parts: OverlayHandleParts) {
    this.#parts = parts;
    this.upper = parts.upper;
  }

  read(position: number, length: number): Task<Uint8Array> {
    return (this.upper?.inode.content ? this.upper : this.#parts.lower!).read(position, length);
  }

  *write(position: number, bytes: Uint8Array): Task<void> {
    yield* (yield* this.#copyUp()).write(position, bytes);
  }

  *truncate(size: number): Task<void> {
    yield* (yield* this.#copyUp(size)).truncate(size);
  }

  *stat(): Task<Stat> {
    const { writable, identities, lower } = this.#parts;
    // An append asks for the size and then writes there, and no wait may come between the two.
    if (writable) yield* this.#copyUp();
    return this.upper ? identities.ofUpper(this.upper.inode) : identities.ofLower(yield* lower!.stat());
  }

  *close(): Task<void> {
    this.#parts.onClose(this);
    yield* this.upper?.close() ?? done;
    yield* this.#parts.lower?.close() ?? done;
  }

  /** Trades files with another handle. */
  swap(other: OverlayHandle): void {
    [this.#parts, other.#parts] = [other.#parts, this.#parts];
    [this.upper, other.upper] = [other.upper, this.upper];
  }

  *#copyUp(limit = Number.POSITIVE_INFINITY): Task<MemoryHandle> {
    const { upper } = this;
    const { tree, lower, writable } = this.#parts;
    if (!upper || !writable) throw new SystemError("EBADF");
    if (upper.inode.content) return upper;
    const content = yield* readContent(lower!, limit);
    if (!upper.inode.content) tree.fill(upper.inode.number, content, true);
    return upper;
  }
}

function* readContent(handle: FileHandle, limit: number): Task<Content> {
  const size = Math.min((yield* handle.stat()).size, limit);
  if (size > maxCopyBytes) throw new SystemError("EFBIG", "File too large to change in memory");
  const content = new Content();
  while (content.size < size) {
    const chunk = yield* handle.read(content.size, Math.min(size - content.size, copyChunk));
    if (chunk.length === 0) break;
    content.write(content.size, chunk);
  }
  return content;
}
