import type { Process, Task } from "@x/kernel";
import {
  defineUtility,
  eachInput,
  Failure,
  flag,
  type Input,
  integer,
  requireOperands,
  type Utility,
} from "@x/utility";
import { BlockReader } from "../dumps/blocks.ts";
import { newline } from "../text/ascii.ts";
import { ByteBuilder } from "../text/byte-builder.ts";
import { Alphabet, Decoder } from "./radix.ts";

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const base64 = defineEncoding("base64", `${capitals}${capitals.toLowerCase()}0123456789+/`);
export const base32 = defineEncoding("base32", `${capitals}234567`);

function defineEncoding(name: string, digits: string): Utility {
  return defineUtility({
    name,
    summary: `encode or decode ${name}`,
    usage: "[OPTION]... [FILE]",
    options: {
      decode: flag("-d, --decode", "decode"),
      ignoreGarbage: flag("-i, --ignore-garbage", "when decoding, pass over what is not in the alphabet"),
      wrap: integer("-w, --wrap=COLS", "break lines after COLS characters, not 76; 0 for never", {
        default: 76,
        invalid: "invalid wrap size",
      }),
    },
    run(process, { decode, ignoreGarbage, wrap }, operands) {
      requireOperands(operands, 0, 1);
      const alphabet = new Alphabet(digits);
      const convert = (input: Input): Task<void> =>
        decode
          ? decodeInput(process, input, new Decoder(alphabet, ignoreGarbage))
          : encodeInput(process, input, alphabet, wrap);
      return eachInput(process, operands, convert, { readError: () => "read error" });
    },
  });
}

function* encodeInput(process: Process, input: Input, alphabet: Alphabet, wrap: number): Task<void> {
  const groups = new BlockReader(input, (alphabet.bits * alphabet.groupLength) / 8);
  const width = wrap || Number.POSITIVE_INFINITY;
  const lines = new ByteBuilder();
  let column = 0;
  for (let bytes = yield* groups.read(); bytes; bytes = yield* groups.read()) {
    const text = alphabet.encode(bytes);
    for (let start = 0; start < text.length; ) {
      const end = Math.min(start + width - column, text.length);
      lines.append(text, start, end);
      column = (column + end - start) % width;
      if (column === 0) lines.push(newline);
      start = end;
    }
    yield* process.stdout.write(lines.take());
  }
  if (wrap > 0 && column > 0) yield* process.stdout.write("\n");
}

function* decodeInput(process: Process, input: Input, decoder: Decoder): Task<void> {
  while (!decoder.failed) {
    const text = yield* input.read();
    if (!text) break;
    yield* process.stdout.write(decoder.push(text));
  }
  if (!decoder.complete) throw new Failure("invalid input");
}
