import type { GuestCall } from "./protocol.ts";

/** Holds a guest's one outstanding call, or the reason why there will be no more. */
export class Mailbox {
  #call: GuestCall | undefined;
  #failure: Error | undefined;
  #wake: (() => void) | undefined;

  get failed(): boolean {
    return this.#failure !== undefined;
  }

  put(call: GuestCall): void {
    if (this.#call) this.fail(new Error("the runtime made a call without waiting for the last"));
    this.#call = call;
    this.#wake?.();
  }

  fail(failure: Error): void {
    this.#failure ??= failure;
    this.#wake?.();
  }

  async take(): Promise<GuestCall> {
    for (;;) {
      const call = this.#call;
      this.#call = undefined;
      if (call) return call;
      if (this.#failure) throw this.#failure;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }
}
