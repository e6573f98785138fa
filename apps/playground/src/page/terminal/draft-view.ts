import type { IMarker, Terminal } from "@xterm/xterm";

/**
 * Redraws text that starts where the cursor stood when the view was made. Places are read back from the terminal
 * rather than worked out, so wrapping, tabs and wide characters need no rules here.
 */
export class DraftView {
  readonly #terminal: Terminal;
  readonly #column: number;
  #rowsAbove = 0;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    this.#column = terminal.buffer.active.cursorX;
  }

  /** Leaves the cursor between the two. Callbacks, unlike promises, keep all the writes within one frame. */
  draw(before: string, after: string): Promise<void> {
    const terminal = this.#terminal;
    let start: IMarker;
    let cursor: IMarker;
    let column: number;
    return new Promise((resolve) => {
      terminal.write(this.#erasure(), () => {
        start = terminal.registerMarker();
      });
      terminal.write(before, () => {
        cursor = terminal.registerMarker();
        column = terminal.buffer.active.cursorX;
      });
      // The space makes the next row, for a cursor that has filled its own.
      terminal.write(`${after} `, () => {
        const { baseY, cursorY } = terminal.buffer.active;
        const row = cursor.line + Math.floor(column / terminal.cols);
        this.#rowsAbove = row - start.line;
        start.dispose();
        cursor.dispose();
        terminal.write(moveTo(baseY + cursorY - row, column % terminal.cols), resolve);
      });
    });
  }

  /** Draws for the last time, and goes to a new line. */
  finish(text: string): Promise<void> {
    return new Promise((resolve) => this.#terminal.write(`${this.#erasure()}${text}\n`, resolve));
  }

  #erasure(): string {
    return `${moveTo(this.#rowsAbove, this.#column)}\x1b[J`;
  }
}

function moveTo(rowsUp: number, column: number): string {
  return `${rowsUp > 0 ? `\x1b[${rowsUp}A` : ""}\x1b[${column + 1}G`;
}
