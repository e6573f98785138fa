import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { button, byId } from "../dom.ts";
import { KeyQueue } from "./keys.ts";

const hues = ["red", "green", "yellow", "blue", "magenta", "cyan"];
const touchKeys = { Tab: "\t", "↑": "\x1b[A", "↓": "\x1b[B", "|": "|", $: "$", "Ctrl-D": "\x04", "Ctrl-C": "\x03" };
const hyperlinkSequence = 8;

/** The xterm.js terminal, fitted to its box and to the page's colours. */
export class Screen {
  readonly terminal: Terminal;
  readonly keys = new KeyQueue();
  /** There, Tab has nothing to complete and moves the focus, so that the keyboard is never trapped. */
  isAtBlankPrompt = false;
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
    });
    const fit = new FitAddon();
    this.terminal.loadAddon(fit);
    this.terminal.open(this.#box);
    fit.fit();
    new ResizeObserver(() => fit.fit()).observe(this.#box);
    // Output is text, and may not make a link.
    this.terminal.parser.registerOscHandler(hyperlinkSequence, () => true);
    this.terminal.onData((data) => this.keys.add(data));
    this.terminal.attachCustomKeyEventHandler((event) => !this.#belongsToBrowser(event));
    // A question has the focus, and its script must still be easy to stop.
    addEventListener("keydown", ({ key, ctrlKey, target }) => {
      const onChoice = target instanceof HTMLElement && target.matches("dialog button");
      if (onChoice && ctrlKey && key === "c" && getSelection()?.type !== "Range") this.keys.add("\x03");
    });
    // So that the next Ctrl-C interrupts.
    this.#box.addEventListener("copy", () => this.terminal.clearSelection());
    for (const [label, data] of Object.entries(touchKeys)) {
      const key = button(label, () => this.keys.add(data));
      // Taking the focus would put a phone's keyboard away.
      key.onpointerdown = (event) => event.preventDefault();
      byId("keys").append(key);
    }
  }

  /** Resolves once the terminal has taken it in, which holds back a script that floods it. */
  write(text: string): Promise<void> {
    return new Promise((resolve) => this.terminal.write(text, resolve));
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
