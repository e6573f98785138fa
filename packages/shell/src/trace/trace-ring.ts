import type { TraceEvent, Tracer } from "@x/kernel";
import type { Redactor } from "./redactor.ts";

export interface TraceOptions {
  /** Hears of each event as it happens. */
  readonly onEvent?: Tracer;
  /** How many of a run's latest events the result keeps. The default is 10,000. */
  readonly capacity?: number;
  /** Text to keep out of the trace, beyond what is recognised as a secret. */
  readonly secrets?: readonly string[];
}

/** The latest events of one run. */
export class TraceRing {
  readonly #events: TraceEvent[] = [];
  readonly #capacity: number;
  readonly #redactor: Redactor;
  readonly #listener: Tracer | undefined;
  #count = 0;

  constructor(redactor: Redactor, listener: Tracer | undefined, capacity = 10_000) {
    this.#redactor = redactor;
    this.#listener = listener;
    this.#capacity = capacity;
  }

  readonly record: Tracer = (raw) => {
    const event = this.#redactor.event(raw);
    if (this.#capacity > 0) this.#events[this.#count++ % this.#capacity] = event;
    this.#listener?.(event);
  };

  /** Oldest first. */
  events(): TraceEvent[] {
    const oldest = this.#count % this.#capacity || 0;
    return [...this.#events.slice(oldest), ...this.#events.slice(0, oldest)];
  }
}
