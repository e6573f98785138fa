import { readSync, writeSync } from "node:fs";
import { type MessagePort, receiveMessageOnPort, workerData } from "node:worker_threads";
import {
  decodeFrame,
  encodeFrame,
  frameBodySize,
  frameHeaderSize,
  type GuestCall,
  type GuestReply,
} from "./protocol.ts";

/** A call that the host refused, or that failed there. */
export class HostError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

const outputChunk = 32_768;
const holdMs = 20;

/** The guest's end of the line. Every call blocks until the host has answered. */
export class HostLine {
  /** How `print` turns text into bytes. */
  encode: (text: string) => Uint8Array = Buffer.from;
  readonly #exchange: (call: GuestCall) => GuestReply;
  #output = "";
  #outputDescriptor = 1;
  #heldSince = 0;
  #memory = 0;

  constructor(exchange: (call: GuestCall) => GuestReply) {
    this.#exchange = exchange;
  }

  /** Throws a `HostError`. */
  request(name: string, args: readonly unknown[], bytes?: Uint8Array): GuestReply {
    this.flush();
    const reply = this.#exchange({ name, args, bytes });
    if (reply.error) throw new HostError(reply.error.code, reply.error.message);
    return reply;
  }

  /** `request`, for a call that neither takes nor gives bytes. */
  call<T = void>(name: string, ...args: unknown[]): T {
    return this.request(name, args).value as T;
  }

  /** Writes text, which is held back until there is a chunk of it or another call is made. */
  print(descriptor: number, text: string): void {
    if (descriptor !== this.#outputDescriptor) this.flush();
    this.#outputDescriptor = descriptor;
    if (this.#output === "") this.#heldSince = performance.now();
    this.#output += text;
    if (this.#output.length >= outputChunk) this.flush();
  }

  flush(): void {
    if (this.#output === "") return;
    const bytes = this.encode(this.#output);
    this.#output = "";
    this.request("write", [this.#outputDescriptor], bytes);
  }

  /** For a guest to call as it computes, so that what it printed before an endless loop is out by the deadline. */
  flushStale(): void {
    if (this.#output !== "" && performance.now() - this.#heldSince > holdMs) this.flush();
  }

  /** Runs a job and reports its status. Output that could not be written fails the job. */
  async complete(run: () => number | Promise<number>): Promise<void> {
    try {
      this.call("exit", await run());
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      this.call("exit", 1, error.message);
    }
  }

  /** Pays for the guest's whole memory. Past a limit it never returns. */
  useMemory(bytes: number): void {
    if (bytes <= this.#memory) return;
    this.#memory = bytes;
    this.call("useMemory", bytes);
  }

  /** Makes each growth of a memory wait for the host's consent. It serves modules that grow theirs from JavaScript. */
  meter(memory: WebAssembly.Memory, otherBytes: () => number = () => 0): void {
    const grow = memory.grow.bind(memory);
    memory.grow = (pages: number) => {
      this.useMemory(memory.buffer.byteLength + pages * 65_536 + otherBytes());
      return grow(pages);
    };
  }
}

/**
 * The life of a thread in a `WorkerPool`: it runs one job after another, each of which gives an exit status.
 * None of the thread's modules may have a top-level `await`: Node 20 aborts if the thread is stopped as it starts one.
 */
export function serveJobs<Job>(run: (job: Job, host: HostLine) => Promise<number>): void {
  const { port, replied } = workerData as { port: MessagePort; replied: Int32Array };
  const exchange = (call: GuestCall): GuestReply => {
    const bytes = call.bytes && new Uint8Array(call.bytes);
    Atomics.store(replied, 0, 0);
    port.postMessage({ ...call, bytes }, bytes ? [bytes.buffer] : []);
    while (Atomics.load(replied, 0) === 0) Atomics.wait(replied, 0, 0);
    return receiveMessageOnPort(port)?.message;
  };
  const serve = async (): Promise<never> => {
    for (;;) {
      const host = new HostLine(exchange);
      await host.complete(() => run(host.call<Job>("start"), host));
    }
  };
  // A rejection ends the thread, and the pool reports it.
  void serve();
}

/** The line of a child that `spawnGuest` started. */
export function connectToParent(): HostLine {
  return new HostLine((call) => {
    for (const part of encodeFrame(call)) {
      for (let sent = 0; sent < part.length; ) sent += writeSync(1, part, sent);
    }
    const header = readExactly(frameHeaderSize);
    return decodeFrame(header, readExactly(frameBodySize(header)));
  });
}

function readExactly(size: number): Buffer {
  const buffer = Buffer.allocUnsafe(size);
  for (let filled = 0; filled < size; ) {
    const count = readSync(0, buffer, filled, size - filled, null);
    if (count === 0) process.exit(1);
    filled += count;
  }
  return buffer;
}
