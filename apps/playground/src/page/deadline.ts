import type { WorkerShell } from "@x/host-browser";
import { defaultLimits } from "@x/shell";
import { byId } from "./dom.ts";
import { clearOfJobs } from "./jobs.ts";

/** The menu that sets the shell's `timeoutMs`, and shows the one in force. */
export class Deadline {
  readonly #shell: WorkerShell;
  readonly #menu = byId<HTMLSelectElement>("deadline");
  #inForce = defaultLimits.timeoutMs;

  constructor(shell: WorkerShell) {
    this.#shell = shell;
    this.#menu.onchange = () => this.#set(Number(this.#menu.value));
    this.#show();
  }

  /** A run keeps the deadline that it started with. */
  setLocked(locked: boolean): void {
    this.#menu.disabled = locked;
  }

  async during(timeoutMs: number, work: () => Promise<void>): Promise<void> {
    const before = this.#inForce;
    if (await this.#set(timeoutMs)) await work().finally(() => this.#set(before));
  }

  async #set(timeoutMs: number): Promise<boolean> {
    try {
      if (!(await clearOfJobs(this.#shell, "for the deadline to change"))) return false;
      await this.#shell.reconfigure({ limits: { timeoutMs } });
      this.#inForce = timeoutMs;
      return true;
    } finally {
      this.#show();
    }
  }

  #show(): void {
    this.#menu.value = `${this.#inForce}`;
  }
}
