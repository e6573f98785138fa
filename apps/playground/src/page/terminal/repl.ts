import type { WorkerShell } from "@x/host-browser";
import { byId } from "../dom.ts";
import { messageOf, visible } from "../text.ts";
import { Editor } from "./editor.ts";
import { History } from "./history.ts";
import { paint } from "./paint.ts";
import type { Screen } from "./screen.ts";

/** A script that comes from a button, and not from the keyboard. */
export interface Entry {
  readonly script: string;
  readonly caption: string;
  /** Sets the scene for the run. */
  readonly around?: (run: () => Promise<void>) => Promise<void>;
}

export interface ReplListener {
  onEdit(script: string): void;
  onStart(): void;
  onEnd(): Promise<void>;
}

const greeting = "Type a command, or choose an example above.";
/** Undoes what a script may have left: colours, a hidden cursor and the like. Then asks for pastes to be marked. */
const resetModes = "\x1b[!p\x1b[?2004h";

/** Reads commands and runs them, for as long as the page lives. */
export class Repl {
  readonly #shell: WorkerShell;
  readonly #screen: Screen;
  readonly #listener: ReplListener;
  readonly #history = new History();
  #entry: Entry | undefined;
  /** Stops the current turn, whether it is reading or running. */
  #turn = new AbortController();

  constructor(shell: WorkerShell, screen: Screen, listener: ReplListener) {
    this.#shell = shell;
    this.#screen = screen;
    this.#listener = listener;
  }

  /** Takes the place of whatever is being typed or run. */
  enter(entry: Entry): void {
    this.#entry = entry;
    this.#turn.abort();
    this.#screen.terminal.scrollToBottom();
    this.#screen.focus();
  }

  async loop(): Promise<never> {
    await this.#screen.write(`${paint("grey", greeting)}\n`);
    this.#screen.focus();
    showStatus("ready", "");
    for (;;) {
      const editor = await this.#openEditor();
      this.#turn = new AbortController();
      try {
        await this.#takeTurn(editor);
      } catch (error) {
        showStatus("failed", "deny");
        await this.#screen.write(`${paint("red", visible(messageOf(error)))}\n`);
      }
      this.#turn.abort();
    }
  }

  async #openEditor(): Promise<Editor> {
    await this.#startLine(resetModes);
    const [first, continuation] = await Promise.all([this.#shell.prompt(false), this.#shell.prompt(true)]);
    return new Editor(this.#screen, {
      first,
      continuation: paint("grey", continuation),
      history: this.#history,
      complete: (line) => this.#shell.complete(line),
      onEdit: this.#listener.onEdit,
    });
  }

  async #takeTurn(editor: Editor): Promise<void> {
    const entry = this.#entry;
    this.#entry = undefined;
    if (!entry) return this.#run((await editor.read(this.#turn.signal)) ?? "");
    const { script, caption, around = (run) => run() } = entry;
    await this.#screen.write(`\n${asComment(caption, this.#screen.terminal.cols)}`);
    await editor.echo(script);
    await around(() => this.#run(script));
  }

  async #run(script: string): Promise<void> {
    this.#history.add(script);
    if (script.trim() === "") return;
    const screen = this.#screen;
    const turn = this.#turn;
    showStatus("running", "ask");
    this.#listener.onStart();
    screen.keys.divertInterrupts(() => {
      void screen.write(paint("grey", "^C\n"));
      turn.abort();
    });
    const { exitCode, exited } = await this.#shell
      .run(script, {
        signal: turn.signal,
        capture: false,
        stdin: Object.assign(this.#typedLines(turn.signal), { isTTY: true }),
        onStdout: (text) => screen.write(text),
        onStderr: (text) => screen.write(paint("red", text)),
      })
      .finally(() => {
        screen.keys.divertInterrupts(undefined);
        turn.abort();
        return this.#listener.onEnd();
      });
    if (exited) await screen.write(asComment("A real shell would end here. This one goes on.", screen.terminal.cols));
    showStatus(`exit ${exitCode}`, exitCode === 0 ? "allow" : "deny");
  }

  async *#typedLines(signal: AbortSignal): AsyncGenerator<string> {
    for (;;) {
      const line = await new Editor(this.#screen).read(signal);
      if (line === undefined) return;
      yield `${line}\n`;
    }
  }

  async #startLine(first: string): Promise<void> {
    await this.#screen.write(first);
    if (this.#screen.terminal.buffer.active.cursorX > 0) await this.#screen.write("\n");
  }
}

function asComment(text: string, width: number): string {
  const lines = text.match(new RegExp(`\\S.{0,${Math.max(width - 3, 20)}}(?= |$)`, "g")) ?? [];
  return lines.map((line) => `${paint("grey", `# ${line}`)}\n`).join("");
}

function showStatus(text: string, tone: string): void {
  Object.assign(byId("status"), { textContent: text, className: `tag ${tone}` });
}
