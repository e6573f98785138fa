import type { Command, LazyCommand } from "@x/kernel";
import { basename } from "./basename.ts";
import { date } from "./date.ts";
import { dirname } from "./dirname.ts";
import { echo } from "./echo.ts";
import { env } from "./env.ts";
import { groups, id, whoami } from "./identity.ts";
import { kill } from "./kill.ts";
import { arch, hostname, nproc, tty, uname } from "./machine.ts";
import { printenv } from "./printenv.ts";
import { printf } from "./printf.ts";
import { pwd } from "./pwd.ts";
import { sleep } from "./sleep.ts";
import { bracket, test } from "./test.ts";
import { timeout } from "./timeout.ts";
import { falseUtility, trueUtility } from "./truth.ts";
import { uuidgen } from "./uuidgen.ts";
import { which } from "./which.ts";
import { nice, nohup, stdbuf } from "./wrappers.ts";

export const systemUtilities: readonly (Command | LazyCommand)[] = [
  arch,
  basename,
  bracket,
  date,
  dirname,
  echo,
  env,
  falseUtility,
  groups,
  hostname,
  id,
  kill,
  nice,
  nohup,
  nproc,
  printenv,
  printf,
  pwd,
  sleep,
  stdbuf,
  test,
  timeout,
  trueUtility,
  tty,
  uname,
  uuidgen,
  which,
  whoami,
  { name: "clear", summary: "clear the terminal's screen", load: async () => (await import("./terminal.ts")).clear },
  {
    name: "getopt",
    summary: "put a script's options into a standard form",
    load: async () => (await import("./getopt.ts")).getopt,
  },
  { name: "ps", summary: "list the session's processes", load: async () => (await import("./ps.ts")).ps },
  {
    name: "time",
    summary: "run a command and report how long it took",
    load: async () => (await import("./time.ts")).time,
  },
  {
    name: "tput",
    summary: "print a terminal's control sequences and sizes",
    load: async () => (await import("./terminal.ts")).tput,
  },
];
