import type { Process, Task } from "@x/kernel";
import { Failure, flag, lastOf, warn } from "@x/utility";
import type { ByteBuilder } from "./byte-builder.ts";

export const checkOrder = /* @__PURE__ */ lastOf({
  always: flag("--check-order", "stop at the first line that is out of order"),
  never: flag("--nocheck-order", "do not check the order"),
});

/** Watches that two files are sorted. Unless told otherwise, it minds only once a line has gone unpaired. */
export class OrderCheck {
  readonly #process: Process;
  readonly #mode: "always" | "never" | undefined;
  readonly #output: ByteBuilder;
  readonly #reported = [false, false];
  sawUnpaired = false;

  /** What has gathered in `output` is printed before any complaint. */
  constructor(process: Process, mode: "always" | "never" | undefined, output: ByteBuilder) {
    this.#output = output;
    this.#process = process;
    this.#mode = mode;
  }

  minds(side: number): boolean {
    return (this.#mode ? this.#mode === "always" : this.sawUnpaired) && !this.#reported[side];
  }

  *report(side: number, message: string): Task<void> {
    yield* this.#process.stdout.write(this.#output.take());
    if (this.#mode === "always") throw new Failure(message);
    this.#reported[side] = true;
    yield* warn(this.#process, message);
  }

  *conclude(): Task<number> {
    yield* this.#process.stdout.write(this.#output.take());
    if (this.#reported.includes(true)) throw new Failure("input is not in sorted order");
    return 0;
  }
}
