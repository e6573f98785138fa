import type { Terminal } from "@xterm/xterm";

/** Lets a finger drag the scrollback, which xterm.js 6.0 does not. At either end of it, the page scrolls instead. */
export function scrollByTouch(terminal: Terminal): void {
  const element = terminal.element!;
  let last = 0;
  element.addEventListener("touchstart", ({ touches }) => {
    last = touches[0]!.clientY;
  });
  element.addEventListener("touchmove", (event) => {
    if (event.touches.length > 1 || !event.cancelable) return;
    const { viewportY, baseY } = terminal.buffer.active;
    const distance = last - event.touches[0]!.clientY;
    if (viewportY === (distance < 0 ? 0 : baseY)) return;
    event.preventDefault();
    const rowHeight = element.clientHeight / terminal.rows;
    const rows = Math.trunc(distance / rowHeight);
    last -= rows * rowHeight;
    terminal.scrollLines(rows);
  });
}
