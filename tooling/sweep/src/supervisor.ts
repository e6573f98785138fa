import { type ChildProcess, fork } from "node:child_process";
import type { Measurement, Trial } from "./subject.ts";

/** A subject that is silent for this long is stuck. */
const silenceMs = 10_000;

/** Runs trials in a process of their own, since one may abort Node, and starts another when that one is spent. */
export class Supervisor {
  #subject: ChildProcess | undefined;

  /** Gives the measurement, or what became of the process instead. */
  run(trial: Trial): Promise<Measurement | string> {
    this.#subject ??= fork(new URL("subject.js", import.meta.url), {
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

  retire(): void {
    this.#subject?.kill("SIGKILL");
    this.#subject = undefined;
  }
}
