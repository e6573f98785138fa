import { toTask } from "@x/kernel";
import { defineUtility, formatPrintfInTurns, requireOperands, warn } from "@x/utility";

export const printf = defineUtility({
  name: "printf",
  summary: "format and print data",
  usage: "FORMAT [ARGUMENT]...",
  options: {},
  notes: `FORMAT is as in C, and is used again for as long as arguments remain. It also has %b, a string whose
backslash escapes are expanded, and %q, a string quoted for the shell.`,
  rawArguments: true,
  *run(process, _options, args) {
    const operands = args[0] === "--" ? args.slice(1) : args;
    requireOperands(operands, 1);
    const context = { dialect: "gnu", budget: process.budget } as const;
    const { output, problems, status } = yield* toTask(formatPrintfInTurns(operands[0]!, operands.slice(1), context));
    let written = 0;
    for (const { message, offset } of problems) {
      yield* process.stdout.write(output.slice(written, offset));
      yield* warn(process, message);
      written = offset;
    }
    yield* process.stdout.write(output.slice(written));
    return status;
  },
});
