import type { Utility } from "@x/utility";
import { basename } from "./basename.ts";

export const systemUtilities: readonly Utility[] = [basename];
