import { readClock } from "./clock.ts";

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
  if (typeof MessageChannel === "undefined") {
    const handle = setTimeout(fire, 0);
    return () => clearTimeout(handle);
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

/** Sleeps on the calling thread, or less than was asked where the host forbids that. False if no time can pass. */
export function blockFor(ms: number): boolean {
  if (ms === 0) return true;
  try {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return true;
  } catch {
    return clockMoves();
  }
}

/** A browser's clock may be coarse, but Cloudflare's stands still for as long as code runs. */
function clockMoves(): boolean {
  const start = readClock();
  for (let looks = 0; looks < 2 ** 23; looks++) if (readClock() !== start) return true;
  return false;
}
