/** A callback that waits in the host's event loop. */
export interface HostTimer {
  /** Whether it fires on the loop's next turn. */
  readonly immediate: boolean;
  readonly keepAlive: boolean;
  cancel(): void;
}

/** What Node and its kin add to the web's timers. */
interface Immediates {
  setImmediate?(callback: () => void): unknown;
  clearImmediate?(handle: unknown): void;
}

const longestDelayMs = 2 ** 31 - 1;

export function startHostTimer(ms: number, keepAlive: boolean, fire: () => void): HostTimer {
  const immediate = ms === 0;
  if (immediate && keepAlive) return { immediate, keepAlive, cancel: onNextTurn(fire) };
  const handle = setTimeout(fire, Math.min(Math.ceil(ms), longestDelayMs));
  if (!keepAlive) (handle as { unref?(): void }).unref?.();
  return { immediate, keepAlive, cancel: () => clearTimeout(handle) };
}

function onNextTurn(fire: () => void): () => void {
  const host = globalThis as Immediates;
  if (host.setImmediate) {
    const handle = host.setImmediate(fire);
    return () => host.clearImmediate?.(handle);
  }
  // Browsers hold nested timeouts back by 4 ms, but not messages.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    fire();
  };
  port2.postMessage(undefined);
  return () => port1.close();
}

/** Sleeps on the calling thread. Where the host forbids that, it returns at once and the caller polls. */
export function blockFor(ms: number): void {
  if (ms === 0 || typeof SharedArrayBuffer === "undefined" || "document" in globalThis) return;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
