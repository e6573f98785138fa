import type { Process, Task } from "@x/kernel";
import { defineUtility, eachInput, flag, type Input, integer } from "@x/utility";
import { backspace, carriageReturn, newline, space, tab } from "./ascii.ts";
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

function* foldInput(
  process: Process,
  input: Input,
  { bytes, spaces, width }: { bytes: boolean; spaces: boolean; width: number },
): Task<void> {
  const advance = bytes ? (column: number) => column + 1 : columnAfter;
  const output = new ByteBuilder();
  const line = new ByteBuilder();
  let column = 0;
  const breakAt = (end: number): void => {
    output.append(line.bytes, 0, end);
    output.push(newline);
    line.keepLast(line.length - end);
    column = 0;
    for (let index = 0; index < line.length; index++) column = advance(column, line.bytes[index]!);
  };
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    process.budget.require("maxStringSize", line.length);
    for (const byte of chunk) {
      if (byte === newline) {
        breakAt(line.length);
        continue;
      }
      while (line.length > 0 && advance(column, byte) > width) breakAt((spaces && afterLastBlank(line)) || line.length);
      column = advance(column, byte);
      line.push(byte);
    }
    yield* process.stdout.write(output.take());
  }
  yield* process.stdout.write(line.take());
}

function afterLastBlank({ bytes, length }: ByteBuilder): number {
  let end = length;
  while (end > 0 && bytes[end - 1] !== space && bytes[end - 1] !== tab) end--;
  return end;
}
