import type { Command, LazyCommand } from "@x/kernel";
import { expr } from "./expr/expr.ts";

export const numberUtilities: readonly (Command | LazyCommand)[] = [expr];
