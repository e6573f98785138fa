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
  if (isLong(text)) {
    return lengthy(budget, [substitute, text, ...(key ?? [substitution])], inTurns(text, substitution, budget));
  }
  return advance(undefined, text, substitution, budget)!;
}

/** How far a substitution has got. */
interface Pass {
  /** Where to search on. */
  from: number;
  /** How much of the text has gone to the output. */
  copied: number;
  previousEnd: number;
  seen: number;
  readonly output: TextBuilder;
}

function inTurns<Found extends Extent>(
  text: string,
  substitution: Substitution<Found>,
  budget: Budget,
): Task<Substituted> {
  const pass: Pass = { from: 0, copied: 0, previousEnd: -1, seen: 0, output: new TextBuilder(budget) };
  return stepByStep(budget, () => advance(pass, text, substitution, budget));
}

/** Deals with all the matches, or with the next one of a pass, which changes only once that is done. */
function advance<Found extends Extent>(
  pass: Pass | undefined,
  text: string,
  substitution: Substitution<Found>,
  budget: Budget,
): Substituted | undefined {
  const { occurrence, global, adjacent } = substitution;
  const { maxStringSize } = budget.limits;
  let from = pass ? pass.from : 0;
  let copied = pass ? pass.copied : 0;
  let previousEnd = pass ? pass.previousEnd : -1;
  let seen = pass ? pass.seen : 0;
  let output = "";
  for (;;) {
    const match = substitution.find(text, from, budget);
    if (!match) break;
    const { start, end } = match;
    if ((end !== previousEnd || adjacent) && ++seen >= occurrence) {
      output += text.slice(copied, start) + substitution.replace(match, text, budget);
      if (output.length > maxStringSize) budget.exceed("maxStringSize");
      copied = end;
      if (!global) break;
    }
    budget.charge(1);
    if (end >= text.length) break;
    from = end > start ? end : end + widthAt(text, end);
    previousEnd = end;
    if (pass) return pause(pass, output, from, copied, previousEnd, seen);
  }
  if (seen < occurrence) return { text, count: 0 };
  if (pass) output = pass.output.text + output;
  output += text.slice(copied);
  if (output.length > maxStringSize) budget.exceed("maxStringSize");
  return { text: output, count: seen - occurrence + 1 };
}

function pause(pass: Pass, output: string, from: number, copied: number, previousEnd: number, seen: number): undefined {
  pass.output.append(output);
  pass.from = from;
  pass.copied = copied;
  pass.previousEnd = previousEnd;
  pass.seen = seen;
}
