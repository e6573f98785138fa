import { type CompleterResult, createInterface } from "node:readline";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";

export const interrupted = Symbol("interrupted");

export interface LineRequest {
  readonly prompt: string;
  /** Oldest first. */
  readonly history?: readonly string[];
  readonly complete?: (line: string) => CompleterResult;
  readonly signal?: AbortSignal;
}

/** Reads lines from the terminal. Between two it lets go of the terminal, so that Ctrl-C is a signal again. */
export class LineEditor {
  readonly #streams: Launch["streams"];
  /** What was typed or pasted beyond the line that was asked for. */
  readonly #ahead: string[] = [];
  #unfinished = "";

  constructor({ streams }: Launch) {
    this.#streams = streams;
  }

  /** Forgets what was typed ahead, so that it cannot answer a question that nobody has seen yet. */
  dropTypeAhead(): void {
    if (!this.#streams.stdin.isTTY) return;
    this.#ahead.length = 0;
    this.#unfinished = "";
  }

  /** Anything but a clear yes is a no. */
  async confirm(question: string): Promise<boolean> {
    this.dropTypeAhead();
    const reply = await this.read({ prompt: `${question} [y/N] ` });
    if (!this.#streams.stdin.isTTY || typeof reply !== "string") await write(this.#streams.stderr, "\n");
    return typeof reply === "string" && /^y(es)?$/i.test(reply.trim());
  }

  /** Gives `undefined` at the end of the input. */
  async read({
    prompt,
    history = [],
    complete,
    signal,
  }: LineRequest): Promise<string | undefined | typeof interrupted> {
    const { stdin: input, stderr: output } = this.#streams;
    if (this.#ahead.length > 0) return this.#ahead.shift();
    if (input.readableEnded) return undefined;
    const terminal = input.isTTY === true;
    const editor = createInterface({
      input,
      output,
      terminal,
      prompt,
      signal,
      completer: complete,
      history: history.toReversed(),
      historySize: history.length + 1,
    });
    editor.prompt();
    editor.write(this.#unfinished);
    const cancelled = await new Promise<boolean>((resolve) => {
      editor.once("SIGINT", () => resolve(true)).once("close", () => resolve(false));
      editor.on("line", (line) => {
        this.#ahead.push(line);
        // A pipe is read to its end, since a line that is cut by the end of a chunk would be lost.
        if (terminal) setImmediate(resolve, false);
      });
    });
    this.#unfinished = cancelled || signal?.aborted ? "" : editor.line;
    editor.close();
    return cancelled ? interrupted : this.#ahead.shift();
  }
}
