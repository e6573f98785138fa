import type { Command, LazyCommand } from "@x/kernel";
import { od } from "./od/od.ts";
import { xxd } from "./xxd/xxd.ts";

export const hexdump: LazyCommand = {
  name: "hexdump",
  summary: "show files in hexadecimal, decimal, octal or as characters",
  load: async () => (await import("./hexdump/hexdump.ts")).hexdump,
};

export const strings: LazyCommand = {
  name: "strings",
  summary: "print the runs of printable characters in files",
  load: async () => (await import("./strings.ts")).strings,
};

export const dumpUtilities: readonly (Command | LazyCommand)[] = [hexdump, od, strings, xxd];
