import { chunkSize, type Process, type Task, turn } from "@x/kernel";
import { defineUtility, eachInput, flag } from "@x/utility";
import { type Cursor, readUtf8 } from "../encodings/utf8.ts";
import { newline } from "./ascii.ts";
import { Lines } from "./lines.ts";

export const rev = defineUtility({
  name: "rev",
  summary: "reverse the characters of each line",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with util-linux) 2.38",
  options: { zero: flag("-0, --zero", "lines end with NUL, not newline") },
  run: (process, { zero }, operands) =>
    eachInput(process, operands, (input) => reverseLines(process, new Lines(process, input, zero ? 0 : newline)), {
      openError: (name) => `cannot open ${name}`,
    }),
});

function* reverseLines({ stdout }: Process, lines: Lines): Task<void> {
  while (yield* lines.refill()) {
    const cursor = { bytes: lines.bytes, at: 0 };
    const output = new Uint8Array(lines.bytes.length);
    for (; lines.step(); cursor.at++) {
      const { start, end } = lines;
      for (; cursor.at + chunkSize < end; yield turn) mirror(cursor, cursor.at + chunkSize, start + end, output);
      mirror(cursor, end, start + end, output);
      output[end] = lines.delimiter;
    }
    yield* stdout.write(lines.unterminated ? output.subarray(0, -1) : output);
  }
}

/** Copies each character that starts before `stop`, so that what began at `at` ends at `sum - at`. */
function mirror(cursor: Cursor, stop: number, sum: number, output: Uint8Array): void {
  const { bytes } = cursor;
  let { at } = cursor;
  while (at < stop) {
    const byte = bytes[at]!;
    if (byte < 0x80) {
      output[sum - ++at] = byte;
      continue;
    }
    cursor.at = at;
    readUtf8(cursor);
    for (let to = sum - cursor.at; at < cursor.at; ) output[to++] = bytes[at++]!;
  }
  cursor.at = at;
}
