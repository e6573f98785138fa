import type { Command, LazyCommand } from "@x/kernel";
import { cat } from "./cat.ts";
import { column } from "./column/column.ts";
import { comm } from "./comm.ts";
import { cut } from "./cut/cut.ts";
import { head } from "./ends/head.ts";
import { tail } from "./ends/tail.ts";
import { envsubst } from "./envsubst.ts";
import { expand, unexpand } from "./expand.ts";
import { fold } from "./fold.ts";
import { join } from "./join/join.ts";
import { nl } from "./nl.ts";
import { less, more } from "./pagers.ts";
import { paste } from "./paste.ts";
import { rev } from "./rev.ts";
import { seq } from "./seq/seq.ts";
import { sort } from "./sort/sort.ts";
import { tac } from "./tac.ts";
import { tee } from "./tee.ts";
import { tr } from "./tr/tr.ts";
import { uniq } from "./uniq.ts";
import { wc } from "./wc/wc.ts";
import { yes } from "./yes.ts";

export const fmt: LazyCommand = {
  name: "fmt",
  summary: "fill paragraphs to a width",
  load: async () => (await import("./fmt/fmt.ts")).fmt,
};

export const numfmt: LazyCommand = {
  name: "numfmt",
  summary: "convert numbers to or from forms such as 1.5K",
  load: async () => (await import("./numfmt/numfmt.ts")).numfmt,
};

export const shuf: LazyCommand = {
  name: "shuf",
  summary: "print lines in a random order",
  load: async () => (await import("./shuf.ts")).shuf,
};

export const tsort: LazyCommand = {
  name: "tsort",
  summary: "order items so that the first of each pair comes before the second",
  load: async () => (await import("./tsort.ts")).tsort,
};

export const textUtilities: readonly (Command | LazyCommand)[] = [
  cat,
  column,
  comm,
  cut,
  envsubst,
  expand,
  fmt,
  fold,
  head,
  join,
  less,
  more,
  nl,
  numfmt,
  paste,
  rev,
  seq,
  shuf,
  sort,
  tac,
  tail,
  tee,
  tr,
  tsort,
  unexpand,
  uniq,
  wc,
  yes,
];
