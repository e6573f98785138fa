import type { WorkerShell } from "@x/host-browser";
import { byId } from "./dom.ts";

/** The menu that sets the shell's `timeoutMs`. */
export class Deadline {
  readonly #shell: WorkerShell;
  readonly #menu = byId<HTMLSelectElement>("deadline");

  constructor(shell: WorkerShell) {
    this.#shell = shell;
    this.#menu.onchange = () => this.#set(this.#menu.value);
  }

  async during(timeoutMs: number, work: () => Promise<void>): Promise<void> {
    const before = this.#menu.value;
    await this.#set(`${timeoutMs}`);
    await work().finally(() => this.#set(before));
  }

  #set(value: string): Promise<void> {
    this.#menu.value = value;
    return this.#shell.reconfigure({ limits: { timeoutMs: Number(value) } });
  }
}
