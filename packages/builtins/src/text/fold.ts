import type { Process, Task } from "@x/kernel";
import { defineUtility, eachInput, flag, type Input, integer } from "@x/utility";
import { backspace, carriageReturn, newline, space, tab } from "./ascii.ts";
import { Block } from "./block.ts";
import { ByteBuilder } from "./byte-builder.ts";

export const fold = defineUtility({
  name: "fold",
  summary: "break lines at a width",
  usage: "[OPTION]... [FILE]...",
  options: {
    bytes: flag("-b, --bytes", "count bytes, not columns"),
    spaces: flag("-s, --spaces", "break after blanks"),
    width: integer("-w, --width=WIDTH, -NUM", "break at WIDTH, not 80", {
      default: 80,
      min: 1,
      invalid: "invalid number of columns",
    }),
  },
  run: (process, options, operands) => eachInput(process, operands, (input) => foldInput(process, input, options)),
});

function columnAfter(column: number, byte: number): number {
  if (byte === tab) return column + 8 - (column % 8);
  if (byte === backspace) return Math.max(0, column - 1);
  return byte === carriageReturn ? 0 : column + 1;
}

interface Settings {
  readonly bytes: boolean;
  readonly spaces: boolean;
  readonly width: number;
}

function* foldInput(process: Process, input: Input, settings: Settings): Task<void> {
  const output = new ByteBuilder();
  const line = new ByteBuilder();
  const place = { at: 0, column: 0 };
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    process.budget.require("maxStringSize", line.length);
    line.append(chunk);
    const start = foldLines(line.bytes.subarray(0, line.length), place, settings, output);
    if (start > 0) line.keepLast(line.length - start);
    place.at -= start;
    yield* process.stdout.write(output.take());
  }
  yield* process.stdout.write(line.take());
}

/** Goes on from a place in the first line, and returns the start of the last, which is unfinished. */
function foldLines(
  text: Uint8Array,
  place: { at: number; column: number },
  { bytes, spaces, width }: Settings,
  output: ByteBuilder,
): number {
  let { at, column } = place;
  let start = 0;
  const block = new Block(text);
  while (at < text.length) {
    const plainEnd = block.findBelow(space, at, Math.min(text.length, at + Math.max(0, width - column)));
    column += plainEnd - at;
    at = plainEnd;
    if (at === text.length) break;
    const byte = text[at]!;
    const next = bytes || byte >= space ? column + 1 : columnAfter(column, byte);
    if (byte !== newline && (next <= width || at === start)) {
      column = next;
      at++;
      continue;
    }
    const end = byte !== newline && spaces ? afterLastBlank(text, start, at) : at;
    output.copy(block, start, end);
    output.push(newline);
    start = byte === newline ? at + 1 : end;
    column = 0;
    at = start;
  }
  Object.assign(place, { at, column });
  return start;
}

/** `end` if there is none. */
function afterLastBlank(text: Uint8Array, start: number, end: number): number {
  for (let at = end; at > start; at--) if (text[at - 1] === space || text[at - 1] === tab) return at;
  return end;
}
