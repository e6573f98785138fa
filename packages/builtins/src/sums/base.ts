import type { Process, Task } from "@x/kernel";
import {
  defineUtility,
  eachInput,
  Failure,
  flag,
  type Input,
  integer,
  lastOf,
  type OptionValues,
  requireOperands,
  UsageFailure,
  type Utility,
  unsupported,
} from "@x/utility";
import { BlockReader } from "../dumps/blocks.ts";
import { newline } from "../text/ascii.ts";
import { ByteBuilder } from "../text/byte-builder.ts";
import { Alphabet, Decoder } from "./radix.ts";

const capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const alphanumerics = `${capitals}${capitals.toLowerCase()}0123456789`;

const alphabets = {
  base64: () => new Alphabet(`${alphanumerics}+/`),
  base64url: () => new Alphabet(`${alphanumerics}-_`),
  base32: () => new Alphabet(`${capitals}234567`),
  base32hex: () => new Alphabet(`0123456789${capitals.slice(0, 22)}`),
  base16: () => new Alphabet("0123456789ABCDEF"),
  base2msbf: () => new Alphabet("01"),
};

const options = {
  decode: flag("-d, --decode", "decode"),
  ignoreGarbage: flag("-i, --ignore-garbage", "when decoding, pass over what is not in the alphabet"),
  wrap: integer("-w, --wrap=COLS", "break lines after COLS characters, not 76; 0 for never", {
    default: 76,
    invalid: "invalid wrap size",
  }),
};

export const base64 = defineEncoding("base64");
export const base32 = defineEncoding("base32");

export const basenc = defineUtility({
  name: "basenc",
  summary: "encode or decode in one of several bases",
  usage: "[OPTION]... [FILE]",
  options: {
    encoding: lastOf({
      base64: flag("--base64", "as the base64 command"),
      base64url: flag("--base64url", "base64 with - and _, for URLs and file names"),
      base32: flag("--base32", "as the base32 command"),
      base32hex: flag("--base32hex", "base32 with the digits first"),
      base16: flag("--base16", "hexadecimal, in capitals"),
      base2msbf: flag("--base2msbf", "bits, the highest first"),
    }),
    others: unsupported("--base2lsbf, --z85"),
    ...options,
  },
  run(process, values, operands) {
    if (!values.encoding) throw new UsageFailure("missing encoding type");
    return convert(process, alphabets[values.encoding](), values, operands);
  },
});

function defineEncoding(name: keyof typeof alphabets): Utility {
  return defineUtility({
    name,
    summary: `encode or decode ${name}`,
    usage: "[OPTION]... [FILE]",
    options,
    run: (process, values, operands) => convert(process, alphabets[name](), values, operands),
  });
}

function convert(
  process: Process,
  alphabet: Alphabet,
  { decode, ignoreGarbage, wrap }: OptionValues<typeof options>,
  operands: readonly string[],
): Task<number> {
  requireOperands(operands, 0, 1);
  const convertInput = (input: Input): Task<void> =>
    decode
      ? decodeInput(process, input, new Decoder(alphabet, ignoreGarbage))
      : encodeInput(process, input, alphabet, wrap);
  return eachInput(process, operands, convertInput, { readError: () => "read error" });
}

function* encodeInput(process: Process, input: Input, alphabet: Alphabet, wrap: number): Task<void> {
  const groups = new BlockReader(input, (alphabet.bits * alphabet.groupLength) / 8);
  const width = wrap || Number.POSITIVE_INFINITY;
  const lines = new ByteBuilder();
  let column = 0;
  for (let bytes = yield* groups.read(); bytes; bytes = yield* groups.read()) {
    column = appendWrapped(lines, alphabet.encode(bytes), column, width);
    yield* process.stdout.write(lines.take());
  }
  if (wrap > 0 && column > 0) yield* process.stdout.write("\n");
}

/** Returns the column that it ends in. */
function appendWrapped(lines: ByteBuilder, text: Uint8Array, column: number, width: number): number {
  let start = 0;
  for (let end = width - column; end <= text.length; start = end, end += width) {
    lines.append(text, start, end);
    lines.push(newline);
  }
  lines.append(text, start);
  return text.length - start + (start === 0 ? column : 0);
}

function* decodeInput(process: Process, input: Input, decoder: Decoder): Task<void> {
  while (!decoder.failed) {
    const text = yield* input.read();
    if (!text) break;
    yield* process.stdout.write(decoder.push(text));
  }
  if (!decoder.complete) throw new Failure("invalid input");
}
