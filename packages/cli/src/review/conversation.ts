import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../failure.ts";
import { interrupted, LineEditor } from "../interactive/line-editor.ts";
import type { Launch } from "../launch.ts";
import { write } from "../output.ts";

/** Time for the terminal to hand over what was typed before. */
const drainMs = 50;

/** Questions on the terminal that come unannounced. */
export class Conversation {
  readonly launch: Launch;

  constructor(launch: Launch) {
    this.launch = launch;
  }

  async say(text: string): Promise<void> {
    await write(this.launch.streams.stdout, `${text}\n`);
  }

  /** Gives the reply in small letters. Ctrl-C and Ctrl-D end the program, and answer nothing. */
  async ask(prompt: string): Promise<string> {
    await this.#dropTypeAhead();
    const reply = await new LineEditor(this.launch).read({ prompt });
    if (typeof reply === "string") return reply.trim().toLowerCase();
    await this.say("");
    throw new Failure("the rest is left as it is", reply === interrupted ? 130 : 1);
  }

  /** What was typed before a question was shown is no answer to it, not even half a line. */
  async #dropTypeAhead(): Promise<void> {
    const stdin = this.launch.streams.stdin as NodeJS.ReadStream;
    stdin.setRawMode(true).resume();
    await sleep(drainMs);
    await new Promise(setImmediate);
    stdin.pause().setRawMode(false);
  }
}
