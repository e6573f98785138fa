import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { button, byId } from "../dom.ts";
import { KeyQueue } from "./keys.ts";
import { scrollByTouch } from "./touch.ts";
import { measureByGrapheme } from "./widths.ts";

const hues = ["red", "green", "yellow", "blue", "magenta", "cyan"];
const touchKeys = {
  Tab: "\t",
  "←": "\x1b[D",
  "↑": "\x1b[A",
  "↓": "\x1b[B",
  "→": "\x1b[C",
  "|": "|",
  $: "$",
  "Ctrl-D": "\x04",
  "Ctrl-C": "\x03",
};
const hyperlinkSequence = 8;

/** The xterm.js terminal, fitted to its box and to the page's colours. */
export class Screen {
  readonly terminal: Terminal;
  readonly keys = new KeyQueue();
  /** There, Tab has nothing to complete and moves the focus, so that the keyboard is never trapped. */
  isAtBlankPrompt = false;
  /** How many times a script has printed. */
  printed = 0;
  readonly #box = byId("terminal");

  constructor() {
    const { fontFamily, fontSize } = getComputedStyle(this.#box);
    this.terminal = new Terminal({
      fontFamily,
      fontSize: Number.parseFloat(fontSize),
      lineHeight: 1.25,
      convertEol: true,
      cursorStyle: "bar",
      cursorWidth: 2,
      scrollback: 5000,
      // For the widths of emoji.
      allowProposedApi: true,
    });
    const fit = new FitAddon();
    this.terminal.loadAddon(fit);
    measureByGrapheme(this.terminal);
    this.terminal.open(this.#box);
    scrollByTouch(this.terminal);
    fit.fit();
    new ResizeObserver(() => fit.fit()).observe(this.#box);
    // Output is text, and may not make a link.
    this.terminal.parser.registerOscHandler(hyperlinkSequence, () => true);
    this.terminal.onData((data) => this.keys.add(data));
    this.terminal.attachCustomKeyEventHandler((event) => !this.#belongsToBrowser(event));
    addEventListener("keydown", ({ key, ctrlKey, target }) => {
      if (ctrlKey && key === "c" && !this.#box.contains(target as Node) && !hasSelection(target)) this.keys.interrupt();
    });
    // So that the next Ctrl-C interrupts.
    this.#box.addEventListener("copy", () => this.terminal.clearSelection());
    for (const [label, data] of Object.entries(touchKeys)) {
      const key = button(label, () => this.terminal.input(data));
      // Taking the focus would put a phone's keyboard away.
      key.onpointerdown = (event) => event.preventDefault();
      byId("keys").append(key);
    }
  }

  /** Resolves once the terminal has taken it in, which holds back a script that floods it. */
  write(text: string): Promise<void> {
    return new Promise((resolve) => this.terminal.write(text, resolve));
  }

  /** `write`, for a script's output. */
  print(text: string): Promise<void> {
    this.printed++;
    return this.write(text);
  }

  /** Not on a touch screen, where a keyboard would cover the page. */
  focus(): void {
    if (matchMedia("(pointer: coarse)").matches) return;
    this.terminal.focus();
  }

  matchTheme(): void {
    const colour = (name: string): string => {
      this.#box.style.color = `var(--${name})`;
      return getComputedStyle(this.#box).color;
    };
    const palette = hues.flatMap((hue) =>
      [hue, `bright${hue[0]!.toUpperCase()}${hue.slice(1)}`].map((name) => [name, colour(hue)]),
    );
    this.terminal.options.theme = {
      ...Object.fromEntries(palette),
      background: colour("surface"),
      foreground: colour("ink"),
      brightBlack: colour("muted"),
      scrollbarSliderBackground: colour("line"),
      cursor: colour("accent"),
      selectionBackground: colour("selection"),
    };
    this.terminal.options.minimumContrastRatio = 4.5;
  }

  #belongsToBrowser({ key, ctrlKey, shiftKey }: KeyboardEvent): boolean {
    if (key === "Tab") return shiftKey || (this.isAtBlankPrompt && this.keys.isEmpty);
    return ctrlKey && (key === "v" || (key === "c" && this.terminal.hasSelection()));
  }
}

/** Whether Ctrl-C has something to copy. */
function hasSelection(focused: EventTarget | null): boolean {
  const isField = focused instanceof HTMLTextAreaElement || focused instanceof HTMLInputElement;
  return isField ? focused.selectionStart !== focused.selectionEnd : getSelection()?.type === "Range";
}
