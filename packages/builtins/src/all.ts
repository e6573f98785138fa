import type { Command, LazyCommand } from "@x/kernel";
import { archiveUtilities } from "./archives/index.ts";
import { changeUtilities } from "./changes/index.ts";
import { dumpUtilities } from "./dumps/index.ts";
import { ed } from "./ed/index.ts";
import { encodingUtilities } from "./encodings/index.ts";
import { fileUtilities } from "./files/index.ts";
import { numberUtilities } from "./numbers/index.ts";
import { searchUtilities } from "./search/index.ts";
import { sed } from "./sed/sed.ts";
import { sumUtilities } from "./sums/index.ts";
import { systemUtilities } from "./system/index.ts";
import { textUtilities } from "./text/index.ts";

/** Every utility. Each family's folder lists its own in its `index.ts`. */
export const allUtilities: readonly (Command | LazyCommand)[] = [
  ...changeUtilities,
  ...archiveUtilities,
  ...fileUtilities,
  ...numberUtilities,
  ...searchUtilities,
  sed,
  ...systemUtilities,
  ...textUtilities,
  ...dumpUtilities,
  ...encodingUtilities,
  ed,
  ...sumUtilities,
];
