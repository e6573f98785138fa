import type { FileType, Process, Stat } from "@x/kernel";
import { fileTime, formatMode, type Moment } from "@x/utility";
import { capacityOf, fileSystemName } from "../capacity.ts";
import { describeType, deviceNumbers, ownerName } from "../describe.ts";
import { allocatedBytes, blockSize } from "../sizes.ts";

/** What a directive stands for. A number's `letter` is its conversion in C, and a time is shown as seconds or as a date. */
export type Field =
  | string
  | { readonly kind: "number"; readonly value: number; readonly letter: "u" | "o" | "x" }
  | { readonly kind: "seconds" | "date"; readonly time: Moment };

export type Fields = Readonly<Record<string, Field>>;

const typeBits: Readonly<Record<FileType, number>> = {
  file: 0o100000,
  directory: 0o040000,
  symlink: 0o120000,
  fifo: 0o010000,
  device: 0o020000,
};

function number(value: number, letter: "u" | "o" | "x" = "u"): Field {
  return { kind: "number", value, letter };
}

export function fileFields(process: Process, path: string, stat: Stat, quotedName: string): Fields {
  const [major, minor] = stat.type === "device" ? deviceNumbers(path, stat) : [0, 0];
  const device = Math.abs(stat.device);
  const owner = ownerName(process, stat.owner);
  return {
    a: number(stat.mode, "o"),
    A: formatMode(stat),
    b: number(allocatedBytes(stat) / 512),
    B: number(512),
    d: number(device),
    D: number(device, "x"),
    Hd: number(device >> 8),
    Ld: number(device & 0xff),
    f: number(typeBits[stat.type] | stat.mode, "x"),
    F: describeType(stat),
    g: number(stat.owner),
    G: owner,
    h: number(stat.links),
    i: number(stat.inode),
    m: "/",
    n: path,
    N: quotedName,
    o: number(blockSize),
    s: number(stat.size),
    r: number((major << 8) | minor),
    R: number((major << 8) | minor, "x"),
    Hr: number(major),
    Lr: number(minor),
    t: number(major, "x"),
    T: number(minor, "x"),
    u: number(stat.owner),
    U: owner,
    w: "-",
    W: { kind: "seconds", time: { seconds: 0, nanoseconds: 0 } },
    x: { kind: "date", time: fileTime(stat, "atime") },
    X: { kind: "seconds", time: fileTime(stat, "atime") },
    y: { kind: "date", time: fileTime(stat, "mtime") },
    Y: { kind: "seconds", time: fileTime(stat, "mtime") },
    z: { kind: "date", time: fileTime(stat, "ctime") },
    Z: { kind: "seconds", time: fileTime(stat, "ctime") },
  };
}

export function fileSystemFields(process: Process, path: string): Fields {
  const { bytes, usedBytes, entries, usedEntries } = capacityOf(process);
  const free = number(Math.floor((bytes - usedBytes) / blockSize));
  return {
    a: free,
    b: number(Math.floor(bytes / blockSize)),
    c: number(entries),
    d: number(entries - usedEntries),
    f: free,
    i: number(0, "x"),
    l: number(255),
    n: path,
    s: number(blockSize),
    S: number(blockSize),
    t: number(0, "x"),
    T: fileSystemName,
  };
}
