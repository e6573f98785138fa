import { type Budget, type Data, done, type Task, toBytes } from "@x/kernel";
import { Capture } from "./capture.ts";

export type StreamName = "stdout" | "stderr";

type Deliver = (name: StreamName, data: Data) => Task<void>;

/**
 * What jobs write after their own run has given its result. It goes to the run that is going on, or waits for the next.
 * It has an allowance of its own for each result, so a noisy job is stopped and the run beside it is not.
 */
export class LateOutput {
  #deliver: Deliver | undefined;
  #waiting: Map<StreamName, Capture> | undefined;
  #size = 0;

  write(name: StreamName, data: Data, writer: Budget): Task<void> {
    const bytes = toBytes(data);
    writer.require("maxOutputBytes", this.#size + bytes.length);
    this.#size += bytes.length;
    return this.#pass(name, bytes);
  }

  announce(message: string): void {
    this.#pass("stderr", message);
  }

  attach(deliver: Deliver): void {
    this.#deliver = deliver;
    if (!this.#waiting) return;
    for (const [name, capture] of this.#waiting) deliver(name, capture.bytes());
    this.#waiting = undefined;
  }

  detach(): void {
    this.#deliver = undefined;
    this.#size = 0;
  }

  #pass(name: StreamName, data: Data): Task<void> {
    if (this.#deliver) return this.#deliver(name, data);
    this.#waiting ??= new Map();
    const capture = this.#waiting.get(name) ?? new Capture();
    this.#waiting.set(name, capture);
    capture.add(data);
    return done;
  }
}
