import { type Budget, isLong, lengthy, stepByStep, type Task, TextBuilder, widthAt } from "@x/kernel";
import type { Extent } from "./match.ts";

/** What to replace, and with what. */
export interface Substitution<Found extends Extent> {
  /** The leftmost match that starts at `from` or later. */
  find(text: string, from: number, budget: Budget): Found | undefined;
  replace(match: Found, text: string, budget: Budget): string;
  /** The first match to replace, from 1. */
  readonly occurrence: number;
  /** Whether to replace the later ones too. */
  readonly global: boolean;
  /** Whether an empty match straight after another match counts, as it does in bash. */
  readonly adjacent?: boolean;
}

export interface Substituted {
  readonly text: string;
  /** How many matches were replaced. */
  readonly count: number;
}

/**
 * Replaces matches, within `maxStringSize`. Over a long text it is `lengthy` work, so a substitution that is made anew
 * for each call needs a `key` that says what it does.
 */
export function substitute<Found extends Extent>(
  text: string,
  substitution: Substitution<Found>,
  budget: Budget,
  key?: readonly unknown[],
): Substituted {
  const pass: Pass = { from: 0, copied: 0, previousEnd: -1, seen: 0, output: "" };
  if (isLong(text)) {
    return lengthy(budget, [substitute, text, ...(key ?? [substitution])], inTurns(pass, text, substitution, budget));
  }
  advance(pass, text, substitution, budget, text.length + 1);
  return finish(pass, pass.output, text, substitution, budget);
}

/** How far a substitution has got. */
interface Pass {
  /** Where to search on, or -1 at the end. */
  from: number;
  /** How much of the text has gone to the output. */
  copied: number;
  previousEnd: number;
  seen: number;
  output: string;
}

function inTurns<Found extends Extent>(
  pass: Pass,
  text: string,
  substitution: Substitution<Found>,
  budget: Budget,
): Task<Substituted> {
  const output = new TextBuilder(budget);
  return stepByStep(budget, () => {
    advance(pass, text, substitution, budget, 1);
    output.append(pass.output);
    return pass.from < 0 ? finish(pass, output.text, text, substitution, budget) : undefined;
  });
}

/** Deals with at most this many matches, and sets `output` to what they give. The pass changes only at the end. */
function advance<Found extends Extent>(
  pass: Pass,
  text: string,
  substitution: Substitution<Found>,
  budget: Budget,
  matches: number,
): void {
  const { occurrence, global, adjacent = false } = substitution;
  const { maxStringSize } = budget.limits;
  let { from, copied, previousEnd, seen } = pass;
  let output = "";
  for (let left = matches; left > 0 && from >= 0; left--) {
    const match = substitution.find(text, from, budget);
    from = -1;
    if (!match) break;
    const { start, end } = match;
    if ((end !== previousEnd || adjacent) && ++seen >= occurrence) {
      output += text.slice(copied, start) + substitution.replace(match, text, budget);
      if (output.length > maxStringSize) budget.exceed("maxStringSize");
      copied = end;
      if (!global) break;
    }
    if (end < text.length) from = end > start ? end : end + widthAt(text, end);
    previousEnd = end;
    budget.charge(1);
  }
  pass.from = from;
  pass.copied = copied;
  pass.previousEnd = previousEnd;
  pass.seen = seen;
  pass.output = output;
}

function finish(
  { copied, seen }: Pass,
  output: string,
  text: string,
  { occurrence }: { readonly occurrence: number },
  budget: Budget,
): Substituted {
  if (seen < occurrence) return { text, count: 0 };
  if (output.length + text.length - copied > budget.limits.maxStringSize) budget.exceed("maxStringSize");
  return { text: output + text.slice(copied), count: seen - occurrence + 1 };
}
