import type { Describer } from "../scene.ts";
import { awk } from "./awk.ts";
import { builtins } from "./builtins.ts";
import { find } from "./find.ts";
import { git } from "./git.ts";
import { readers } from "./readers.ts";
import { searchers } from "./search.ts";
import { sed } from "./sed.ts";
import { wrappers } from "./wrappers.ts";
import { writers } from "./writers.ts";

/** What each command does. Nothing is assumed of one that is not here, nor of an option that its entry does not list. */
export const describers: ReadonlyMap<string, Describer> = new Map(
  Object.entries({ ...builtins, ...readers, ...searchers, ...writers, ...wrappers, awk, gawk: awk, find, git, sed }),
);
