import type { Subcommand } from "../subcommand.ts";
import { add } from "./add.ts";
import { apply } from "./apply.ts";
import { blame } from "./blame.ts";
import { branch } from "./branch.ts";
import { catFile } from "./cat-file.ts";
import { checkIgnore } from "./check-ignore.ts";
import { checkout, switchBranch } from "./checkout.ts";
import { cherryPick, revert } from "./cherry-pick.ts";
import { clean } from "./clean.ts";
import { commit } from "./commit.ts";
import { config } from "./config.ts";
import { describe } from "./describe.ts";
import { diff } from "./diff.ts";
import { grep } from "./grep.ts";
import { init } from "./init.ts";
import { log } from "./log.ts";
import { lsFiles } from "./ls-files.ts";
import { lsTree } from "./ls-tree.ts";
import { merge } from "./merge.ts";
import { mergeBase } from "./merge-base.ts";
import { mv } from "./mv.ts";
import { rebase } from "./rebase.ts";
import { reflog } from "./reflog.ts";
import { remote } from "./remote.ts";
import { reset } from "./reset.ts";
import { restore } from "./restore.ts";
import { revList } from "./rev-list.ts";
import { revParse } from "./rev-parse.ts";
import { rm } from "./rm.ts";
import { shortlog } from "./shortlog.ts";
import { show } from "./show.ts";
import { stash } from "./stash.ts";
import { status } from "./status.ts";
import { tag } from "./tag.ts";

export const subcommands: readonly Subcommand[] = [
  add,
  apply,
  blame,
  branch,
  catFile,
  checkIgnore,
  checkout,
  cherryPick,
  clean,
  commit,
  config,
  describe,
  diff,
  grep,
  init,
  log,
  lsFiles,
  lsTree,
  merge,
  mergeBase,
  mv,
  rebase,
  reflog,
  remote,
  reset,
  restore,
  revList,
  revParse,
  revert,
  rm,
  shortlog,
  show,
  stash,
  status,
  switchBranch,
  tag,
];
