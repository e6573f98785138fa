import type { Utility } from "@x/utility";
import { egrep, fgrep, grep } from "./grep/grep.ts";
import { rg } from "./rg/rg.ts";

export const searchUtilities: readonly Utility[] = [egrep, fgrep, grep, rg];
