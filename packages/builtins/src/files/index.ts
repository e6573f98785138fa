import type { Utility } from "@x/utility";
import { chmod } from "./chmod.ts";
import { cp } from "./cp.ts";
import { find } from "./find/find.ts";
import { ln } from "./ln.ts";
import { ls } from "./ls/ls.ts";
import { mkdir } from "./mkdir.ts";
import { mv } from "./mv.ts";
import { rm } from "./rm.ts";
import { touch } from "./touch.ts";
import { xargs } from "./xargs/xargs.ts";

export const fileUtilities: readonly Utility[] = [chmod, cp, find, ln, ls, mkdir, mv, rm, touch, xargs];
