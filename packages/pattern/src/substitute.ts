import { type Budget, isLong, lengthy, stepByStep, TextBuilder, widthAt } from "@x/kernel";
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
  const pass = new Pass(text, substitution, budget);
  if (isLong(text))
    return lengthy(budget, [substitute, text, ...(key ?? [substitution])], stepByStep(budget, pass.step.bind(pass)));
  for (;;) {
    const result = pass.step();
    if (result) return result;
    budget.charge(1);
  }
}

class Pass<Found extends Extent> {
  readonly #text: string;
  readonly #substitution: Substitution<Found>;
  readonly #budget: Budget;
  #output: TextBuilder | undefined;
  #from = 0;
  #copied = 0;
  #previousEnd = -1;
  #seen = 0;

  constructor(text: string, substitution: Substitution<Found>, budget: Budget) {
    this.#text = text;
    this.#substitution = substitution;
    this.#budget = budget;
  }

  /** Deals with one match. It changes nothing until it has both the match and the replacement. */
  step(): Substituted | undefined {
    const text = this.#text;
    const substitution = this.#substitution;
    const match = substitution.find(text, this.#from, this.#budget);
    if (!match) return this.#finish();
    const { start, end } = match;
    const counts = end !== this.#previousEnd || substitution.adjacent === true;
    if (counts && this.#seen + 1 >= substitution.occurrence) {
      const replacement = substitution.replace(match, text, this.#budget);
      this.#output ??= new TextBuilder(this.#budget);
      this.#output.append(text.slice(this.#copied, start) + replacement);
      this.#copied = end;
    }
    if (counts) this.#seen++;
    if (end === text.length || (this.#output && !substitution.global)) return this.#finish();
    this.#previousEnd = end;
    this.#from = end > start ? end : end + widthAt(text, end);
    return undefined;
  }

  #finish(): Substituted {
    if (!this.#output) return { text: this.#text, count: 0 };
    this.#output.append(this.#text.slice(this.#copied));
    return { text: this.#output.text, count: this.#seen - this.#substitution.occurrence + 1 };
  }
}
