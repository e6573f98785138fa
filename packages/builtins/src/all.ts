import type { Command, LazyCommand } from "@x/kernel";
import { systemUtilities } from "./system/index.ts";

/** Every utility. Each family's folder lists its own in its `index.ts`. */
export const allUtilities: readonly (Command | LazyCommand)[] = [...systemUtilities];
