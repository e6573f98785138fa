import type { Task } from "@x/kernel";

const pauseMs = 50;

/** Work that is repeated while this thread waits for programs. However many they are, it takes at most a third of the time. */
export class IdleWork {
  readonly #work: () => Promise<unknown>;
  #waiting = 0;
  #isDue = false;

  constructor(work: () => Promise<unknown>) {
    this.#work = work;
  }

  *during<T>(task: Task<T>): Task<T> {
    this.#waiting++;
    if (!this.#isDue) this.#repeatAfter(pauseMs);
    try {
      return yield* task;
    } finally {
      this.#waiting--;
    }
  }

  #repeatAfter(ms: number): void {
    this.#isDue = true;
    setTimeout(async () => {
      this.#isDue = this.#waiting > 0;
      if (!this.#isDue) return;
      const start = performance.now();
      await this.#work().catch(() => {});
      this.#repeatAfter(Math.max(pauseMs, 2 * (performance.now() - start)));
    }, ms).unref();
  }
}
