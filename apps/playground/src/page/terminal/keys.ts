export type Key =
  { readonly name: KeyName } | { readonly name: "text"; readonly text: string } | { readonly name: "resize" };

const sequences = {
  enter: ["\r", "\n"],
  newline: ["\x1b\r"],
  tab: ["\t"],
  interrupt: ["\x03"],
  endOfInput: ["\x04"],
  clear: ["\x0c"],
  up: ["\x1b[A", "\x1bOA", "\x10"],
  down: ["\x1b[B", "\x1bOB", "\x0e"],
  left: ["\x1b[D", "\x1bOD", "\x02"],
  right: ["\x1b[C", "\x1bOC", "\x06"],
  wordLeft: ["\x1b[1;5D", "\x1b[1;3D", "\x1bb"],
  wordRight: ["\x1b[1;5C", "\x1b[1;3C", "\x1bf"],
  home: ["\x1b[H", "\x1bOH", "\x01"],
  end: ["\x1b[F", "\x1bOF", "\x05"],
  backspace: ["\x7f", "\b"],
  delete: ["\x1b[3~"],
  deleteWord: ["\x17", "\x1b\x7f"],
  deleteToStart: ["\x15"],
  deleteToEnd: ["\x0b"],
};

export type KeyName = keyof typeof sequences;

const names = new Map(
  Object.entries(sequences).flatMap(([name, list]) => list.map((sequence) => [sequence, name as KeyName])),
);

/** A paste, a run of text, or one key. The terminal's replies to a script's queries match too, and are dropped. */
const token = /\x1b\[200~(.*?)\x1b\[201~|(\P{Cc}+)|\x1b[\]P].*?(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO?.|./gsu;

/** What has been typed and not yet read. */
export class KeyQueue {
  #keys: Key[] = [];
  #wake: (() => void) | undefined;
  #onInterrupt: (() => void) | undefined;

  get isEmpty(): boolean {
    return this.#keys.length === 0;
  }

  add(data: string): void {
    for (const [sequence, pasted, typed] of data.matchAll(token)) {
      const text = pasted?.replace(/\r\n?/g, "\n") ?? typed;
      const name = names.get(sequence);
      if (text !== undefined) this.#keys.push({ name: "text", text });
      else if (name) this.#keys.push({ name });
    }
    this.#deliverInterrupt();
    this.#wake?.();
  }

  /** Makes a key the next to be read. */
  putFirst(key: Key): void {
    this.#keys.unshift(key);
    this.#wake?.();
  }

  /** Presses Ctrl-C, if there is a command for it to stop. */
  interrupt(): void {
    if (this.#onInterrupt) this.add(sequences.interrupt[0]!);
  }

  /** `undefined` once the signal is aborted. */
  async next(signal: AbortSignal): Promise<Key | undefined> {
    while (this.isEmpty && !signal.aborted) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        signal.addEventListener("abort", () => resolve(), { once: true });
      });
    }
    return signal.aborted ? undefined : this.#keys.shift();
  }

  /** While there is a listener, Ctrl-C goes to it at once, and drops what was typed before. */
  divertInterrupts(listener: (() => void) | undefined): void {
    this.#onInterrupt = listener;
    this.#deliverInterrupt();
  }

  #deliverInterrupt(): void {
    const index = this.#keys.findLastIndex(({ name }) => name === "interrupt");
    if (index < 0 || !this.#onInterrupt) return;
    this.#keys = this.#keys.slice(index + 1);
    this.#onInterrupt();
  }
}
