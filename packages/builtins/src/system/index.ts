import type { Utility } from "@x/utility";
import { basename } from "./basename.ts";
import { date } from "./date.ts";
import { dirname } from "./dirname.ts";
import { echo } from "./echo.ts";
import { env } from "./env.ts";
import { groups, id, whoami } from "./identity.ts";
import { arch, hostname, nproc, tty, uname } from "./machine.ts";
import { printenv } from "./printenv.ts";
import { printf } from "./printf.ts";
import { pwd } from "./pwd.ts";
import { sleep } from "./sleep.ts";
import { bracket, test } from "./test.ts";
import { timeout } from "./timeout.ts";
import { falseUtility, trueUtility } from "./truth.ts";
import { which } from "./which.ts";
import { nice, nohup, stdbuf } from "./wrappers.ts";

export const systemUtilities: readonly Utility[] = [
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
  which,
  whoami,
];
