import { defineUtility, quoteName, requireOperands } from "@x/utility";
import { Reporter } from "./reporter.ts";

export const link = defineUtility({
  name: "link",
  summary: "give a file a second name",
  usage: "FILE1 FILE2",
  options: {},
  *run(process, _options, operands) {
    requireOperands(operands, 2, 2);
    const [existing = "", path = ""] = operands;
    const message = `cannot create link ${quoteName(path)} to ${quoteName(existing)}`;
    return (yield* new Reporter(process).try(process.files.link(existing, path), message)) ? 0 : 1;
  },
});

export const unlink = defineUtility({
  name: "unlink",
  summary: "remove one name of a file",
  usage: "FILE",
  options: {},
  *run(process, _options, operands) {
    requireOperands(operands, 1, 1);
    const [path = ""] = operands;
    return (yield* new Reporter(process).try(process.files.unlink(path), `cannot unlink ${quoteName(path)}`)) ? 0 : 1;
  },
});
