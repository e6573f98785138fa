import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { attempt, awaited, type Process, type Stream, SystemError, type Task } from "@x/kernel";
import { openPipes, type PipeEnds } from "./pipes.ts";

interface Channel {
  readonly stream: Stream;
  readonly direction: "in" | "out";
  /** `2>&1` is one pipe, which keeps the order of the lines. */
  readonly numbers: number[];
}

/** A pipe that a program writes. */
interface Outlet extends Channel {
  readonly socket: Socket;
  readonly chunks: AsyncIterator<Buffer>;
  next?: Promise<IteratorResult<Buffer>> | undefined;
  /** Gives up the wait for `next`, unless the pipe has something in it. */
  stopWaiting?(): void;
}

/** A pipe holds no more, so what follows was written after the program had ended. */
const maxPipeBytes = 2 ** 21;
const readOnlyError = /Read-only file system|EROFS/i;

/** Joins each of a process's streams to a real program's descriptor of the same number. */
export class Plumbing {
  /** For `spawn`. */
  readonly stdio: (number | "ignore")[] = ["ignore", "ignore", "ignore"];
  /** Whether the program has complained of a read-only filesystem. */
  metReadOnly = false;
  /** Why some output could not be delivered, other than that nobody was reading. */
  failure: SystemError | undefined;
  readonly #process: Process;
  readonly #links: (Channel & PipeEnds)[] = [];
  readonly #sockets = new Set<Socket>();
  /** The descriptors that no socket has taken over. */
  readonly #loose = new Set<number>();
  readonly #finishers: (() => Promise<void>)[] = [];
  readonly #outlets = new Set<Outlet>();
  #ended = false;
  #leavesChildren = false;

  constructor(process: Process) {
    this.#process = process;
  }

  *open(): Task<void> {
    const channels = yield* channelsOf(this.#process);
    if (channels.length > 0) yield* awaited(this.#openPipes(channels));
  }

  /** Whether the program has no more than an input and two outputs. */
  get isUsual(): boolean {
    return this.#links.every(({ direction, numbers }) => Math.max(...numbers) <= (direction === "in" ? 0 : 2));
  }

  start(): void {
    for (const link of this.#links) {
      if (link.writer === undefined) this.#startOutput(link);
      else this.#startInput(link, link.writer);
    }
  }

  /** Once the program has ended, delivers the rest of its output and gives back the input that it did not read. */
  *finish(leavesChildren: boolean): Task<void> {
    this.#ended = true;
    this.#leavesChildren = leavesChildren;
    for (const { theirs } of this.#links) if (this.#loose.delete(theirs)) closeSync(theirs);
    if (leavesChildren) for (const outlet of this.#outlets) outlet.stopWaiting?.();
    yield* awaited(Promise.all(this.#finishers.map((finish) => finish())));
    if (this.#outlets.size > 0) this.#passOn([...this.#outlets]);
  }

  /** What the program has left running still holds its output, so a job goes on copying that. */
  #passOn(outlets: readonly Outlet[]): void {
    const copy = (outlet: Outlet): Task<void> => this.#copyOut(outlet);
    function* copyAll(job: Process): Task<number> {
      try {
        yield* awaited(Promise.all(outlets.map((outlet) => job.thread(copy(outlet)))));
        return 0;
      } finally {
        for (const { socket } of outlets) socket.destroy();
      }
    }
    this.#leavesChildren = false;
    this.#process.fork(copyAll);
    for (const { socket } of outlets) this.#sockets.delete(socket);
  }

  close(): void {
    this.#ended = true;
    for (const socket of this.#sockets) socket.destroy();
    for (const descriptor of this.#loose) closeSync(descriptor);
    this.#loose.clear();
  }

  async #openPipes(channels: readonly Channel[]): Promise<void> {
    for (const [index, ends] of (await openPipes(channels.map(({ direction }) => direction))).entries()) {
      this.#links.push({ ...channels[index]!, ...ends });
      for (const descriptor of Object.values(ends)) if (descriptor !== undefined) this.#loose.add(descriptor);
      for (const number of channels[index]!.numbers) {
        while (this.stdio.length < number) this.stdio.push("ignore");
        this.stdio[number] = ends.theirs;
      }
    }
    if (this.#ended) this.close();
  }

  #socketOn(descriptor: number, readable: boolean): Socket {
    this.#loose.delete(descriptor);
    const socket = new Socket({ fd: descriptor, readable, writable: !readable }).on("error", () => {}).unref();
    this.#sockets.add(socket);
    return socket;
  }

  #startOutput(link: Channel & PipeEnds): void {
    const socket = this.#socketOn(link.reader, true);
    const outlet = { ...link, socket, chunks: socket[Symbol.asyncIterator]() };
    this.#outlets.add(outlet);
    const copied = this.#process.thread(this.#copyOut(outlet));
    copied.catch(() => {});
    this.#finishers.push(() => copied);
  }

  /** The outlet stays listed if this stops short of its end. */
  *#copyOut(outlet: Outlet): Task<void> {
    const { stream, numbers, socket } = outlet;
    for (let lateBytes = 0; ; ) {
      const next = lateBytes > maxPipeBytes ? undefined : yield* awaited(this.#nextChunk(outlet));
      if (!next) return;
      if (next.done) break;
      outlet.next = undefined;
      if (this.#leavesChildren) lateBytes += next.value.length;
      if (numbers.includes(2)) this.metReadOnly ||= readOnlyError.test(next.value.toString("latin1"));
      const failure = yield* attempt(stream.write(new Uint8Array(next.value)));
      if (!(failure instanceof SystemError)) continue;
      if (failure.code !== "EPIPE") this.failure = failure;
      socket.destroy();
      break;
    }
    this.#outlets.delete(outlet);
  }

  #nextChunk(outlet: Outlet): Promise<IteratorResult<Buffer> | undefined> {
    return new Promise((resolve, reject) => {
      outlet.next ??= outlet.chunks.next();
      outlet.next.then(resolve, reject);
      // The first turn may begin after the loop has polled the pipe. The second cannot.
      outlet.stopWaiting = () => setImmediate(() => setImmediate(resolve, undefined));
      if (this.#leavesChildren) outlet.stopWaiting();
    });
  }

  #startInput({ stream, reader }: Channel & PipeEnds, writer: number): void {
    const socket = this.#socketOn(writer, false);
    this.#process.thread(this.#copyIn(stream, socket)).catch(() => socket.destroy());
    this.#finishers.push(async () => {
      socket.end(() => socket.destroy());
      const unread = Buffer.concat(await this.#socketOn(reader, true).toArray());
      if (unread.length > 0) stream.unread(new Uint8Array(unread));
    });
  }

  *#copyIn(stream: Stream, socket: Socket): Task<void> {
    while (!this.#ended) {
      const chunk = yield* stream.read();
      if (chunk && this.#ended) stream.unread(chunk);
      if (!chunk || this.#ended) break;
      yield* awaited(new Promise((resolve) => socket.write(chunk, resolve)));
    }
    // Ending a socket does not close a pipe.
    socket.end(() => socket.destroy());
  }
}

function* channelsOf({ descriptors }: Process): Task<Channel[]> {
  const channels: Channel[] = [];
  for (const number of descriptors.numbers()) {
    const stream = descriptors.require(number);
    const direction = number === 0 || !stream.writable ? "in" : "out";
    if (direction === "in" && number === 0 && (yield* isNull(stream))) continue;
    const shared = channels.find((channel) => channel.stream === stream && channel.direction === direction);
    if (shared) shared.numbers.push(number);
    else channels.push({ stream, direction, numbers: [number] });
  }
  return channels;
}

/** Some programs tell `/dev/null` from an empty pipe. */
function* isNull(stream: Stream): Task<boolean> {
  if (!stream.readable) return true;
  if (!stream.ready || (yield* stream.stat()).type !== "device") return false;
  const chunk = yield* stream.read();
  if (chunk) stream.unread(chunk);
  return chunk === undefined;
}
