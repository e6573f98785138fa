import type { Command, LazyCommand } from "@x/kernel";
import { chmod } from "./chmod.ts";
import { chgrp, chown } from "./chown.ts";
import { cp } from "./cp.ts";
import { du } from "./du.ts";
import { find } from "./find/find.ts";
import { install } from "./install.ts";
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

export const fileUtilities: readonly (Command | LazyCommand)[] = [
  chgrp,
  chmod,
  chown,
  cp,
  du,
  find,
  install,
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
  {
    name: "csplit",
    summary: "cut a file into pieces at lines that match",
    load: async () => (await import("./split/csplit.ts")).csplit,
  },
  { name: "dd", summary: "copy a file block by block", load: async () => (await import("./dd/dd.ts")).dd },
  { name: "df", summary: "show the space that is left for files", load: async () => (await import("./df.ts")).df },
  {
    name: "split",
    summary: "cut a file into pieces named xaa, xab and so on",
    load: async () => (await import("./split/split.ts")).split,
  },
  {
    name: "file",
    summary: "tell what kind of data files hold",
    load: async () => (await import("./file/file.ts")).file,
  },
  {
    name: "tree",
    summary: "draw the contents of directories",
    load: async () => (await import("./tree/tree.ts")).tree,
  },
];
