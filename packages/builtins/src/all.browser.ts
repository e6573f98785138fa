import type { Command, LazyCommand } from "@x/kernel";
import { compressors } from "./archives/compressors.ts";
import * as core from "./catalog/core.ts";
import { lazy } from "./catalog/lazy.ts";
import * as rare from "./catalog/rare.ts";

const common = [
  lazy("chmod", "change the modes of files", () => import("./files/chmod.ts")),
  lazy("cp", "copy files and directories", () => import("./files/cp.ts")),
  lazy("find", "search for files in directory trees", () => import("./files/find/find.ts")),
  lazy("ln", "make links between files", () => import("./files/ln.ts")),
  lazy("mv", "move or rename files", () => import("./files/mv.ts")),
  lazy("rmdir", "remove empty directories", () => import("./files/rmdir.ts")),
  lazy("touch", "update the times of files, creating those that are missing", () => import("./files/touch.ts")),
  lazy("xargs", "run a command with arguments read from input", () => import("./files/xargs/xargs.ts")),
  lazy("env", "run a command in a changed environment, or print the environment", () => import("./system/env.ts")),
  lazy("cut", "print chosen parts of each line", () => import("./text/cut/cut.ts")),
  lazy("seq", "print a sequence of numbers", () => import("./text/seq/seq.ts")),
  lazy("sort", "sort, merge or check the lines of files", () => import("./text/sort/sort.ts")),
  lazy("tr", "translate, squeeze or delete bytes", () => import("./text/tr/tr.ts")),
];

/** The same utilities as in all.ts, with fewer loaded at the start. */
export const allUtilities: readonly (Command | LazyCommand)[] = [
  ...Object.values(core),
  ...common,
  ...Object.values(rare),
  ...compressors,
];
