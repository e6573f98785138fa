import { compileGlob } from "@x/pattern";
import { defineUtility, type GivenOption, quoteNameIfNeeded, UsageFailure } from "@x/utility";
import { readListFile } from "../../search/grep/patterns.ts";
import { diffOptions, refuseConflictingFormats } from "./options.ts";
import { Trees } from "./trees.ts";

const version = "(nacre, compatible with GNU diffutils) 3.8";

export const diff = defineUtility({
  name: "diff",
  summary: "compare files line by line",
  usage: "[OPTION]... FILES",
  version,
  failureStatus: 2,
  signsAdvice: true,
  options: diffOptions,
  *run(process, options, operands, given) {
    if (options.version) {
      yield* process.stdout.write(`diff ${version}\n`);
      return 0;
    }
    refuseConflictingFormats(given);
    const patterns = [...options.excluded];
    for (const file of options.exclusionFiles) patterns.push(...(yield* readListFile(process, file)));
    const excluded = patterns.map((pattern) => compileGlob(pattern, { ignoreCase: options.ignoresNameCase }));
    const command = ["diff", ...withoutOperands(process.argv.slice(1), operands, given).map(quoteNameIfNeeded)];
    const trees = new Trees(process, options, excluded, command.join(" "));

    const { fromFile, toFile } = options;
    if (fromFile !== undefined && toFile !== undefined)
      throw new UsageFailure("--from-file and --to-file both specified");
    if (fromFile === undefined && toFile === undefined) {
      if (operands.length < 2) throw new UsageFailure(`missing operand after '${process.argv.at(-1)}'`);
      if (operands.length > 2) throw new UsageFailure(`extra operand '${operands[2]}'`);
      return yield* trees.compare([operands[0]!, operands[1]!]);
    }
    let status = 0;
    for (const name of operands) status = Math.max(status, yield* trees.compare([fromFile ?? name, toFile ?? name]));
    return status;
  },
});

/** The options as they were typed. */
function withoutOperands(
  args: readonly string[],
  operands: readonly string[],
  given: readonly GivenOption[],
): string[] {
  let next = 0;
  return args.filter((word, index) => {
    const previous = args[index - 1] ?? "";
    const isArgument =
      previous.startsWith("-") &&
      given.some(({ name, argument }) => argument === word && previous.endsWith(name.slice(1)));
    if (isArgument || word !== operands[next]) return true;
    next++;
    return false;
  });
}
