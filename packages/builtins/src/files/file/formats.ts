import { formatTime, timeZone } from "@x/utility";

export interface Kind {
  readonly description: string;
  readonly mime: string;
  /** `binary` unless set. */
  readonly encoding?: string;
}

/** The start of a file, with one character for each byte. */
type Head = string;

function little(head: Head, at: number, length: number): number {
  return Array.from(head.slice(at, at + length)).reduceRight((value, byte) => value * 256 + byte.charCodeAt(0), 0);
}

function big(head: Head, at: number, length: number): number {
  return Array.from(head.slice(at, at + length)).reduce((value, byte) => value * 256 + byte.charCodeAt(0), 0);
}

function png(head: Head): string {
  const colors =
    [" grayscale", "", "/color RGB", " colormap", " gray+alpha", "", "/color RGBA"][big(head, 25, 1)] ?? "";
  return `PNG image data, ${big(head, 16, 4)} x ${big(head, 20, 4)}, ${big(head, 24, 1)}-bit${colors}, ${big(head, 28, 1) ? "" : "non-"}interlaced`;
}

function gzip(head: Head, whole: boolean): string {
  const time = little(head, 4, 4) * 1000;
  const parts = [
    "gzip compressed data",
    (big(head, 3, 1) & 12) === 8 && `was "${head.slice(10, head.indexOf("\0", 10))}"`,
    time > 0 && `last modified: ${formatTime("%a %b %e %T %Y", time, timeZone("UTC"))}`,
    head[8] === "\x02" && "max compression",
    head[8] === "\x04" && "max speed",
    head[9] === "\x03" && "from Unix",
    whole && `original size modulo 2^32 ${little(head, head.length - 4, 4)}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function zip(head: Head): string {
  const method = little(head, 8, 2);
  const name = { 0: "store", 8: "deflate" }[method] ?? method;
  return `Zip archive data, at least v${(little(head, 4, 1) / 10).toFixed(1)} to extract, compression method=${name}`;
}

type Format = readonly [
  offset: number,
  magic: string,
  mime: string,
  describe: string | ((head: Head, whole: boolean) => string),
];

const formats: readonly Format[] = [
  [0, "\x89PNG\r\n\x1a\n", "image/png", png],
  [
    0,
    "GIF8",
    "image/gif",
    (head) => `GIF image data, version ${head.slice(3, 6)}, ${little(head, 6, 2)} x ${little(head, 8, 2)}`,
  ],
  [0, "\xff\xd8\xff", "image/jpeg", "JPEG image data"],
  [8, "WEBPVP8", "image/webp", "RIFF (little-endian) data, Web/P image"],
  [0, "%PDF-", "application/pdf", (head) => `PDF document, version ${head.slice(5, 8)}`],
  [0, "\x1f\x8b", "application/gzip", gzip],
  [4, "1AY&SY", "application/x-bzip2", (head) => `bzip2 compressed data, block size = ${head[3]}00k`],
  [
    0,
    "\xfd7zXZ\0",
    "application/x-xz",
    (head) => `XZ compressed data, checksum ${{ 1: "CRC32", 4: "CRC64", 10: "SHA-256" }[big(head, 7, 1)] ?? "NONE"}`,
  ],
  [
    0,
    "(\xb5/\xfd",
    "application/zstd",
    (head) => `Zstandard compressed data (v0.8+)${big(head, 4, 1) & 3 ? "" : ", Dictionary ID: None"}`,
  ],
  [0, "PK\x03\x04", "application/zip", zip],
  [0, "PK\x05\x06", "application/zip", "Zip archive data (empty)"],
  [257, "ustar  \0", "application/x-tar", "POSIX tar archive (GNU)"],
  [257, "ustar\0", "application/x-tar", "POSIX tar archive"],
  [0, "SQLite format 3\0", "application/vnd.sqlite3", "SQLite 3.x database"],
  [0, "\0asm\x01", "application/wasm", "WebAssembly (wasm) binary module version 0x1 (MVP)"],
  [
    0,
    "\x7fELF",
    "application/x-executable",
    (head) => `ELF ${32 * big(head, 4, 1)}-bit ${head[5] === "\x01" ? "LSB" : "MSB"}`,
  ],
];

/** Knows a file by its magic number. `whole` tells whether `head` is all of it. */
export function binaryFormat(head: Head, whole: boolean): Kind | undefined {
  const format = formats.find(([offset, magic]) => head.startsWith(magic, offset));
  if (!format) return undefined;
  const [, , mime, describe] = format;
  return { mime, description: typeof describe === "string" ? describe : describe(head, whole) };
}
