import { encode, piecesOf, type Task } from "@x/kernel";
import type { Output } from "./output.ts";

const namedEscapes: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  "\x07": "\\a",
  "\b": "\\b",
  "\f": "\\f",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\v": "\\v",
};

function showByte(byte: number): string {
  const character = String.fromCharCode(byte);
  return (
    namedEscapes[character] ?? (byte >= 0x20 && byte < 0x7f ? character : `\\${byte.toString(8).padStart(3, "0")}`)
  );
}

function* bytesOf(text: string): Iterable<number> {
  for (const piece of piecesOf(text)) yield* encode(piece);
}

const pieceLength = 4096;

/** Writes text as `l` shows it, folded to `width` unless that is 0. */
export function* writeListing(text: string, width: number, output: Output): Task<void> {
  let piece = "";
  let column = 0;
  for (const byte of bytesOf(text)) {
    const shown = showByte(byte);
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
