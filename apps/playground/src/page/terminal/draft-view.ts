import type { IMarker } from "@xterm/xterm";
import { counted } from "../text.ts";
import { paint } from "./paint.ts";
import { type Inked, layOut, render } from "./rows.ts";
import type { Screen } from "./screen.ts";

/** The first row, the two that count what is hidden, and one for the cursor. */
const minHeight = 4;

/**
 * Redraws text that starts where the cursor stood at the first drawing. What has scrolled out of a terminal cannot be
 * redrawn, so of a text that is taller than it, only the first row and those around the cursor are shown.
 */
export class DraftView {
  readonly #screen: Screen;
  #firstRow: IMarker | undefined;
  #column = 0;
  /** The screen's `printed` when the start was found. */
  #printed = -1;
  /** How many rows after the first are scrolled past. */
  #scrolled = 0;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  async draw(inked: Inked, cursor: number): Promise<void> {
    while (this.#printed !== this.#screen.printed) await this.#findStart();
    const { cols } = this.#screen.terminal;
    const { rows, cursorRow, cursorColumn } = layOut(inked, cursor, this.#column, cols);
    const shown = this.#choose(rows.length, cursorRow);
    const lines = shown.map((row) =>
      typeof row === "string" ? paint("grey", row) : render(inked, rows[row]!.start, rows[row]!.end),
    );
    const rowsUp = shown.length - 1 - shown.indexOf(cursorRow);
    const toCursor = `${rowsUp > 0 ? `\x1b[${rowsUp}A` : ""}\x1b[${cursorColumn + 1}G`;
    // Without wrapping, a character whose width the terminal sees differently cannot add a row.
    await this.#screen.write(`${this.#erasure()}\x1b[?7l${lines.join("\n")}\x1b[?7h${toCursor}`);
  }

  /** Draws all of it for the last time. */
  async finish(inked: Inked, ending: string): Promise<void> {
    while (this.#printed !== this.#screen.printed) await this.#findStart();
    await this.#screen.write(`${this.#erasure()}${render(inked)}${ending}`);
    this.#firstRow!.dispose();
  }

  /** A script may print while its input is being typed. The text then starts again after that. */
  async #findStart(): Promise<void> {
    const { terminal, printed } = this.#screen;
    await this.#screen.write("");
    if (terminal.buffer.active.cursorX >= terminal.cols) await this.#screen.write("\n");
    this.#firstRow?.dispose();
    this.#firstRow = terminal.registerMarker();
    this.#column = terminal.buffer.active.cursorX;
    this.#printed = printed;
  }

  /** The numbers of the rows to show, with a note in the place of each run of hidden ones. */
  #choose(count: number, cursorRow: number): (number | string)[] {
    const height = Math.max(this.#screen.terminal.rows, minHeight);
    if (count <= height) return Array.from({ length: count }, (_, row) => row);
    const room = height - 1;
    const kept = Math.min(Math.max(this.#scrolled, cursorRow - room + 1), cursorRow - 2);
    const scrolled = Math.max(0, Math.min(kept, count - height));
    this.#scrolled = scrolled;
    const rest: (number | string)[] = Array.from({ length: room }, (_, index) => 1 + scrolled + index);
    const below = count - height - scrolled;
    if (scrolled > 0) rest[0] = `↑ ${counted(scrolled + 1, "more row")}`;
    if (below > 0) rest[room - 1] = `↓ ${counted(below + 1, "more row")}`;
    return [0, ...rest];
  }

  #erasure(): string {
    const row = Math.max(0, this.#firstRow!.line - this.#screen.terminal.buffer.active.baseY);
    return `\x1b[${row + 1};${this.#column + 1}H\x1b[J`;
  }
}
