import { isLong, type Process, piecesOf, type Task } from "@x/kernel";
import { defineUtility, eachInput, flag, LineReader } from "@x/utility";

export const rev = defineUtility({
  name: "rev",
  summary: "reverse the characters of each line",
  usage: "[OPTION]... [FILE]...",
  version: "(nacre, compatible with util-linux) 2.38",
  options: { zero: flag("-0, --zero", "lines end with NUL, not newline") },
  run(process, { zero }, operands) {
    const delimiter = zero ? "\0" : "\n";
    return eachInput(
      process,
      operands,
      function* (input) {
        const reader = new LineReader(process, input, delimiter);
        for (let lines = yield* reader.batch(); lines; lines = yield* reader.batch()) {
          const ending = reader.unterminated ? "" : delimiter;
          if (!lines.some(isLong)) yield* process.stdout.write(lines.map(reverse).join(delimiter) + ending);
          else for (const line of lines) yield* writeInPieces(process, line, ending);
        }
      },
      { openError: (name) => `cannot open ${name}` },
    );
  },
});

function* writeInPieces({ stdout }: Process, line: string, ending: string): Task<void> {
  for (const piece of [...piecesOf(line)].reverse()) yield* stdout.write(reverse(piece));
  yield* stdout.write(ending);
}

function reverse(line: string): string {
  return [...line].reverse().join("");
}
