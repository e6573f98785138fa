import type { Utility } from "@x/utility";
import { chmod } from "./chmod.ts";
import { cp } from "./cp.ts";
import { ln } from "./ln.ts";
import { mkdir } from "./mkdir.ts";
import { mv } from "./mv.ts";
import { rm } from "./rm.ts";
import { touch } from "./touch.ts";

export const fileUtilities: readonly Utility[] = [chmod, cp, ln, mkdir, mv, rm, touch];
