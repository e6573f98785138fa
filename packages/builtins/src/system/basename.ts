import { defineUtility, flag, requireOperands, text } from "@x/utility";

export const basename = defineUtility({
  name: "basename",
  summary: "print a name without its directories and, optionally, its suffix",
  usage: ["NAME [SUFFIX]", "OPTION... NAME..."],
  options: {
    multiple: flag("-a, --multiple", "treat every operand as a NAME"),
    suffix: text("-s, --suffix=SUFFIX", "remove a trailing SUFFIX; implies -a"),
    zero: flag("-z, --zero", "end each name with NUL, not a newline"),
  },
  stopAtOperand: true,
  *run(process, { multiple, suffix, zero }, operands) {
    const allAreNames = multiple || suffix !== undefined;
    requireOperands(operands, 1, allAreNames ? undefined : 2);
    const ending = (allAreNames ? suffix : operands[1]) ?? "";
    for (const name of allAreNames ? operands : operands.slice(0, 1)) {
      yield* process.stdout.write(withoutSuffix(lastComponent(name), ending) + (zero ? "\0" : "\n"));
    }
    return 0;
  },
});

function lastComponent(path: string): string {
  return path.split("/").findLast((component) => component !== "") ?? path.slice(0, 1);
}

function withoutSuffix(name: string, suffix: string): string {
  return name !== suffix && name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}
