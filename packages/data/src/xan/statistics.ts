/** Neumaier's summation, so that `0.1` added ten times is `1`. */
class Sum {
  #total = 0;
  #lost = 0;

  add(number: number): void {
    const total = this.#total + number;
    this.#lost +=
      Math.abs(this.#total) >= Math.abs(number) ? this.#total - total + number : number - total + this.#total;
    this.#total = total;
  }

  get value(): number {
    return Number.isFinite(this.#total) ? this.#total + this.#lost : this.#total;
  }
}

/** What can be known of some numbers without keeping them. The variance is Welford's. */
export class Moments {
  count = 0;
  min = Number.POSITIVE_INFINITY;
  max = Number.NEGATIVE_INFINITY;
  readonly sum = new Sum();
  #runningMean = 0;
  #squares = 0;

  add(number: number): void {
    const distance = number - this.#runningMean;
    this.#runningMean += distance / ++this.count;
    this.#squares += distance * (number - this.#runningMean);
    this.min = Math.min(this.min, number);
    this.max = Math.max(this.max, number);
    this.sum.add(number);
  }

  get mean(): number {
    return this.sum.value / this.count;
  }

  get variance(): number {
    return this.#squares / this.count;
  }

  get sampleVariance(): number {
    return this.#squares / (this.count - 1);
  }
}

/** Interpolates between the two nearest numbers. */
export function quantile(numbers: readonly number[], fraction: number): number {
  const sorted = Float64Array.from(numbers).sort();
  const position = (sorted.length - 1) * fraction;
  const below = sorted[Math.floor(position)]!;
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1);
}
