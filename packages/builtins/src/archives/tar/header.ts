import { byteLength, concatBytes, decode, encode } from "@x/kernel";
import { space, zero } from "../../text/ascii.ts";

export const blockSize = 512;

export type Kind = "file" | "link" | "symlink" | "directory" | "fifo" | "device" | "unsupported";

export interface Member {
  readonly name: string;
  readonly kind: Kind;
  readonly mode: number;
  readonly size: number;
  /** In milliseconds. */
  readonly mtime: number;
  /** Of either kind of link. */
  readonly target: string;
  readonly uid: number;
  readonly gid: number;
  readonly owner: string;
  readonly group: string;
  readonly device?: readonly [major: number, minor: number] | undefined;
}

export type ArchiveFormat = "gnu" | "ustar" | "pax";

/** Each field's offset and length. */
const fields = {
  name: [0, 100],
  mode: [100, 8],
  uid: [108, 8],
  gid: [116, 8],
  size: [124, 12],
  mtime: [136, 12],
  checksum: [148, 8],
  type: [156, 1],
  target: [157, 100],
  magic: [257, 8],
  owner: [265, 32],
  group: [297, 32],
  major: [329, 8],
  minor: [337, 8],
  prefix: [345, 155],
} as const;

type Field = keyof typeof fields;

const types: Record<Kind, string> = {
  file: "07",
  link: "1",
  symlink: "2",
  directory: "5D",
  fifo: "6",
  device: "34",
  unsupported: "SM",
};

function slot(block: Uint8Array, field: Field): Uint8Array {
  const { 0: offset, 1: length } = fields[field];
  return block.subarray(offset, offset + length);
}

export function untilNul(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Octal or, if the top bit is set, two's complement. */
function readNumeric(block: Uint8Array, field: Field): number {
  const { 0: start, 1: length } = fields[field];
  const isOctal = block[start]! < 128;
  let value = block[start] === 255 ? -1 : 0;
  let at = isOctal ? start : start + 1;
  const end = start + length;
  if (!isOctal) for (; at < end; at++) value = value * 256 + block[at]!;
  while (at < end && (block[at] === space || (block[at]! >= 9 && block[at]! <= 13))) at++;
  if (at < end && block[at] !== 0 && block[at]! >> 3 !== zero >> 3) return Number.NaN;
  for (; at < end && block[at]! >> 3 === zero >> 3; at++) value = value * 8 + block[at]! - zero;
  return value;
}

/** The checksum's own field counts as spaces. */
function checksumOf(block: Uint8Array): number {
  const { 0: start, 1: length } = fields.checksum;
  let sum = 0;
  for (let at = 0; at < blockSize; at++) sum += block[at]!;
  for (let at = start; at < start + length; at++) sum += space - block[at]!;
  return sum;
}

/** `type` is the header's own letter. The result is `undefined` if the block is no header. */
export function parseHeader(block: Uint8Array): (Member & { type: string }) | undefined {
  const text = (field: Field): string => (block[fields[field][0]] === 0 ? "" : untilNul(slot(block, field)));
  const number = (field: Field): number => readNumeric(block, field);
  if (block.length < blockSize || number("checksum") !== checksumOf(block) || !(number("size") >= 0)) return undefined;
  const prefix = text("magic") === "ustar" ? text("prefix") : "";
  const name = prefix ? `${prefix}/${text("name")}` : text("name");
  const type = text("type") || "0";
  const kind = (Object.keys(types) as Kind[]).find((each) => types[each].includes(type)) ?? "file";
  return {
    name,
    type,
    kind: kind === "file" && name.endsWith("/") ? "directory" : kind,
    mode: number("mode") & 0o7777,
    size: type === "1" || type === "5" ? 0 : number("size"),
    mtime: 1000 * number("mtime") || 0,
    target: text("target"),
    uid: number("uid"),
    gid: number("gid"),
    owner: text("owner"),
    group: text("group"),
    device: kind === "device" ? [number("major"), number("minor")] : undefined,
  };
}

/** In octal with a NUL after it, or else in two's complement with the top bit set. */
function writeNumeric(block: Uint8Array, field: Field, value: number, length: number = fields[field][1]): void {
  const start = fields[field][0];
  const isOctal = value >= 0 && value < 8 ** (length - 1);
  const base = isOctal ? 8 : 256;
  for (let at = start + length - (isOctal ? 2 : 1), rest = value; at >= start; at--) {
    const next = Math.floor(rest / base);
    block[at] = rest - base * next + (isOctal ? zero : 0);
    rest = next;
  }
  if (!isOctal) block[start]! |= 128;
}

function writeText(block: Uint8Array, field: Field, text: string): void {
  if (text === "") return;
  const bytes = encode(text);
  const { 0: offset, 1: length } = fields[field];
  block.set(bytes.length > length ? bytes.subarray(0, length) : bytes, offset);
}

function formatBlock(member: Member, type: string, format: ArchiveFormat, prefix = ""): Uint8Array {
  const block = new Uint8Array(blockSize);
  for (const field of ["name", "target", "owner", "group"] as const) writeText(block, field, member[field]);
  writeText(block, "type", type);
  writeText(block, "magic", format === "gnu" ? "ustar  " : "ustar\x0000");
  writeText(block, "prefix", prefix);
  for (const field of ["mode", "uid", "gid", "size"] as const) writeNumeric(block, field, member[field]);
  if (member.device) {
    writeNumeric(block, "major", member.device[0]);
    writeNumeric(block, "minor", member.device[1]);
  }
  writeNumeric(block, "mtime", Math.floor(member.mtime / 1000));
  writeNumeric(block, "checksum", checksumOf(block), 7);
  block[fields.checksum[0] + 7] = space;
  return block;
}

export function paddingAfter(size: number): number {
  return (blockSize - (size % blockSize)) % blockSize;
}

/** A record's length counts its own digits. */
function paxRecord(key: string, value: string): string {
  const body = ` ${key}=${value}\n`;
  const { length } = encode(body);
  return `${length + `${length + `${length}`.length}`.length}${body}`;
}

/** A member's header, after whatever carries its long names. It is `undefined` if the format cannot hold them. */
export function formatHeader(member: Member, format: ArchiveFormat): Uint8Array | undefined {
  const { name, target, kind } = member;
  const isLong = (text: string, field: Field = "name"): boolean => byteLength(text) > fields[field][1];
  const type = types[kind][0]!;
  if (!isLong(name) && !isLong(target)) return formatBlock(member, type, format);
  if (format === "ustar") {
    if (isLong(target)) return undefined;
    let cut = name.indexOf("/", 1);
    while (cut > 0 && isLong(name.slice(cut + 1))) cut = name.indexOf("/", cut + 1);
    if (cut < 0 || cut === name.length - 1 || isLong(name.slice(0, cut), "prefix")) return undefined;
    return formatBlock({ ...member, name: name.slice(cut + 1) }, type, format, name.slice(0, cut));
  }
  const extension = (letter: string, text: string): Uint8Array[] => {
    const data = encode(text);
    const label = format === "gnu" ? "././@LongLink" : "./PaxHeaders/entry";
    const carrier = { name: label, kind, mode: 0o644, size: data.length, mtime: 0, target: "", uid: 0, gid: 0 };
    const owner = member.owner && "root";
    return [
      formatBlock({ ...carrier, owner, group: owner }, letter, format),
      data,
      new Uint8Array(paddingAfter(data.length)),
    ];
  };
  const long = (
    [
      ["K", "linkpath", target],
      ["L", "path", name],
    ] as const
  ).filter(([, , text]) => isLong(text));
  const records = long.map(([, key, text]) => paxRecord(key, text)).join("");
  const extensions =
    format === "gnu" ? long.flatMap(([letter, , text]) => extension(letter, `${text}\0`)) : extension("x", records);
  return concatBytes([...extensions, formatBlock(member, type, format)]);
}
