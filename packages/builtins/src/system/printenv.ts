import { defineUtility, flag } from "@x/utility";

export const printenv = defineUtility({
  name: "printenv",
  summary: "print the values of some variables, or the whole environment",
  usage: "[OPTION]... [VARIABLE]...",
  options: { zero: flag("-0, --null", "end each value with NUL, not a newline") },
  stopAtOperand: true,
  usageStatus: 2,
  *run({ env, stdout }, { zero }, names) {
    const lines = names.length > 0 ? names.map((name) => env.get(name)) : [...env].map((entry) => entry.join("="));
    for (const line of lines) if (line !== undefined) yield* stdout.write(line + (zero ? "\0" : "\n"));
    return lines.includes(undefined) ? 1 : 0;
  },
});
