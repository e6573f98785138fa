import { type Callable, type Parcel, pack, unpack } from "./marshal.ts";

/** A `Worker`, the scope inside one, or a `MessagePort` that has been started. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

type Message =
  | { readonly nacre: "call"; readonly call: number; readonly target: number; readonly parcel: Parcel }
  | { readonly nacre: "return" | "throw"; readonly call: number; readonly parcel: Parcel }
  | { readonly nacre: "abort" | "release"; readonly id: number };

interface Pending {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

/** The one function that the other side can call without having been given it. */
const entrance = 0;

/**
 * Calls between two threads. A function in an argument or a result arrives as an async function that calls back, and
 * a signal in an argument stays connected until its call ends.
 */
export class Channel {
  readonly #port: Port;
  readonly #functions = new Map<number, Callable>();
  readonly #controllers = new Map<number, AbortController>();
  readonly #pending = new Map<number, Pending>();
  readonly #collected = new FinalizationRegistry<number>((id) => this.#send({ nacre: "release", id }));
  #lastId = entrance;
  #closed: Error | undefined;

  constructor(port: Port, enter?: Callable) {
    this.#port = port;
    if (enter) this.#functions.set(entrance, enter);
    port.addEventListener("message", ({ data }) => this.#receive(data));
  }

  enter(...args: unknown[]): Promise<unknown> {
    return this.#call(entrance, args);
  }

  /** Calls that are under way, and all later ones, fail with this reason. */
  close(reason: Error): void {
    this.#closed ??= reason;
    for (const { reject } of this.#pending.values()) reject(reason);
    for (const controller of this.#controllers.values()) controller.abort();
    this.#functions.clear();
  }

  async #call(target: number, args: unknown[]): Promise<unknown> {
    if (this.#closed) throw this.#closed;
    const call = ++this.#lastId;
    const ended = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(call, { resolve, reject });
        this.#send({ nacre: "call", call, target, parcel: this.#pack(args, ended.signal) });
      });
    } finally {
      this.#pending.delete(call);
      ended.abort();
    }
  }

  async #answer(call: number, target: number, parcel: Parcel): Promise<void> {
    const signals: number[] = [];
    try {
      const result = await this.#functions.get(target)!(...(this.#unpack(parcel, signals) as unknown[]));
      this.#send({ nacre: "return", call, parcel: this.#pack(result) });
    } catch (error) {
      this.#fail(call, error);
    } finally {
      for (const id of signals) this.#controllers.delete(id);
    }
  }

  #fail(call: number, error: unknown): void {
    try {
      this.#send({ nacre: "throw", call, parcel: this.#pack(error) });
    } catch {
      // It held something that cannot be cloned, and the caller must hear all the same.
      this.#send({ nacre: "throw", call, parcel: this.#pack(new Error(String(error))) });
    }
  }

  /** The embedder may use the port for messages of its own. */
  #receive(message: Message | undefined): void {
    if (this.#closed) return;
    switch (message?.nacre) {
      case "call":
        void this.#answer(message.call, message.target, message.parcel);
        break;
      case "return":
        this.#pending.get(message.call)?.resolve(this.#unpack(message.parcel));
        break;
      case "throw":
        this.#pending.get(message.call)?.reject(this.#unpack(message.parcel));
        break;
      case "abort":
        this.#controllers.get(message.id)?.abort();
        break;
      case "release":
        this.#functions.delete(message.id);
        break;
    }
  }

  #send(message: Message): void {
    if (!this.#closed) this.#port.postMessage(message);
  }

  #pack(value: unknown, ended?: AbortSignal): Parcel {
    return pack(value, {
      function: (callable) => {
        this.#functions.set(++this.#lastId, callable);
        return this.#lastId;
      },
      signal: (signal) => {
        const id = ++this.#lastId;
        signal.addEventListener("abort", () => this.#send({ nacre: "abort", id }), { signal: ended });
        return id;
      },
    });
  }

  #unpack(parcel: Parcel, signals?: number[]): unknown {
    return unpack(parcel, {
      function: (id) => {
        const proxy: Callable = (...args) => this.#call(id, args);
        this.#collected.register(proxy, id);
        return proxy;
      },
      signal: (id, aborted) => {
        const controller = new AbortController();
        if (aborted) controller.abort();
        this.#controllers.set(id, controller);
        signals?.push(id);
        return controller.signal;
      },
    });
  }
}
