import { concatBytes, done, noBytes, type Process, type Task, type Writer } from "@x/kernel";
import { defineUtility, eachInput, Failure, flag, type Input, orFail, text, unsupported } from "@x/utility";
import { ByteBuilder } from "../text/byte-builder.ts";
import { Characters, type Charset, charsetNames, findCharset } from "./charsets.ts";
import { transliterate } from "./transliterate.ts";

interface Conversion {
  readonly source: Charset;
  readonly target: Charset;
  readonly approximate: boolean;
  /** What cannot be converted stops the conversion, or is dropped, with or without a complaint at the end. */
  readonly onIllegal: "stop" | "complain" | "drop";
}

export const iconv = defineUtility({
  name: "iconv",
  summary: "convert text from one encoding to another",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with GNU libc) 2.36",
  usageStatus: 64,
  options: {
    from: text("-f, --from-code=NAME", "the encoding of the input, UTF-8 unless set", { default: "" }),
    to: text("-t, --to-code=NAME", "the encoding of the output; it may end in //TRANSLIT or //IGNORE", { default: "" }),
    list: flag("-l, --list", "list the encodings"),
    drop: flag("-c", "leave out what cannot be converted"),
    output: text("-o, --output=FILE", "write to FILE", { default: "-" }),
    silent: flag("-s, --silent", "print no warnings; there are none"),
    verbose: unsupported("--verbose"),
  },
  *run(process, { from, to, list, drop, output }, operands) {
    if (list) {
      yield* process.stdout.write(charsetNames.map((name) => `${name}//\n`).join(""));
      return 0;
    }
    requireCharset(from, "from");
    const ignoring = /[/,]IGNORE/i.test(to) ? "complain" : "stop";
    const settings = { target: requireCharset(to, "to"), approximate: /[/,]TRANSLIT/i.test(to) };
    // A file that exists may also be an input, so it is written only once all has been converted.
    const pending: Uint8Array[] = [];
    let file: Writer | undefined = output === "-" ? process.stdout : undefined;
    if (!file && !(yield* process.files.probe(output))) file = yield* openOutput(process, output);
    const write = (bytes: Uint8Array): Task<void> => {
      if (file) return file.write(bytes);
      process.hold(bytes.length);
      pending.push(bytes);
      return done;
    };
    const status = yield* eachInput(
      process,
      operands,
      (input) =>
        convert(input, write, {
          ...settings,
          source: requireCharset(from, "from"),
          onIllegal: drop ? "drop" : ignoring,
        }),
      { openError: (name) => `cannot open input file \`${name}'`, readError: () => "error while reading the input" },
    );
    if (!file && status === 0) yield* (yield* openOutput(process, output)).write(concatBytes(pending));
    return status;
  },
});

function openOutput({ files }: Process, name: string): Task<Writer> {
  return orFail("cannot open output file", files.open(name, "write"));
}

function requireCharset(name: string, direction: string): Charset {
  const charset = findCharset(name.split("/")[0]!);
  if (!charset) throw new Failure(`conversion ${direction} \`${name}' is not supported; iconv -l lists what is`);
  return charset;
}

function* convert(input: Input, write: (bytes: Uint8Array) => Task<void>, conversion: Conversion): Task<void> {
  const { source, target, approximate, onIllegal } = conversion;
  const output = new ByteBuilder();
  let characters = new Characters(0);
  let spare = noBytes;
  let offset = 0;
  let dropped = false;
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    const bytes = spare.length > 0 ? concatBytes([spare, chunk]) : chunk;
    if (bytes.length > characters.points.length) characters = new Characters(bytes.length + 4);
    source.read(bytes, characters);
    const { points, starts, count } = characters;
    let index = target.write(points, 0, count, output);
    for (; index < count; index = target.write(points, index + 1, count, output)) {
      if (approximate && points[index]! >= 0) writeStandIn(points[index]!, output, target);
      else if (onIllegal === "stop") break;
      else dropped = true;
    }
    yield* write(output.take());
    offset += starts[index]!;
    if (index < count) throw new Failure(`illegal input sequence at position ${offset}`);
    spare = bytes.subarray(starts[count]);
  }
  if (spare.length > 0) throw new Failure("incomplete character or shift sequence at end of buffer");
  if (dropped && onIllegal === "complain") throw new Failure(`illegal input sequence at position ${offset}`);
}

function writeStandIn(point: number, output: ByteBuilder, target: Charset): void {
  const standIn = Int32Array.from(transliterate(String.fromCodePoint(point)), (character) => character.charCodeAt(0));
  target.write(standIn, 0, standIn.length, output);
}
