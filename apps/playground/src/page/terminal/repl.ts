import type { WorkerShell } from "@x/host-browser";
import type { Activity } from "../activity.ts";
import { messageOf, visible } from "../text.ts";
import { Editor, type Prompt, type Reading } from "./editor.ts";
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
  onEdit(draft: string): void;
  onStart(script: string): void;
  onEnd(): Promise<void>;
}

const greeting = "Type a command, or choose an example above.";
/** Undoes what a script may have left: colours, a hidden cursor and the like. Then asks for pastes to be marked. */
const resetModes = "\x1b[!p\x1b[?2004h";

/** Reads commands and runs them, for as long as the page lives. */
export class Repl {
  readonly #shell: WorkerShell;
  readonly #screen: Screen;
  readonly #activity: Activity;
  readonly #listener: ReplListener;
  readonly #history = new History();
  #entry: Entry | undefined;
  /** Stops the current turn, whether it is reading or running. */
  #turn = new AbortController();
  /** The prompt at which a command is being typed, if one is. */
  #prompt: Prompt | undefined;
  /** What was being typed when the last prompt was taken away. */
  #unsent = "";
  /** The latest line of input, which must have left the screen alone before a prompt is written. */
  #typing: Promise<Reading> | undefined;

  constructor(shell: WorkerShell, screen: Screen, activity: Activity, listener: ReplListener) {
    this.#shell = shell;
    this.#screen = screen;
    this.#activity = activity;
    this.#listener = listener;
  }

  /** Takes the place of whatever is running. What is being typed comes back afterwards. */
  enter(entry: Entry): void {
    this.#entry = entry;
    this.#turn.abort();
    this.#screen.terminal.scrollToBottom();
    this.#screen.focus();
  }

  /** Shows the prompt again if it is out of date, as it is when another tab has changed the directory. */
  async renewPrompt(): Promise<void> {
    const first = await this.#shell.prompt(false);
    if (this.#prompt && this.#prompt.first !== first) this.#turn.abort();
  }

  async loop(): Promise<never> {
    await this.#screen.write(`${paint("grey", greeting)}\n`);
    this.#screen.focus();
    this.#activity.end("ready", "");
    for (;;) {
      await this.#startLine(resetModes);
      const prompt = await this.#makePrompt();
      this.#turn = new AbortController();
      try {
        await this.#takeTurn(prompt);
      } catch (error) {
        this.#activity.end("failed", "deny");
        await this.#screen.write(`${paint("red", visible(messageOf(error)))}\n`);
      }
      this.#turn.abort();
    }
  }

  async #makePrompt(): Promise<Prompt> {
    const [first, continuation] = await Promise.all([this.#shell.prompt(false), this.#shell.prompt(true)]);
    return {
      first,
      continuation: paint("grey", continuation.replaceAll("\n", " ")),
      history: this.#history,
      complete: (line) => this.#shell.complete(line),
      onEdit: this.#listener.onEdit,
    };
  }

  async #takeTurn(prompt: Prompt): Promise<void> {
    const entry = this.#entry;
    this.#entry = undefined;
    if (!entry) return this.#run(await this.#readCommand(prompt));
    const { script, caption, around = (run) => run() } = entry;
    await around(async () => {
      await this.#screen.write(`\n${asComment(caption, this.#screen.terminal.cols)}`);
      await new Editor(this.#screen, prompt).echo(script);
      await this.#run(script);
    });
  }

  async #readCommand(prompt: Prompt): Promise<string> {
    this.#prompt = prompt;
    const { text, ending } = await new Editor(this.#screen, prompt).read(this.#turn.signal, this.#unsent);
    this.#prompt = undefined;
    this.#unsent = ending === "abandoned" ? text : "";
    return ending === "entered" || ending === "ended" ? text : "";
  }

  async #run(script: string): Promise<void> {
    this.#history.add(script);
    if (script.trim() === "") return;
    const screen = this.#screen;
    const turn = this.#turn;
    this.#activity.start();
    this.#listener.onStart(script);
    screen.keys.divertInterrupts(() => {
      void screen.print(paint("grey", "^C\n"));
      turn.abort();
    });
    const { exitCode, exited } = await this.#shell
      .run(script, {
        signal: turn.signal,
        capture: false,
        stdin: Object.assign(this.#typedLines(turn.signal), { isTTY: true }),
        onStdout: (text) => screen.print(text),
        onStderr: (text) => screen.print(paint("red", text)),
      })
      .finally(() => {
        screen.keys.divertInterrupts(undefined);
        turn.abort();
        return Promise.all([this.#typing, this.#listener.onEnd()]);
      });
    if (exited) await screen.write(asComment("A real shell would end here. This one goes on.", screen.terminal.cols));
    this.#activity.end(`exit ${exitCode}`, exitCode === 0 ? "allow" : "deny");
  }

  async *#typedLines(signal: AbortSignal): AsyncGenerator<string> {
    while (!signal.aborted) {
      this.#typing = new Editor(this.#screen).read(signal);
      const { text, ending } = await this.#typing;
      if (ending === "ended" && text !== "") yield text;
      if (ending !== "entered") return;
      yield `${text}\n`;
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
