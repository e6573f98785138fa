import type { Command } from "@x/kernel";
import { base32, base64 } from "./base.ts";

export const sumUtilities: readonly Command[] = [base32, base64];
