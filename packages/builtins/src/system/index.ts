import type { Utility } from "@x/utility";
import { basename } from "./basename.ts";
import { dirname } from "./dirname.ts";
import { echo } from "./echo.ts";
import { env } from "./env.ts";
import { printenv } from "./printenv.ts";
import { printf } from "./printf.ts";
import { pwd } from "./pwd.ts";
import { sleep } from "./sleep.ts";
import { bracket, test } from "./test.ts";
import { falseUtility, trueUtility } from "./truth.ts";

export const systemUtilities: readonly Utility[] = [
  basename,
  bracket,
  dirname,
  echo,
  env,
  falseUtility,
  printenv,
  printf,
  pwd,
  sleep,
  test,
  trueUtility,
];
