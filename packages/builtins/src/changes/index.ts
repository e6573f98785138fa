import type { Command, LazyCommand } from "@x/kernel";
import { cmp } from "./cmp.ts";
import { diff } from "./diff/diff.ts";
import { patch } from "./patch/patch.ts";

export const changeUtilities: readonly (Command | LazyCommand)[] = [cmp, diff, patch];
