import type { Command, LazyCommand } from "@x/kernel";
import * as table from "./index.ts";

export const allUtilities: readonly (Command | LazyCommand)[] = Object.values(table).flat();
