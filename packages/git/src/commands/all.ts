import type { Subcommand } from "../subcommand.ts";
import { add } from "./add.ts";
import { apply } from "./apply.ts";
import { branch } from "./branch.ts";
import { checkout, switchBranch } from "./checkout.ts";
import { commit } from "./commit.ts";
import { config } from "./config.ts";
import { diff } from "./diff.ts";
import { grep } from "./grep.ts";
import { init } from "./init.ts";
import { log } from "./log.ts";
import { lsFiles } from "./ls-files.ts";
import { mv } from "./mv.ts";
import { reset } from "./reset.ts";
import { restore } from "./restore.ts";
import { revParse } from "./rev-parse.ts";
import { rm } from "./rm.ts";
import { show } from "./show.ts";
import { stash } from "./stash.ts";
import { status } from "./status.ts";

export const subcommands: readonly Subcommand[] = [
  add,
  apply,
  branch,
  checkout,
  commit,
  config,
  diff,
  grep,
  init,
  log,
  lsFiles,
  mv,
  reset,
  restore,
  revParse,
  rm,
  show,
  stash,
  status,
  switchBranch,
];
