import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateDirectory } from "@x/workspace/internal";

const maxEntries = 1000;

/** The lines that were typed at earlier prompts. It is a convenience, so a file that cannot be used is done without. */
export class HistoryFile {
  readonly path: string = join(stateDirectory(), "history");
  readonly entries: string[] = [];

  constructor() {
    try {
      this.entries = readFileSync(this.path, "utf8").split("\n").filter(Boolean).slice(-maxEntries);
    } catch {}
  }

  /** As with bash's `ignoreboth`, a line that starts with a space or repeats the last is left out. */
  add(line: string): void {
    if (!/^\S/.test(line) || line === this.entries.at(-1)) return;
    this.entries.push(line);
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, `${line}\n`, { mode: 0o600 });
    } catch {}
  }
}
