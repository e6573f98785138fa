/** Lets callers have something one at a time, in the order that they asked. */
export class Turns {
  readonly #waiting = new Set<() => void>();
  #taken = false;

  /** Takes the turn only if it is free. */
  takeNow(): boolean {
    if (this.#taken) return false;
    this.#taken = true;
    return true;
  }

  /** Waits for the turn after `takeNow` has failed. Resolves to `false`, without it, if the signal comes first. */
  wait(signal: AbortSignal | undefined): Promise<boolean> {
    return new Promise((resolve) => {
      const leave = (granted: boolean): void => {
        this.#waiting.delete(grant);
        signal?.removeEventListener("abort", giveUp);
        resolve(granted);
      };
      const grant = (): void => leave(true);
      const giveUp = (): void => leave(false);
      this.#waiting.add(grant);
      signal?.addEventListener("abort", giveUp);
    });
  }

  release(): void {
    if (this.#waiting.size === 0) this.#taken = false;
    else this.#waiting.values().next().value!();
  }
}
