import type { WorkerShell } from "@x/host-browser";
import type { RunResult } from "@x/shell";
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

const greeting = "Type a command, or choose an example.";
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
  /** Whether another tab has saved since the latest prompt was made. */
  #mayBeStale = false;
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
    this.#mayBeStale = true;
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
    this.#mayBeStale = false;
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
    if (!entry) return this.#run(await this.#readCommand(prompt), prompt);
    const { script, caption, around = (run) => run() } = entry;
    await around(async () => {
      await this.#screen.write("\n");
      await this.#comment(caption);
      await new Editor(this.#screen, prompt).echo(script);
      await this.#run(script, prompt);
    });
  }

  async #readCommand(prompt: Prompt): Promise<string> {
    this.#prompt = prompt;
    const { text, ending } = await new Editor(this.#screen, prompt).read(this.#turn.signal, this.#unsent);
    this.#prompt = undefined;
    this.#unsent = ending === "abandoned" ? text : "";
    return ending === "entered" || ending === "ended" ? text : "";
  }

  async #run(script: string, prompt: Prompt): Promise<void> {
    this.#history.add(script);
    if (script.trim() === "") return;
    const screen = this.#screen;
    const turn = this.#turn;
    this.#activity.start();
    screen.keys.divertInterrupts(() => {
      void screen.print(paint("grey", "^C\n"));
      turn.abort();
    });
    const result = await this.#execute(script, prompt, turn.signal).finally(() => {
      screen.keys.divertInterrupts(undefined);
      turn.abort();
      return Promise.all([this.#typing, this.#listener.onEnd()]);
    });
    if (!result) {
      this.#unsent = script;
      await this.#comment("Nothing ran, because another tab has changed the prompt. Press Enter to run it here.");
      return this.#activity.end("ready", "");
    }
    if (result.exited) await this.#comment("A real shell would end here. This one goes on.");
    this.#activity.end(`exit ${result.exitCode}`, result.exitCode === 0 ? "allow" : "deny");
  }

  /** Gives nothing if another tab has moved the session meanwhile: the command was meant for the directory shown. */
  async #execute(script: string, prompt: Prompt, signal: AbortSignal): Promise<RunResult | undefined> {
    await this.#shell.catchUp({ signal });
    if (this.#mayBeStale && (await this.#shell.prompt(false)) !== prompt.first) return undefined;
    this.#listener.onStart(script);
    return this.#shell.run(script, {
      signal,
      capture: false,
      stdin: Object.assign(this.#typedLines(signal), { isTTY: true }),
      onStdout: (text) => this.#screen.print(text),
      onStderr: (text) => this.#screen.print(paint("red", text)),
    });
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

  #comment(text: string): Promise<void> {
    const lines = text.match(new RegExp(`\\S.{0,${Math.max(this.#screen.terminal.cols - 3, 20)}}(?= |$)`, "g")) ?? [];
    return this.#screen.write(lines.map((line) => `${paint("grey", `# ${line}`)}\n`).join(""));
  }

  async #startLine(first: string): Promise<void> {
    await this.#screen.write(first);
    if (this.#screen.terminal.buffer.active.cursorX > 0) await this.#screen.write("\n");
  }
}
