import { defineUtility, parseDuration, quote, requireOperands, UsageFailure } from "@x/utility";

export const sleep = defineUtility({
  name: "sleep",
  summary: "wait for the sum of some lengths of time",
  usage: "NUMBER[SUFFIX]...",
  options: {},
  notes: "NUMBER may have a fraction. SUFFIX is s for seconds (the default), m for minutes, h for hours or d for days.",
  *run(process, _options, operands) {
    requireOperands(operands, 1);
    const durations = operands.map(parseDuration);
    const invalid = operands.filter((_, index) => durations[index] === undefined);
    if (invalid.length > 0) {
      throw new UsageFailure(invalid.map((text) => `invalid time interval ${quote(text)}`).join(`\n${process.name}: `));
    }
    yield* process.sleep(durations.reduce<number>((total, duration = 0) => total + duration, 0));
    return 0;
  },
});
