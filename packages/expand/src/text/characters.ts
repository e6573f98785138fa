import { normalizeText } from "@x/kernel";
import type { ExpandContext } from "../context.ts";
import { joinText, startsMidCharacter } from "./seams.ts";

/** Pays for one pass over the text. */
export function chargeFor(text: string, context: ExpandContext): void {
  if (text.length > 64) context.budget.charge(text.length >> 6);
}

export function join(values: readonly string[], separator: string, context: ExpandContext): string {
  let size = separator.length * (values.length - 1);
  for (const value of values) size += value.length;
  context.budget.require("maxStringSize", size);
  context.budget.charge((values.length >> 2) + (size >> 6));
  const joined = values.join(separator);
  return separator === "" && values.some(startsMidCharacter) ? normalizeText(joined) : joined;
}

export function concatenate(left: string, right: string, context: ExpandContext): string {
  const { budget } = context;
  if (left.length + right.length > budget.limits.maxStringSize) budget.exceed("maxStringSize");
  return joinText(left, right);
}
