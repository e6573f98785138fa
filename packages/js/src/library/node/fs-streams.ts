import { Readable, Writable } from "node:stream";
import { ask, orThrow } from "../host.ts";
import { askLater } from "../loop.ts";
import { asBuffer } from "./buffer.ts";
import { closeSync, openSync, writeSync } from "./fs-sync.ts";
import type { Path } from "./paths.ts";

interface StreamSettings {
  readonly encoding?: BufferEncoding;
  readonly flags?: string;
  readonly mode?: number;
  readonly fd?: number;
  readonly autoClose?: boolean;
  readonly start?: number;
  readonly end?: number;
  readonly highWaterMark?: number;
}

/** Opens on first use, so that a failure is an event of the stream. */
function lazyFile(path: Path, settings: StreamSettings, defaultFlags: string) {
  let descriptor = settings.fd;
  return {
    open(): number {
      if (descriptor !== undefined) return descriptor;
      descriptor = openSync(path, settings.flags ?? defaultFlags, settings.mode);
      if (settings.start) orThrow(ask("seek", [descriptor, settings.start, "start"]), "seek");
      return descriptor;
    },
    destroy(error: Error | null, callback: (error: Error | null) => void): void {
      if (descriptor !== undefined && settings.autoClose !== false) closeSync(descriptor);
      callback(error);
    },
  };
}

/** A script may wait for `open` before it uses a stream, and a file that is never written to is still made. */
function openSoon(stream: Readable | Writable, open: () => number): void {
  process.nextTick(() => {
    if (stream.destroyed) return;
    let descriptor: number;
    try {
      descriptor = open();
    } catch (error) {
      stream.destroy(error as Error);
      return;
    }
    stream.emit("open", descriptor);
    stream.emit("ready");
  });
}

export function createReadStream(path: Path, options: StreamSettings | BufferEncoding = {}): Readable {
  const settings: StreamSettings = typeof options === "string" ? { encoding: options } : options;
  const { open, destroy } = lazyFile(path, settings, "r");
  let remaining = (settings.end ?? Number.POSITIVE_INFINITY) - (settings.start ?? 0) + 1;
  const readChunk = async (): Promise<Uint8Array | null> => {
    if (remaining <= 0) return null;
    const size = Math.min(remaining, settings.highWaterMark ?? 65_536);
    const { bytes } = orThrow(await askLater("read", [open(), size]), "read");
    remaining -= bytes.length;
    return bytes.length > 0 ? asBuffer(bytes) : null;
  };
  const stream: Readable = new Readable({
    encoding: settings.encoding,
    autoDestroy: true,
    destroy,
    read() {
      readChunk().then(
        (chunk) => process.nextTick(() => stream.push(chunk)),
        (error) => stream.destroy(error),
      );
    },
  });
  if (settings.fd === undefined) openSoon(stream, open);
  return Object.assign(stream, { fd: settings.fd, path });
}

export function createWriteStream(path: Path, options: StreamSettings | BufferEncoding = {}): Writable {
  const settings: StreamSettings = typeof options === "string" ? { encoding: options } : options;
  const { open, destroy } = lazyFile(path, settings, "w");
  const attempt = (step: () => unknown, callback: (error?: Error) => void): void => {
    let failure: Error | undefined;
    try {
      step();
    } catch (error) {
      failure = error as Error;
    }
    callback(failure);
  };
  const stream = new Writable({
    defaultEncoding: settings.encoding,
    autoDestroy: true,
    destroy,
    write: (chunk, _, callback) => attempt(() => writeSync(open(), chunk), callback),
    final: (callback) => attempt(open, callback),
  });
  if (settings.fd === undefined) openSoon(stream, open);
  return Object.assign(stream, { path, close: stream.end });
}
