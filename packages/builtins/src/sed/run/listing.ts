import { encode, piecesOf, type Task } from "@x/kernel";
import { showByte } from "../../text/ascii.ts";
import type { Output } from "./output.ts";

function* bytesOf(text: string): Iterable<number> {
  for (const piece of piecesOf(text)) yield* encode(piece);
}

const pieceLength = 4096;
const backslash = 0x5c;

/** Writes text as `l` shows it, folded to `width` unless that is 0. */
export function* writeListing(text: string, width: number, output: Output): Task<void> {
  let piece = "";
  let column = 0;
  for (const byte of bytesOf(text)) {
    const shown = byte === backslash ? "\\\\" : showByte(byte);
    if (width > 0 && column + shown.length >= width) {
      yield* output.line(`${piece}\\`);
      piece = "";
      column = 0;
    } else if (piece.length > pieceLength) {
      yield* output.write(piece);
      piece = "";
    }
    piece += shown;
    column += shown.length;
  }
  yield* output.line(`${piece}$`);
}
