import type { TraceEvent, TraceOptions } from "@x/shell";
import type { WireTrace } from "../protocol.ts";

/** A script can be refused without end; a batch has at most this many denials from before its latest events. */
const maxEarlierDenials = 10_000;

/**
 * Sends events to the page, one batch at a time. A script cannot be made to wait for its trace, so a page that falls
 * behind gets only the latest `capacity` events, and the denials among the rest.
 */
export class TraceRelay {
  readonly options: TraceOptions;
  readonly #send: WireTrace["onEvents"];
  readonly #capacity: number;
  readonly #waiting: TraceEvent[] = [];
  readonly #earlierDenials: TraceEvent[] = [];
  #sending: Promise<void> | undefined;
  #muted = false;

  constructor({ onEvents, ...settings }: WireTrace) {
    this.#send = onEvents;
    this.#capacity = settings.capacity || 10_000;
    this.options = onEvents ? { ...settings, onEvent: (event) => this.#add(event) } : settings;
  }

  /** Resolves when the page has had every event so far. */
  async flush(): Promise<void> {
    await this.#sending;
    await this.#sending;
  }

  muted<T>(work: () => T): T {
    this.#muted = true;
    try {
      return work();
    } finally {
      this.#muted = false;
    }
  }

  #add(event: TraceEvent): void {
    if (this.#muted) return;
    if (this.#waiting.push(event) >= 2 * this.#capacity) this.#trim();
    this.#schedule();
  }

  #trim(): void {
    for (const event of this.#waiting.splice(0, this.#waiting.length - this.#capacity))
      if (event.kind === "denial" && this.#earlierDenials.length < maxEarlierDenials) this.#earlierDenials.push(event);
  }

  #schedule(): void {
    if (this.#waiting.length > 0) this.#sending ??= Promise.resolve().then(() => this.#sendBatch());
  }

  async #sendBatch(): Promise<void> {
    this.#trim();
    await this.#send?.([...this.#earlierDenials.splice(0), ...this.#waiting.splice(0)]);
    this.#sending = undefined;
    this.#schedule();
  }
}
