import type { ShellStatus } from "@x/host-browser";
import { byId } from "./dom.ts";

export type Tone = "" | "allow" | "ask" | "deny";

/** What the shell is doing, as the terminal's bar shows it. */
export class Activity {
  /** Hears of each change. */
  onChange: (() => void) | undefined;
  #status: ShellStatus = { hasJobs: false, isWaiting: false, isUnsaved: false };
  #isRunning = false;
  #outcome: readonly [text: string, tone: Tone] = ["", ""];

  get isRunning(): boolean {
    return this.#isRunning;
  }

  get hasJobs(): boolean {
    return this.#status.hasJobs;
  }

  /** Whether closing the page now would lose anything. */
  get hasWorkAtStake(): boolean {
    return this.#isRunning || this.#status.hasJobs || this.#status.isUnsaved;
  }

  report(status: ShellStatus): void {
    this.#status = status;
    this.#show();
  }

  start(): void {
    this.#isRunning = true;
    this.#show();
  }

  end(text: string, tone: Tone): void {
    this.#isRunning = false;
    this.#outcome = [text, tone];
    this.#show();
  }

  #show(): void {
    const { hasJobs, isWaiting, isUnsaved } = this.#status;
    const doing = isWaiting ? "waiting for another tab" : this.#isRunning ? "running" : undefined;
    const [text, tone] = doing ? [doing, "ask"] : this.#outcome;
    Object.assign(byId("status"), { textContent: text, className: `tag ${tone}` });
    byId("jobs").textContent = hasJobs ? "jobs" : "";
    byId<HTMLButtonElement>("stop").disabled = !this.#isRunning && !hasJobs;
    byId("unsaved").hidden = !isUnsaved;
    this.onChange?.();
  }
}
