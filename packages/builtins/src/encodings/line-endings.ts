import { type Budget, chunkSize, type Task, turn } from "@x/kernel";
import { carriageReturn, newline } from "../text/ascii.ts";
import { ByteBuilder } from "../text/byte-builder.ts";
import { utf8, WideCharset } from "./charsets.ts";

export type Mark = "no_bom" | "UTF-8" | "UTF-16LE" | "UTF-16BE";

export const utf8Mark = Uint8Array.of(0xef, 0xbb, 0xbf);

/** Takes off a byte order mark, and turns UTF-16 into UTF-8. There is no `body` if the UTF-16 is malformed. */
export function readMarked(bytes: Uint8Array): { mark: Mark; body: Uint8Array | undefined } {
  if (utf8Mark.every((byte, index) => bytes[index] === byte)) return { mark: "UTF-8", body: bytes.subarray(3) };
  const order = ({ "255,254": "LE", "254,255": "BE" } as const)[bytes.subarray(0, 2).join()];
  if (!order) return { mark: "no_bom", body: bytes };
  const mark = `UTF-16${order}` as const;
  const source = new WideCharset(2, order);
  const output = new ByteBuilder(bytes.length);
  for (const cursor = { bytes, at: 2 }; cursor.at < bytes.length; ) {
    const codePoint = source.read(cursor);
    if (codePoint < 0) return { mark, body: undefined };
    utf8.write(codePoint, output);
  }
  return { mark, body: output.take() };
}

/** The offset of the first byte that text would not hold, or -1. */
export function findBinary(bytes: Uint8Array): number {
  for (let index = 0; index < bytes.length; index++) if (bytes[index]! < 0x20 && isBinary(bytes[index]!)) return index;
  return -1;
}

/** Asked of control characters. */
function isBinary(byte: number): boolean {
  return byte !== 0x09 && byte !== newline && byte !== 0x0c && byte !== carriageReturn;
}

export function countEndings(bytes: Uint8Array): { dos: number; unix: number; mac: number } {
  const counts = { dos: 0, unix: 0, mac: 0 };
  for (let index = 0; index < bytes.length; index++) {
    if (bytes[index] === newline) counts[bytes[index - 1] === carriageReturn ? "dos" : "unix"]++;
    else if (bytes[index] === carriageReturn && bytes[index + 1] !== newline) counts.mac++;
  }
  return counts;
}

/** Puts `replacement` for each line ending of one kind. */
export function* replaceEndings(
  bytes: Uint8Array,
  kind: "dos" | "unix" | "mac",
  replacement: string,
  budget: Budget,
): Task<Uint8Array> {
  const output = new ByteBuilder(bytes.length);
  for (let index = 0; index < bytes.length; ) {
    index = replaceSome(bytes, index, kind, replacement, output);
    if (budget.tick(chunkSize >> 4)) yield turn;
  }
  return output.take();
}

/** Returns how far it got. */
function replaceSome(
  bytes: Uint8Array,
  from: number,
  kind: "dos" | "unix" | "mac",
  replacement: string,
  output: ByteBuilder,
): number {
  const end = Math.min(bytes.length, from + chunkSize);
  let copied = from;
  let index = from;
  for (; index < end; index++) {
    const byte = bytes[index]!;
    if (byte > carriageReturn) continue;
    const isPair = byte === carriageReturn && bytes[index + 1] === newline;
    const start = isPair ? index++ : index;
    if (isPair ? kind !== "dos" : kind === "dos" || byte !== (kind === "mac" ? carriageReturn : newline)) continue;
    output.append(bytes, copied, start);
    output.appendAscii(replacement);
    copied = index + 1;
  }
  output.append(bytes, copied, index);
  return index;
}
