import { recall, remember } from "../preferences.ts";

const capacity = 200;

/** Earlier commands, kept across reloads and shared by tabs, and a place among them. */
export class History {
  #entries: readonly string[] = [];
  /** How many steps back the draft is, and what it was before the first. */
  #depth = 0;
  #unsent = "";

  /** As in bash, a command that starts with a space is not kept. */
  add(command: string): void {
    this.#depth = 0;
    this.#catchUp();
    if (!/^\S/.test(command) || command === this.#entries.at(-1)) return;
    this.#entries = [...this.#entries, command].slice(-capacity);
    remember("history", this.#entries.join("\0"));
  }

  step(direction: "up" | "down", current: string): string {
    if (this.#depth === 0) this.#catchUp();
    const depth = this.#depth + (direction === "up" ? 1 : -1);
    if (depth < 0 || depth > this.#entries.length) return current;
    if (this.#depth === 0) this.#unsent = current;
    this.#depth = depth;
    return depth === 0 ? this.#unsent : this.#entries.at(-depth)!;
  }

  #catchUp(): void {
    this.#entries = recall("history")?.split("\0") ?? this.#entries;
  }
}
