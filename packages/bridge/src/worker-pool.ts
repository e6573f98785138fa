import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { Mailbox } from "./mailbox.ts";
import type { Guest, GuestCall, GuestReply } from "./protocol.ts";

const idleMs = 30_000;

/** Threads that run one module. One is kept for a while after its job, so the module must forget each job. */
export class WorkerPool {
  readonly #module: URL | string;
  #idle: { readonly guest: WorkerGuest; readonly expiry: NodeJS.Timeout } | undefined;

  /** It takes the address of the module, or the text of a CommonJS one, which a bundler cannot leave behind. */
  constructor(module: URL | string) {
    this.#module = module;
  }

  take(): Guest {
    const idle = this.#idle;
    this.#idle = undefined;
    clearTimeout(idle?.expiry);
    return idle?.guest.alive ? idle.guest : new WorkerGuest(this.#module, (guest) => this.#keep(guest));
  }

  #keep(guest: WorkerGuest): void {
    if (this.#idle) {
      guest.release(false);
      return;
    }
    const expiry = setTimeout(() => this.take().release(false), idleMs).unref();
    this.#idle = { guest, expiry };
  }
}

class WorkerGuest implements Guest {
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #replied = new Int32Array(new SharedArrayBuffer(4));
  readonly #mailbox = new Mailbox();
  readonly #keep: (guest: WorkerGuest) => void;

  constructor(module: URL | string, keep: (guest: WorkerGuest) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#keep = keep;
    this.#worker = new Worker(module, {
      eval: typeof module === "string",
      workerData: { port: port2, replied: this.#replied },
      transferList: [port2],
      env: {},
      execArgv: [],
      // Deep enough that an interpreter meets its own limit on recursion first.
      resourceLimits: { stackSizeMb: 32, maxOldGenerationSizeMb: 1024 },
    });
    this.#worker.on("error", (error: Error) => this.#mailbox.fail(error));
    this.#worker.on("exit", () => this.#mailbox.fail(new Error("the runtime ended unexpectedly")));
    port1.on("message", (call: GuestCall) => this.#mailbox.put(call));
    // The scheduler keeps Node alive for as long as a run needs it.
    this.#worker.unref();
    port1.unref();
  }

  get alive(): boolean {
    return !this.#mailbox.failed;
  }

  receive(): Promise<GuestCall> {
    return this.#mailbox.take();
  }

  send(reply: GuestReply): void {
    // A view is sent with the whole of its buffer, so send a copy of just the view.
    const bytes = reply.bytes && new Uint8Array(reply.bytes);
    this.#port.postMessage({ ...reply, bytes }, bytes ? [bytes.buffer] : []);
    Atomics.store(this.#replied, 0, 1);
    Atomics.notify(this.#replied, 0);
  }

  release(exited: boolean): void {
    if (!exited) {
      void this.#worker.terminate();
      return;
    }
    this.send({});
    this.#keep(this);
  }
}
