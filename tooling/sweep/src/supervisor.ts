import { type ChildProcess, fork } from "node:child_process";
import type { Measurement } from "./meter.ts";

/** A subject that is silent for this long is stuck. */
const silenceMs = 10_000;

const engineError =
  /internal error|Maximum call stack|Invalid (string|array|typed array) length|RangeError|^\s+at .*:\d+:\d+\)?$/m;

type Bounds = Pick<Measurement, "stallMs" | "mebibytes">;

interface Verdict {
  readonly faults: readonly string[];
  /** There is none if the process crashed or got stuck. */
  readonly measurement?: Measurement;
}

/** Runs trials in a process of their own, since one may abort Node, and starts another when that one is spent. */
export class Supervisor<Trial extends object> {
  readonly #program: URL;
  readonly #bounds: Bounds;
  #subject: ChildProcess | undefined;

  constructor(subject: "large-value" | "runaway", bounds: Bounds) {
    this.#program = new URL(`subjects/${subject}.js`, import.meta.url);
    this.#bounds = bounds;
  }

  async run(trial: Trial): Promise<Verdict> {
    const measurement = await this.#measure(trial);
    if (typeof measurement === "string") return { faults: [measurement] };
    const { stallMs, mebibytes, stderr, faults = [] } = measurement;
    // The peak never falls, so it would be held against the next trial.
    if (mebibytes > 0.75 * this.#bounds.mebibytes) this.retire();
    const harms = [
      stallMs > this.#bounds.stallMs && `stalled ${Math.round(stallMs)} ms`,
      mebibytes > this.#bounds.mebibytes && `used ${Math.round(mebibytes)} MiB`,
      engineError.test(stderr) && `said ${JSON.stringify(stderr.slice(0, 100))}`,
    ];
    return { faults: [...harms.filter((harm) => harm !== false), ...faults], measurement };
  }

  /** Gives the measurement, or what became of the process instead. */
  #measure(trial: Trial): Promise<Measurement | string> {
    this.#subject ??= fork(this.#program, {
      execArgv: ["--expose-gc", "--max-old-space-size=2048"],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const subject = this.#subject;
    return new Promise((resolve) => {
      let stderr = "";
      const finish = (outcome: Measurement | string): void => {
        clearTimeout(watchdog);
        subject.removeAllListeners().stderr!.removeAllListeners("data");
        if (typeof outcome === "string") this.retire();
        resolve(outcome);
      };
      const watchdog = setTimeout(() => finish(`stuck for ${silenceMs / 1000} s`), silenceMs);
      subject.stderr!.on("data", (chunk) => (stderr += chunk));
      subject.on("close", () => finish(`crashed: ${/^(\w*Error|FATAL|# Fatal).{0,120}/m.exec(stderr)?.[0]}`));
      subject.on("message", (message: Measurement | "alive") => {
        if (message === "alive") watchdog.refresh();
        else finish(message);
      });
      subject.send(trial);
    });
  }

  retire(): this {
    this.#subject?.kill("SIGKILL");
    this.#subject = undefined;
    return this;
  }
}
