import type { TraceEvent, TraceOptions } from "@x/shell";
import type { WireTrace } from "../protocol.ts";

/**
 * Sends events to the page, one batch at a time. A script cannot be made to wait for its trace, so a page that falls
 * behind gets only the latest `capacity` events.
 */
export class TraceRelay {
  readonly options: TraceOptions;
  readonly #send: WireTrace["onEvents"];
  readonly #capacity: number;
  #waiting: TraceEvent[] = [];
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
    if (this.#waiting.push(event) >= 2 * this.#capacity) this.#waiting = this.#waiting.slice(-this.#capacity);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#waiting.length > 0) this.#sending ??= Promise.resolve().then(() => this.#sendBatch());
  }

  async #sendBatch(): Promise<void> {
    await this.#send?.(this.#waiting.splice(0).slice(-this.#capacity));
    this.#sending = undefined;
    this.#schedule();
  }
}
