import type { TraceEvent, Tracer } from "@x/kernel";

const capacity = 10_000;

/** The latest events of one run. */
export class TraceRing {
  readonly #events: TraceEvent[] = [];
  readonly #listener: Tracer | undefined;
  #count = 0;

  constructor(listener: Tracer | undefined) {
    this.#listener = listener;
  }

  readonly record: Tracer = (event) => {
    this.#events[this.#count++ % capacity] = event;
    this.#listener?.(event);
  };

  /** Oldest first. */
  events(): TraceEvent[] {
    const oldest = this.#count % capacity;
    return [...this.#events.slice(oldest), ...this.#events.slice(0, oldest)];
  }
}
