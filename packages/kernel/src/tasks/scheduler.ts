import { readClock } from "./clock.ts";
import { blockFor, type HostTimer, startHostTimer } from "./event-loop.ts";
import type { Fiber } from "./fiber.ts";

/** How long fibers may run before the host's event loop gets a turn. */
const sliceMs = 10;

const settled = Promise.resolve();

interface Timer {
  readonly due: number;
  readonly fire: () => void;
}

/** Runs the fibers of one session in turn, either from the host's event loop or, blocking it, until a run ends. */
export class Scheduler {
  /** True inside `blockUntil`, where no promise can settle. */
  synchronous = false;
  /** Whether fibers are running now. */
  draining = false;
  /** Counts the stretches in which fibers ran with no other code of the host's in between. */
  stretch = 0;
  /** Those before `#next` have run. They are let go at once: else all that a slice started would outlive a collection. */
  #ready: (Fiber | undefined)[] = [];
  #next = 0;
  /** Latest first, so that the next one due is popped. */
  readonly #timers: Timer[] = [];
  #sliceEnd = 0;
  #wakeUp: HostTimer | undefined;
  #holds = 0;

  /** Whether running fibers should give way. */
  sliceIsOver(now: number): boolean {
    return now >= this.#sliceEnd;
  }

  enqueue(fiber: Fiber): void {
    this.#ready.push(fiber);
    if (this.draining || this.#ready.length > this.#next + 1) return;
    void settled.then(this.#pump);
  }

  /** Returns a function that cancels the timer. */
  setTimer(ms: number, fire: () => void): () => void {
    const timers = this.#timers;
    const timer = { due: readClock() + ms, fire };
    if (timers.length === 0) timers.push(timer);
    else timers.splice(timers.findLastIndex((other) => other.due > timer.due) + 1, 0, timer);
    if (!this.draining && this.#next === this.#ready.length) this.#planWakeUp();
    return () => {
      const index = timers.lastIndexOf(timer);
      if (index === timers.length - 1) timers.pop();
      else if (index >= 0) timers.splice(index, 1);
    };
  }

  /** Keeps the host alive while someone waits for a result, until `release`. */
  hold(): void {
    this.#holds++;
  }

  release(): void {
    this.#holds--;
  }

  /** Runs fibers on the caller's stack until `finished` says so. `giveUp` must end a wait that no clock would. */
  blockUntil(finished: () => boolean, giveUp: () => void): void {
    if (this.draining) throw new Error("a synchronous run cannot start inside another run of the same shell");
    this.synchronous = true;
    try {
      while (!finished()) {
        if (this.#next === this.#ready.length && !blockFor(Math.min(this.#idleMs(), 50))) giveUp();
        this.#drain(true);
      }
    } finally {
      this.synchronous = false;
      this.#planWakeUp();
    }
  }

  /** A slice lasts until the event loop has really had a turn: a chain of settled promises cannot starve it. */
  readonly #pump = (): void => {
    if (this.draining) return;
    this.#drain(!this.#wakeUp?.immediate);
    this.#planWakeUp();
  };

  #drain(newSlice: boolean): void {
    let now = readClock();
    if (newSlice) this.#sliceEnd = now + sliceMs;
    this.draining = true;
    this.stretch++;
    try {
      while (this.#runNext(now)) now = readClock();
    } finally {
      this.#ready = this.#next === this.#ready.length ? [] : this.#ready.slice(this.#next);
      this.#next = 0;
      this.draining = false;
    }
  }

  /** Fires the timers that are due and runs one fiber. False if there is none, or the slice is over. */
  #runNext(now: number): boolean {
    if (this.sliceIsOver(now)) return false;
    while (this.#timerIsDue(now)) this.#timers.pop()!.fire();
    if (this.#next === this.#ready.length) return false;
    const fiber = this.#ready[this.#next]!;
    this.#ready[this.#next++] = undefined;
    fiber.run();
    return true;
  }

  #timerIsDue(now: number): boolean {
    const timers = this.#timers;
    return timers.length > 0 && timers[timers.length - 1]!.due <= now;
  }

  #idleMs(): number {
    return Math.max(0, (this.#timers.at(-1)?.due ?? Number.POSITIVE_INFINITY) - readClock());
  }

  #planWakeUp(afterTurn = false): void {
    const busy = this.#next < this.#ready.length;
    const keepAlive = this.#holds > 0;
    const idle = !busy && this.#timers.length === 0;
    if (!idle && this.#wakeUp?.immediate && this.#wakeUp.keepAlive === keepAlive) return;
    this.#wakeUp?.cancel();
    this.#wakeUp = idle ? undefined : startHostTimer(busy || !afterTurn ? 0 : this.#idleMs(), keepAlive, this.#onTurn);
  }

  readonly #onTurn = (): void => {
    const worked = this.#ready.length > 0 || this.#idleMs() === 0;
    this.#wakeUp = undefined;
    this.#drain(true);
    this.#planWakeUp(!worked);
  };
}
