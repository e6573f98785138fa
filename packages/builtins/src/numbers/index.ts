import type { Command, LazyCommand } from "@x/kernel";
import { expr } from "./expr/expr.ts";

export const numberUtilities: readonly (Command | LazyCommand)[] = [
  expr,
  { name: "bc", summary: "calculate with numbers of any precision", load: async () => (await import("./bc/bc.ts")).bc },
  {
    name: "factor",
    summary: "print the prime factors of numbers",
    load: async () => (await import("./factor.ts")).factor,
  },
];
