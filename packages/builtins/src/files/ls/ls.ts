import { defineUtility } from "@x/utility";
import { Listing } from "./listing.ts";
import { options } from "./options.ts";
import { resolveSettings } from "./settings.ts";

export const ls = defineUtility({
  name: "ls",
  summary: "list files and the contents of directories",
  usage: "[OPTION]... [FILE]...",
  failureStatus: 2,
  options,
  run(process, values, operands, given) {
    return new Listing(process, resolveSettings(process, values, given)).run(operands.length > 0 ? operands : ["."]);
  },
});
