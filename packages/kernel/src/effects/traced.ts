import type { Process } from "../processes/process.ts";
import { Lease } from "../streams/lease.ts";
import type { Stream } from "../streams/stream.ts";
import type { Task } from "../tasks/task.ts";
import { byteLength, type Data } from "../text/utf8.ts";
import type { CommandEffect, Effect } from "./gate.ts";

/** Counts the bytes that pass through one descriptor. */
class Meter extends Lease {
  readonly inner: Stream;
  bytes = 0;

  constructor(inner: Stream) {
    super(inner);
    this.inner = inner;
  }

  override *read(limit?: number): Task<Uint8Array | undefined> {
    const chunk = yield* this.inner.read(limit);
    this.bytes += chunk?.length ?? 0;
    return chunk;
  }

  override unread(bytes: Uint8Array): void {
    this.bytes -= bytes.length;
    this.inner.unread(bytes);
  }

  override write(data: Data): Task<void> {
    this.bytes += typeof data === "string" ? byteLength(data) : data.length;
    return this.inner.write(data);
  }
}

/** Records an effect that the gate has allowed. A command is recorded when it ends, which a missing one does at once. */
export function traceAllowed({ run, pid, site }: Process, effect: Effect): void {
  if (effect.kind !== "command") run.trace?.({ pid, ...effect });
  else if (effect.origin === "missing") {
    const bytes = { stdin: 0, stdout: 0, stderr: 0 };
    run.trace?.({ pid, ...effect, line: site?.line, status: 127, bytes, durationMs: 0 });
  }
}

/** Runs a command in a process whose run has a trace, and records it when it ends, however it ends. */
export function* traced(process: Process, { argv, origin }: CommandEffect, command: () => Task<number>): Task<number> {
  const { descriptors, pid, site } = process;
  const start = performance.now();
  const meters = [0, 1, 2].map((descriptor) => {
    const stream = descriptors.get(descriptor);
    const meter = stream && new Meter(stream);
    descriptors.swap(descriptor, meter);
    return meter;
  });
  let status: number | undefined;
  try {
    status = yield* command();
    yield* process.flush();
    return status;
  } finally {
    for (const [descriptor, meter] of meters.entries()) {
      if (meter && descriptors.get(descriptor) === meter) descriptors.swap(descriptor, meter.inner);
    }
    const [stdin = 0, stdout = 0, stderr = 0] = meters.map((meter) => meter?.bytes);
    const { killed } = process.lifetime;
    if (killed) status = "signal" in killed ? 128 + killed.signal : killed.status;
    const durationMs = performance.now() - start;
    process.run.trace?.({
      kind: "command",
      pid,
      line: site?.line,
      argv,
      origin,
      status: status ?? 1,
      bytes: { stdin, stdout, stderr },
      durationMs,
    });
  }
}
