import { type Budget, encode, type Task, turn } from "@x/kernel";
import { byteSet, carriageReturn, newline, space } from "../text/ascii.ts";
import { Block } from "../text/block.ts";
import { ByteBuilder } from "../text/byte-builder.ts";

export type Mark = "no_bom" | "UTF-8" | "UTF-16LE" | "UTF-16BE";

export const utf8Mark = Uint8Array.of(0xef, 0xbb, 0xbf);

/** Takes off a byte order mark, and turns UTF-16 into UTF-8. There is no `body` if the UTF-16 is malformed. */
export function readMarked(bytes: Uint8Array): { mark: Mark; body: Uint8Array | undefined } {
  if (utf8Mark.every((byte, index) => bytes[index] === byte)) return { mark: "UTF-8", body: bytes.subarray(3) };
  const order = ({ "255,254": "LE", "254,255": "BE" } as const)[bytes.subarray(0, 2).join()];
  if (!order) return { mark: "no_bom", body: bytes };
  const mark = `UTF-16${order}` as const;
  try {
    return { mark, body: encode(new TextDecoder(mark, { fatal: true }).decode(bytes)) };
  } catch {
    return { mark, body: undefined };
  }
}

/** The offset of the first byte that text would not hold, or -1. */
export function findBinary(bytes: Uint8Array): number {
  const block = new Block(bytes);
  for (let at = block.findBelow(space, 0); at < bytes.length; at = block.findBelow(space, at + 1))
    if (!controlsOfText[bytes[at]!]) return at;
  return -1;
}

const controlsOfText = /* @__PURE__ */ byteSet("\t\n\f\r");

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
  const block = new Block(bytes);
  const output = new ByteBuilder(bytes.length + (bytes.length >> 4));
  const mark = kind === "unix" ? newline : carriageReturn;
  let copied = 0;
  for (let at = block.find(mark, 0); at < bytes.length; at = block.find(mark, at + 1)) {
    if (budget.tick()) yield turn;
    const isPair = kind === "unix" ? at > 0 && bytes[at - 1] === carriageReturn : bytes[at + 1] === newline;
    if (isPair !== (kind === "dos")) continue;
    output.copy(block, copied, at);
    output.appendAscii(replacement);
    copied = at + (isPair ? 2 : 1);
  }
  output.copy(block, copied, bytes.length);
  return output.bytes.subarray(0, output.length);
}
