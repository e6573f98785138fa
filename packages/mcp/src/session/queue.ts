import { setTimeout as sleep } from "node:timers/promises";

/** One call's place in the queue. */
export interface Place {
  /** Whether all that came before have left, by the end of this time. */
  isFirstWithin(ms: number): Promise<boolean>;
  leave(): void;
}

/** Calls in the order that they came. One may leave before its turn. */
export class Queue {
  #size = 0;
  #emptied: Promise<unknown> = Promise.resolve();

  get size(): number {
    return this.#size;
  }

  /** Settles once all that have joined so far have left. */
  get emptied(): Promise<unknown> {
    return this.#emptied;
  }

  join(): Place {
    const isAlone = this.#size++ === 0;
    const turn = this.#emptied.then(() => true);
    let leave!: () => void;
    const left = new Promise<void>((resolve) => (leave = resolve));
    this.#emptied = turn.then(() => left);
    return {
      isFirstWithin: (ms) => (isAlone ? turn : Promise.race([turn, sleep(ms, false)])),
      leave: () => {
        this.#size--;
        leave();
      },
    };
  }
}
