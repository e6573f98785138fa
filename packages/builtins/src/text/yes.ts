import { encode } from "@x/kernel";
import { defineUtility, orFail } from "@x/utility";

/** Enough to pass through the output's buffer without being copied. */
const blockSize = 32_768;

export const yes = defineUtility({
  name: "yes",
  summary: "print a line again and again",
  usage: "[STRING]...",
  options: {},
  *run(process, _options, operands) {
    const line = `${operands.length > 0 ? operands.join(" ") : "y"}\n`;
    const block = encode(line.repeat(Math.ceil(blockSize / line.length)));
    for (;;) {
      yield* orFail("standard output", process.stdout.write(block));
    }
  },
});
