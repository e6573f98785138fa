import type { Command } from "@x/kernel";
import { hexdump } from "./hexdump/hexdump.ts";
import { od } from "./od/od.ts";
import { strings } from "./strings.ts";
import { xxd } from "./xxd/xxd.ts";

export const dumpUtilities: readonly Command[] = [hexdump, od, strings, xxd];
