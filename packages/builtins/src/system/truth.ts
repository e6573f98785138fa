import { just } from "@x/kernel";
import { defineUtility } from "@x/utility";

const ignoresArguments = { usage: "[IGNORED]...", options: {}, rawArguments: true };

export const trueUtility = defineUtility({
  name: "true",
  summary: "do nothing, and succeed",
  ...ignoresArguments,
  run: () => just(0),
});

export const falseUtility = defineUtility({
  name: "false",
  summary: "do nothing, and fail",
  ...ignoresArguments,
  helpStatus: 1,
  run: () => just(1),
});
