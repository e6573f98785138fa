import type { LazyCommand } from "@x/kernel";

export const ed: LazyCommand = {
  name: "ed",
  summary: "edit a file by commands from standard input",
  load: async () => (await import("./ed.ts")).ed,
};
