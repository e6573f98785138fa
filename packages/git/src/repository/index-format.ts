import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { sha1 } from "@x/codecs";
import { concatBytes, decode, encode, noBytes, type Stat } from "@x/kernel";
import { fatal } from "../failure.ts";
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
const extended = 0x4000;
const longestName = 0xfff;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const timeAt = (view: DataView, offset: number): number =>
  view.getUint32(offset) * 1000 + view.getUint32(offset + 4) / 1e6;

export function stampOf(stat: Stat): Uint8Array {
  const stamp = new Uint8Array(offsets.id);
  const view = viewOf(stamp);
  for (const field of ["ctime", "mtime"] as const) {
    view.setUint32(offsets[field], stat[field] / 1000);
    view.setUint32(offsets[field] + 4, (stat[field] % 1000) * 1e6);
  }
  view.setUint32(offsets.inode, stat.inode);
  view.setUint32(offsets.user, stat.owner);
  view.setUint32(offsets.group, stat.owner);
  view.setUint32(offsets.size, stat.size);
  return stamp;
}

export function matchesStamp(stamp: Uint8Array, { size, mtime, ctime }: Stat): boolean {
  const view = viewOf(stamp);
  const isNear = (offset: number, time: number): boolean => Math.abs(timeAt(view, offset) - time) < 1;
  return view.getUint32(offsets.size) === size && isNear(offsets.mtime, mtime) && isNear(offsets.ctime, ctime);
}

/** Reads versions 2 to 4. A file no older than the index may have changed unseen, so it loses its stamp. */
export function parseIndex(bytes: Uint8Array, writtenAt: number): IndexRow[] {
  const view = viewOf(bytes);
  const end = bytes.length - 20;
  if (end < 12 || decode(bytes.subarray(0, 4)) !== "DIRC" || !hasChecksum(bytes)) throw fatal("index file corrupt");
  const version = view.getUint32(4);
  if (version < 2 || version > 4) throw fatal(`index version ${version} is not supported`);
  const rows: IndexRow[] = [];
  let name = noBytes;
  let start = 12;
  for (let count = view.getUint32(8); count > 0; count--) {
    if (start + offsets.name >= end) throw fatal("index file corrupt");
    const word = view.getUint16(start + offsets.flags);
    let next = start + offsets.name + (word & extended ? 2 : 0);
    let shared = noBytes;
    if (version === 4) {
      let dropped = bytes[next]! & 0x7f;
      while (bytes[next++]! & 0x80) dropped = ((dropped + 1) << 7) | (bytes[next]! & 0x7f);
      shared = name.subarray(0, name.length - dropped);
    }
    const nameEnd = bytes.indexOf(0, next);
    name = version === 4 ? concatBytes([shared, bytes.subarray(next, nameEnd)]) : bytes.subarray(next, nameEnd);
    rows.push({
      path: decode(name),
      stage: (word >> 12) & 3,
      mode: view.getUint32(start + offsets.mode),
      id: bytesToHex(bytes.subarray(start + offsets.id, start + offsets.flags)),
      stamp:
        timeAt(view, start + offsets.mtime) + 1 < writtenAt ? bytes.subarray(start, start + offsets.id) : undefined,
      flags: (word & indexFlags.assumeUnchanged) | (word & extended ? view.getUint16(start + offsets.name) : 0),
    });
    start = version === 4 ? nameEnd + 1 : start + ((nameEnd - start + 8) & ~7);
  }
  // An extension with a capital letter is a cache, and may be dropped. The others change what the rows mean.
  for (; start + 8 <= end; start += 8 + view.getUint32(start + 4)) {
    if (bytes[start]! > 0x5a) throw fatal("a split or sparse index is not supported");
  }
  return rows;
}

/** With `index.skipHash`, git writes zeros. */
function hasChecksum(bytes: Uint8Array): boolean {
  const sum = bytes.subarray(-20);
  return sum.every((byte) => byte === 0) || bytesToHex(sum) === sha1().update(bytes.subarray(0, -20)).hex();
}

const extendedFlagsOf = ({ flags = 0 }: IndexEntry): number => flags & ~indexFlags.assumeUnchanged;

export function formatIndex(rows: readonly IndexRow[]): Uint8Array {
  const header = new Uint8Array(12);
  header.set(encode("DIRC"));
  viewOf(header).setUint32(4, rows.some(extendedFlagsOf) ? 3 : 2);
  viewOf(header).setUint32(8, rows.length);
  const body = concatBytes([header, ...rows.map(formatRow)]);
  return concatBytes([body, sha1().update(body).digest()]);
}

function formatRow(row: IndexRow): Uint8Array {
  const name = encode(row.path);
  const more = extendedFlagsOf(row);
  const nameStart = offsets.name + (more ? 2 : 0);
  const bytes = new Uint8Array((nameStart + name.length + 8) & ~7);
  const view = viewOf(bytes);
  const marks = ((row.flags ?? 0) & indexFlags.assumeUnchanged) | (more ? extended : 0) | (row.stage << 12);
  if (row.stamp) bytes.set(row.stamp);
  view.setUint32(offsets.mode, row.mode);
  bytes.set(hexToBytes(row.id), offsets.id);
  view.setUint16(offsets.flags, marks | Math.min(name.length, longestName));
  view.setUint16(offsets.name, more);
  bytes.set(name, nameStart);
  return bytes;
}
