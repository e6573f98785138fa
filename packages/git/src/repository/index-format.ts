import { sha1 } from "@x/codecs";
import { decode, encode, noBytes, type Stat } from "@x/kernel";
import { fatal } from "../failure.ts";
import { idAt, idSize, isSameBytes, putId, sharedLength, viewOf } from "./bytes.ts";
import { formatIndexTrees, type IndexTrees, parseIndexTrees } from "./index-trees.ts";
import type { Entry } from "./trees.ts";

export interface IndexEntry extends Entry {
  /** What `lstat` said when the file last had this content, in the index's own 40 bytes. */
  readonly stamp?: Uint8Array | undefined;
  /** Of `indexFlags`. */
  readonly flags?: number | undefined;
}

export interface IndexRow extends IndexEntry {
  readonly path: string;
  /** 0, or in a conflict 1 for the base, 2 for ours and 3 for theirs. */
  readonly stage: number;
}

export const indexFlags = { intentToAdd: 0x2000, skipWorktree: 0x4000, assumeUnchanged: 0x8000 };

const offsets = { ctime: 0, mtime: 8, inode: 20, mode: 24, user: 28, group: 32, size: 36, id: 40, flags: 60, name: 62 };
const headerSize = 12;
const extended = 0x4000;
const longestName = 0xfff;

function wordAt(bytes: Uint8Array, at: number): number {
  return ((bytes[at]! << 24) | (bytes[at + 1]! << 16) | (bytes[at + 2]! << 8) | bytes[at + 3]!) >>> 0;
}

function timeAt(bytes: Uint8Array, at: number): number {
  return wordAt(bytes, at) * 1000 + wordAt(bytes, at + 4) / 1e6;
}

export function stampOf(
  stat: Pick<Stat, "ctime" | "mtime" | "inode" | "owner" | "size">,
  group = stat.owner,
): Uint8Array {
  const stamp = new Uint8Array(offsets.id);
  const view = viewOf(stamp);
  for (const field of ["ctime", "mtime"] as const) {
    view.setUint32(offsets[field], stat[field] / 1000);
    view.setUint32(offsets[field] + 4, (stat[field] % 1000) * 1e6);
  }
  view.setUint32(offsets.inode, stat.inode);
  view.setUint32(offsets.user, stat.owner);
  view.setUint32(offsets.group, group);
  view.setUint32(offsets.size, stat.size);
  return stamp;
}

export function matchesStamp(stamp: Uint8Array, { size, mtime, ctime }: Stat): boolean {
  return (
    wordAt(stamp, offsets.size) === size &&
    Math.abs(timeAt(stamp, offsets.mtime) - mtime) < 1 &&
    Math.abs(timeAt(stamp, offsets.ctime) - ctime) < 1
  );
}

/** A file no older than the index may have changed unseen. */
export function isSettled(stamp: Uint8Array, writtenAt: number): boolean {
  return timeAt(stamp, offsets.mtime) + 1 < writtenAt;
}

/** Reads versions 2 to 4. A stamp that is not settled is left out. */
export function parseIndex(bytes: Uint8Array, writtenAt: number): IndexRow[] {
  return parseWholeIndex(bytes, writtenAt).rows;
}

export function parseWholeIndex(bytes: Uint8Array, writtenAt: number): { rows: IndexRow[]; trees: IndexTrees } {
  const view = viewOf(bytes);
  const end = bytes.length - idSize;
  if (end < headerSize || decode(bytes.subarray(0, 4)) !== "DIRC" || !hasChecksum(bytes))
    throw fatal("index file corrupt");
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw fatal(`index version ${version} is not supported`);
  const { starts, paths, next } = findRows(bytes, version === 4);
  const rows = starts.map((start, place): IndexRow => {
    const word = view.getUint16(start + offsets.flags);
    const stamp = bytes.subarray(start, start + offsets.id);
    return {
      path: paths[place]!,
      stage: (word >> 12) & 3,
      mode: view.getUint32(start + offsets.mode),
      id: idAt(bytes, start + offsets.id),
      stamp: isSettled(stamp, writtenAt) ? stamp : undefined,
      flags: (word & indexFlags.assumeUnchanged) | (word & extended ? view.getUint16(start + offsets.name) : 0),
    };
  });
  let trees: IndexTrees = new Map();
  for (let start = next; start + 8 <= end; start += 8 + view.getUint32(start + 4)) {
    // An extension with a capital letter is a cache, and may be dropped. The others change what the rows mean.
    if (bytes[start]! > 0x5a) throw fatal("a split or sparse index is not supported");
    if (decode(bytes.subarray(start, start + 4)) === "TREE")
      trees = parseIndexTrees(bytes.subarray(start + 8, start + 8 + view.getUint32(start + 4)));
  }
  return { rows, trees };
}

/** Whether two indexes are seen, without parsing them, to differ in more than their stamps. If not, they still may. */
export function plainlyDiffer(one: Uint8Array, other: Uint8Array): boolean {
  const count = wordAt(one, 8);
  if (count !== wordAt(other, 8)) return true;
  if (wordAt(one, 4) === 4 || wordAt(other, 4) === 4) return false;
  const [left, right] = [viewOf(one), viewOf(other)];
  const end = Math.min(one.length, other.length) - idSize;
  for (let [start, row] = [headerSize, 0]; row < count && start + offsets.name < end; row++) {
    const nameEnd = one.indexOf(0, afterFlags(one, start));
    if (nameEnd < 0 || wordAt(one, start + offsets.mode) !== wordAt(other, start + offsets.mode)) return true;
    const length = nameEnd + 1 - start - offsets.id;
    if (sharedLength(left, start + offsets.id, right, start + offsets.id, length) < length) return true;
    start += paddedSize(nameEnd - start);
  }
  return false;
}

function afterFlags(bytes: Uint8Array, start: number): number {
  return start + offsets.name + ((bytes[start + offsets.flags]! << 8) & extended ? 2 : 0);
}

/** Before version 4, one to eight NULs follow a name. */
function paddedSize(size: number): number {
  return (size + 8) & ~7;
}

/** The names are gathered and decoded together, which is several times quicker than one by one. */
function findRows(bytes: Uint8Array, sharesPrefixes: boolean): { starts: number[]; paths: string[]; next: number } {
  const starts: number[] = [];
  let names = new Uint8Array(bytes.length);
  let [last, filled] = [0, 0];
  let start = headerSize;
  for (let count = wordAt(bytes, 8); count > 0; count--) {
    starts.push(start);
    let next = afterFlags(bytes, start);
    let shared = 0;
    if (sharesPrefixes) {
      let dropped = bytes[next]! & 0x7f;
      while (bytes[next++]! & 0x80) dropped = ((dropped + 1) << 7) | (bytes[next]! & 0x7f);
      shared = Math.max(0, filled - last - 1) - dropped;
    }
    const nameEnd = bytes.indexOf(0, next);
    if (nameEnd < 0 || nameEnd >= bytes.length - idSize || shared < 0 || shared > longestName)
      throw fatal("index file corrupt");
    const needed = filled + shared + nameEnd - next + 1;
    if (needed > names.length) names = grown(names, 2 * needed);
    if (shared > 0) names.copyWithin(filled, last, last + shared);
    names.set(bytes.subarray(next, nameEnd), filled + shared);
    last = filled;
    filled = needed;
    start = sharesPrefixes ? nameEnd + 1 : start + paddedSize(nameEnd - start);
  }
  return { starts, paths: decode(names.subarray(0, filled)).split("\0"), next: start };
}

function grown(bytes: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(size);
  larger.set(bytes);
  return larger;
}

/** With `index.skipHash`, git writes zeros. */
function hasChecksum(bytes: Uint8Array): boolean {
  const sum = bytes.subarray(-idSize);
  return sum.every((byte) => byte === 0) || isSameBytes(sum, sha1().update(bytes.subarray(0, -idSize)).digest());
}

const extendedFlagsOf = ({ flags = 0 }: IndexEntry): number => flags & ~indexFlags.assumeUnchanged;

export function formatIndex(rows: readonly IndexRow[]): Uint8Array {
  return formatWholeIndex(rows, new Map());
}

export function formatWholeIndex(rows: readonly IndexRow[], trees: IndexTrees): Uint8Array {
  const names = encode(`${rows.map(({ path }) => path).join("\0")}\0`);
  const extension = trees.size > 0 ? formatIndexTrees(trees) : noBytes;
  const bytes = new Uint8Array(
    headerSize + rows.length * (offsets.name + 10) + names.length + 8 + extension.length + idSize,
  );
  const view = viewOf(bytes);
  bytes.set(encode("DIRC"));
  view.setUint32(4, rows.some(extendedFlagsOf) ? 3 : 2);
  view.setUint32(8, rows.length);
  let [end, nameStart] = [headerSize, 0];
  for (const row of rows) {
    const name = names.subarray(nameStart, names.indexOf(0, nameStart));
    nameStart += name.length + 1;
    end = putRow(bytes, view, end, row, name);
  }
  if (extension.length > 0) {
    bytes.set(encode("TREE"), end);
    view.setUint32(end + 4, extension.length);
    bytes.set(extension, end + 8);
    end += 8 + extension.length;
  }
  bytes.set(sha1().update(bytes.subarray(0, end)).digest(), end);
  return bytes.subarray(0, end + idSize);
}

/** Gives where the row ends. */
function putRow(bytes: Uint8Array, view: DataView, start: number, row: IndexRow, name: Uint8Array): number {
  const more = extendedFlagsOf(row);
  const nameStart = offsets.name + (more ? 2 : 0);
  const marks = ((row.flags ?? 0) & indexFlags.assumeUnchanged) | (more ? extended : 0) | (row.stage << 12);
  if (row.stamp) bytes.set(row.stamp, start);
  view.setUint32(start + offsets.mode, row.mode);
  putId(bytes, start + offsets.id, row.id);
  view.setUint16(start + offsets.flags, marks | Math.min(name.length, longestName));
  view.setUint16(start + offsets.name, more);
  bytes.set(name, start + nameStart);
  return start + paddedSize(nameStart + name.length);
}
