import { type Library, pure } from "../engine/library.ts";
import { collectionBuiltins } from "./collections.ts";
import { dateBuiltins } from "./dates.ts";
import { formatBuiltins } from "./formats.ts";
import { mathBuiltins } from "./math.ts";
import { orderingBuiltins } from "./ordering.ts";
import { pathBuiltins } from "./paths.ts";
import { regexBuiltins } from "./regexes.ts";
import { streamBuiltins } from "./streams.ts";
import { stringBuiltins } from "./strings.ts";
import { surroundingBuiltins } from "./surroundings.ts";

const groups = [
  streamBuiltins,
  pathBuiltins,
  collectionBuiltins,
  orderingBuiltins,
  stringBuiltins,
  formatBuiltins,
  regexBuiltins,
  mathBuiltins,
  dateBuiltins,
  surroundingBuiltins,
];

const builtins = new Map(groups.flatMap((group) => Object.entries(group)));
builtins.set(
  "builtins/0",
  pure(() => [...builtins.keys()].filter((signature) => !signature.startsWith("_"))),
);

export const standardLibrary: Library = builtins;
