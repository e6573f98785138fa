import type { Command } from "@x/kernel";
import { cat } from "./cat.ts";
import { cut } from "./cut/cut.ts";
import { head } from "./ends/head.ts";
import { tail } from "./ends/tail.ts";
import { nl } from "./nl.ts";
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

export const textUtilities: readonly Command[] = [
  cat,
  cut,
  head,
  nl,
  paste,
  rev,
  seq,
  sort,
  tac,
  tail,
  tee,
  tr,
  uniq,
  wc,
  yes,
];
