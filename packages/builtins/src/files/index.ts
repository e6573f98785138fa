import type { Utility } from "@x/utility";
import { chmod } from "./chmod.ts";
import { cp } from "./cp.ts";
import { find } from "./find/find.ts";
import { link, unlink } from "./link.ts";
import { ln } from "./ln.ts";
import { ls } from "./ls/ls.ts";
import { mkdir } from "./mkdir.ts";
import { mkfifo } from "./mkfifo.ts";
import { mktemp } from "./mktemp.ts";
import { mv } from "./mv.ts";
import { readlink } from "./readlink.ts";
import { realpath } from "./realpath.ts";
import { rm } from "./rm.ts";
import { rmdir } from "./rmdir.ts";
import { stat } from "./stat/stat.ts";
import { sync } from "./sync.ts";
import { touch } from "./touch.ts";
import { truncate } from "./truncate.ts";
import { xargs } from "./xargs/xargs.ts";

export const fileUtilities: readonly Utility[] = [
  chmod,
  cp,
  find,
  link,
  ln,
  ls,
  mkdir,
  mkfifo,
  mktemp,
  mv,
  readlink,
  realpath,
  rm,
  rmdir,
  stat,
  sync,
  touch,
  truncate,
  unlink,
  xargs,
];
