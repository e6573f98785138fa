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
  readonly #sockets: Socket[] = [];
  /** The descriptors that no socket has taken over. */
  readonly #loose = new Set<number>();
  readonly #finishers: (() => Promise<void>)[] = [];
  #ended = false;

  constructor(process: Process) {
    this.#process = process;
  }

  *open(): Task<void> {
    const channels = yield* channelsOf(this.#process);
    if (channels.length > 0) yield* awaited(this.#openPipes(channels));
  }

  /** Call it once the program has its ends. */
  start(): void {
    for (const link of this.#links) {
      closeSync(link.theirs);
      this.#loose.delete(link.theirs);
      if (link.writer === undefined) this.#startOutput(link);
      else this.#startInput(link, link.writer);
    }
  }

  /** Once the program has ended, delivers the rest of its output and gives back the input that it did not read. */
  async finish(): Promise<void> {
    this.#ended = true;
    await Promise.all(this.#finishers.map((finish) => finish()));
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
    this.#sockets.push(socket);
    return socket;
  }

  #startOutput(link: Channel & PipeEnds): void {
    const copied = this.#process.thread(this.#copyOut(this.#socketOn(link.reader, true), link));
    copied.catch(() => {});
    this.#finishers.push(() => copied);
  }

  *#copyOut(socket: Socket, { stream, numbers }: Channel): Task<void> {
    const chunks: AsyncIterator<Buffer> = socket[Symbol.asyncIterator]();
    for (let next = yield* awaited(chunks.next()); !next.done; next = yield* awaited(chunks.next())) {
      if (numbers.includes(2)) this.metReadOnly ||= readOnlyError.test(next.value.toString("latin1"));
      const failure = yield* attempt(stream.write(new Uint8Array(next.value)));
      if (!(failure instanceof SystemError)) continue;
      if (failure.code !== "EPIPE") this.failure = failure;
      socket.destroy();
      return;
    }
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
