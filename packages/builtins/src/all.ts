import type { Command, LazyCommand } from "@x/kernel";
import { compressors } from "./archives/compressors.ts";
import * as common from "./catalog/common.ts";
import * as core from "./catalog/core.ts";
import * as rare from "./catalog/rare.ts";

export const allUtilities: readonly (Command | LazyCommand)[] = [
  ...Object.values({ ...core, ...common, ...rare }),
  ...compressors,
];
