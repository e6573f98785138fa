import type { Timing } from "./probes.ts";
import { type Finding, figure } from "./report.ts";
import { geometricMean } from "./statistics.ts";

/** The times of some workloads, as multiples of their times in a baseline. */
export class Comparison {
  /** Smallest first. A workload whose output differs has none. */
  readonly #ratios: { name: string; ratio: number }[] = [];
  readonly #lines: string[][] = [];
  readonly differing: string[] = [];

  constructor(pairs: readonly (readonly [baseline: Timing, other: Timing])[]) {
    for (const [{ name, ms, stdout }, other] of pairs) {
      const ratio = other.ms / ms;
      // Two commands that both failed would agree on printing nothing.
      const agree = stdout === other.stdout && stdout !== "";
      if (agree) this.#ratios.push({ name, ratio });
      else this.differing.push(name);
      this.#lines.push([name, figure(ms), figure(other.ms), agree ? figure(ratio) : "output differs"]);
    }
    this.#ratios.sort((left, right) => left.ratio - right.ratio);
  }

  static of(baseline: readonly Timing[], others: readonly Timing[]): Comparison {
    return new Comparison(baseline.map((timing, index) => [timing, others[index]!]));
  }

  get mean(): number {
    return geometricMean(this.#ratios.map(({ ratio }) => ratio));
  }

  get lowest(): number {
    return this.#ratios[0]?.ratio ?? Number.NaN;
  }

  get highest(): number {
    return this.#ratios.at(-1)?.ratio ?? Number.NaN;
  }

  describe(extreme: "lowest" | "highest"): string {
    const worst = this.#ratios.at(extreme === "lowest" ? 0 : -1);
    const parts = worst ? [`mean ${figure(this.mean)}×`, `${extreme} ${figure(worst.ratio)}× (${worst.name})`] : [];
    if (this.differing.length > 0) parts.push(`output differs in ${this.differing.join(", ")}`);
    return parts.join("; ") || "no workload chosen";
  }

  /** Holds the ratios, as speeds, to a goal. */
  judge(subject: string, { mean = 0, lowest = 0 }: { readonly mean?: number; readonly lowest?: number }): Finding {
    const goal = [mean && `mean ${mean}×`, lowest && `none under ${lowest}×`].filter(Boolean).join("; ");
    const met = this.differing.length === 0 && this.mean >= mean && this.lowest >= lowest;
    return { subject, result: this.describe("lowest"), goal: goal || "the same output", met };
  }

  table(baseline: string, other: string): string[][] {
    return [["Workload", `${baseline}, ms`, `${other}, ms`, "Ratio"], ...this.#lines];
  }
}
