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
          yield* process.stdout.write(lines.map(reverse).join(delimiter) + (reader.unterminated ? "" : delimiter));
        }
      },
      { openError: (name) => `cannot open ${name}` },
    );
  },
});

/** A long line goes by halves, so that it never becomes one huge array. */
function reverse(line: string): string {
  if (line.length <= 4096) return [...line].reverse().join("");
  const half = line.length >> 1;
  const middle = line.codePointAt(half - 1)! > 0xffff ? half + 1 : half;
  return reverse(line.slice(middle)) + reverse(line.slice(0, middle));
}
