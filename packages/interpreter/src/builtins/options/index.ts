import type { Builtin } from "../builtin.ts";
import { set } from "./set.ts";
import { shopt } from "./shopt.ts";
import { ulimit } from "./ulimit.ts";
import { umask } from "./umask.ts";

export const optionBuiltins: readonly Builtin[] = [set, shopt, ulimit, umask];
