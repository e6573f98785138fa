import { concatBytes, decode, encode } from "@x/kernel";
import { fatal } from "../failure.ts";
import { idAt, idSize, putId, sharedLength, viewOf } from "./bytes.ts";

export const modes = { tree: 0o40000, file: 0o100644, executable: 0o100755, link: 0o120000, submodule: 0o160000 };

export interface Entry {
  readonly mode: number;
  readonly id: string;
}

/** A name that two directories differ in. Both sides are directories, or neither is. */
export interface TreeChange {
  readonly name: string;
  readonly old: Entry | undefined;
  readonly now: Entry | undefined;
}

/** Steps through the rows of a tree: a mode in octal, a space, a name, a NUL and an id. */
class Cursor {
  readonly view: DataView;
  start = 0;
  readonly #id: string;
  readonly #bytes: Uint8Array;
  #mode = 0;
  #nameStart = 0;
  #nameEnd = 0;

  constructor(id: string, bytes: Uint8Array) {
    this.view = viewOf(bytes);
    this.#id = id;
    this.#bytes = bytes;
    this.moveTo(0);
  }

  get isDone(): boolean {
    return this.start === this.#bytes.length;
  }

  get name(): string {
    return decode(this.#bytes.subarray(this.#nameStart, this.#nameEnd));
  }

  moveTo(start: number): void {
    const bytes = this.#bytes;
    this.start = start;
    if (this.isDone) return;
    let next = start;
    for (this.#mode = 0; next < bytes.length && bytes[next] !== 0x20; next++)
      this.#mode = 8 * this.#mode + (bytes[next]! & 7);
    this.#nameStart = next + 1;
    while (next < bytes.length && bytes[next] !== 0) next++;
    this.#nameEnd = next;
    if (next + idSize >= bytes.length) throw fatal(`tree ${this.#id} is corrupt`);
  }

  /** Gives this row's entry, and moves to the next. */
  take(): Entry {
    const entry = { mode: canonical(this.#mode), id: idAt(this.#bytes, this.#nameEnd + 1) };
    this.moveTo(this.#nameEnd + 1 + idSize);
    return entry;
  }

  /** How many bytes are in the rows that lie wholly within the next `length`. */
  rowsWithin(length: number): number {
    const bytes = this.#bytes;
    const end = this.start + length - idSize;
    let start = this.start;
    for (let next = start; next < end; next++) {
      if (bytes[next] !== 0) continue;
      next += idSize;
      start = next + 1;
    }
    return start - this.start;
  }

  /** A directory sorts as if its name ended in a slash. */
  compare(other: Cursor): number {
    if (this.isDone || other.isDone) return this.isDone ? 1 : -1;
    for (let place = 0; ; place++) {
      const byte = this.#sortingByte(place);
      const order = byte - other.#sortingByte(place);
      if (order !== 0 || byte === 0) return order;
    }
  }

  #sortingByte(place: number): number {
    const beyond = this.#nameStart + place - this.#nameEnd;
    if (beyond < 0) return this.#bytes[this.#nameStart + place]!;
    return beyond === 0 && canonical(this.#mode) === modes.tree ? 0x2f : 0;
  }
}

/** Early versions of git stored more of a file's permissions. */
function canonical(mode: number): number {
  const kind = mode & 0o170000;
  if (kind === 0o100000) return mode & 0o100 ? modes.executable : modes.file;
  return kind === modes.tree || kind === modes.link ? kind : modes.submodule;
}

export interface RawTree {
  readonly id: string;
  readonly content: Uint8Array;
}

export function parseTree({ id, content }: RawTree): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const rows = new Cursor(id, content); !rows.isDone; ) entries.set(rows.name, rows.take());
  return entries;
}

/** In git's order. The rows that the two share are passed over as bytes. */
export function compareRows(one: RawTree, other: RawTree): TreeChange[] {
  const changes: TreeChange[] = [];
  const [left, right] = [new Cursor(one.id, one.content), new Cursor(other.id, other.content)];
  for (;;) {
    const shared = sharedLength(left.view, left.start, right.view, right.start);
    if (left.start + shared === one.content.length && right.start + shared === other.content.length) return changes;
    const skipped = left.rowsWithin(shared);
    if (skipped > 0) for (const side of [left, right]) side.moveTo(side.start + skipped);
    const order = left.compare(right);
    const { name } = order > 0 ? right : left;
    changes.push({ name, old: order > 0 ? undefined : left.take(), now: order < 0 ? undefined : right.take() });
  }
}

/** The rows must be in git's order. */
export function formatTree(rows: readonly (Entry & { readonly name: string })[]): Uint8Array {
  const blank = "\0".repeat(1 + idSize);
  const parts = rows.map(({ mode, name, id }) => {
    const bytes = encode(`${mode.toString(8)} ${name}${blank}`);
    putId(bytes, bytes.length - idSize, id);
    return bytes;
  });
  return concatBytes(parts);
}
