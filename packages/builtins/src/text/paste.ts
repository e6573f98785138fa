import { encode, type Process, type Task } from "@x/kernel";
import { defineUtility, eachInput, Failure, flag, parsed } from "@x/utility";
import { tab } from "./ascii.ts";
import { ByteBuilder } from "./byte-builder.ts";
import { LineSource } from "./line-source.ts";
import { delimiterOf, Lines, zeroTerminated } from "./lines.ts";

const escapes = new Map(Object.entries({ 0: "", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }));

function parseGaps(list: string): Uint8Array[] {
  return (list.match(/\\?./gsu) ?? [""]).map((item) => {
    if (item === "\\") throw new Failure(`delimiter list ends with an unescaped backslash: ${list}`);
    return encode(item[0] === "\\" ? (escapes.get(item.slice(1)) ?? item.slice(1)) : item);
  });
}

export const paste = defineUtility({
  name: "paste",
  summary: "put the lines of files side by side",
  usage: "[OPTION]... [FILE]...",
  options: {
    gaps: parsed("-d, --delimiters=LIST", "use the characters of LIST in turn, not tabs", parseGaps),
    serial: flag("-s, --serial", "make one line of each file"),
    zeroTerminated,
  },
  run(process, options, operands) {
    const { gaps = [Uint8Array.of(tab)], serial } = options;
    const ending = delimiterOf(options);
    if (!serial) return pasteInParallel(process, operands.length > 0 ? operands : ["-"], gaps, ending);
    return eachInput(process, operands, (input) => pasteSerially(process, new Lines(process, input, ending), gaps));
  },
});

function* pasteSerially({ stdout }: Process, lines: Lines, gaps: readonly Uint8Array[]): Task<void> {
  const output = new ByteBuilder();
  for (let count = 0; yield* lines.refill(); yield* stdout.write(output.take())) {
    for (; lines.step(); count++) {
      if (count > 0) output.append(gaps[(count - 1) % gaps.length]!);
      output.copy(lines.block, lines.start, lines.end);
    }
  }
  yield* stdout.write(Uint8Array.of(lines.delimiter));
}

function* pasteInParallel(
  process: Process,
  names: string[],
  gaps: readonly Uint8Array[],
  ending: number,
): Task<number> {
  const output = new ByteBuilder();
  const sources: LineSource[] = [];
  for (const name of names) {
    const shared = name === "-" ? sources.find((source) => source.name === name) : undefined;
    sources.push(shared ?? (yield* LineSource.open(process, name, ending, output)));
  }
  for (;;) {
    // Gaps are owed until a line is found, since a row that has none is not printed.
    let owedFrom = 0;
    let isEmpty = true;
    for (let index = 0; index < sources.length; index++) {
      const source = sources[index]!;
      if (!source.step() && (source.ended || !(yield* source.readOn()))) continue;
      for (; owedFrom < index; owedFrom++) output.append(gaps[owedFrom % gaps.length]!);
      output.copy(source.block, source.start, source.end);
      isEmpty = false;
    }
    if (isEmpty) break;
    for (; owedFrom < sources.length - 1; owedFrom++) output.append(gaps[owedFrom % gaps.length]!);
    output.push(ending);
    process.budget.charge(sources.length);
    if (output.isFull) yield* process.stdout.write(output.take());
  }
  yield* process.stdout.write(output.take());
  return 0;
}
