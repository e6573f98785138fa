import { type Completions, isIncomplete } from "@x/shell";
import { visible } from "../text.ts";
import { Draft } from "./draft.ts";
import { DraftView } from "./draft-view.ts";
import { highlight } from "./highlight.ts";
import type { History } from "./history.ts";
import type { Key } from "./keys.ts";
import { paint } from "./paint.ts";
import type { Screen } from "./screen.ts";

/** What makes the text a command, and not a line of a command's input. */
export interface Prompt {
  readonly first: string;
  readonly continuation: string;
  readonly history: History;
  complete(line: string): Promise<Completions>;
  onEdit(text: string): void;
}

type Ending = "entered" | "cancelled" | "ended";

const maxListed = 120;

/** Reads one command or one line. */
export class Editor {
  readonly #screen: Screen;
  readonly #prompt: Prompt | undefined;
  readonly #draft = new Draft();
  #view!: DraftView;

  constructor(screen: Screen, prompt?: Prompt) {
    this.#screen = screen;
    this.#prompt = prompt;
  }

  /** Gives `undefined` for Ctrl-C, for Ctrl-D at the end of input, and when the signal is aborted. */
  async read(signal: AbortSignal): Promise<string | undefined> {
    const { keys } = this.#screen;
    await this.#begin();
    let ending: Ending | undefined;
    while (!ending) {
      this.#screen.isAtBlankPrompt = this.#prompt !== undefined && this.#draft.text === "";
      if (keys.isEmpty) await this.#draw();
      const key = await keys.next(signal);
      this.#screen.isAtBlankPrompt = false;
      ending = key ? await this.#press(key) : "ended";
    }
    if (ending === "ended" && this.#draft.text === "") await this.#screen.write(this.#prompt ? "\r\x1b[K" : "");
    else await this.#finish(ending === "cancelled" ? paint("grey", "^C") : "");
    return ending === "entered" ? this.#draft.text : undefined;
  }

  /** Shows text as if it had been typed and entered. */
  async echo(text: string): Promise<void> {
    await this.#begin();
    this.#draft.set(text);
    await this.#finish();
  }

  async #press(key: Key): Promise<Ending | undefined> {
    const draft = this.#draft;
    const prompt = this.#prompt;
    switch (key.name) {
      case "text":
        return void draft.insert(key.text);
      case "newline":
        return void draft.insert("\n");
      case "enter":
        if (!prompt || !isIncomplete(`${draft.text}\n`)) return "entered";
        return void draft.insert("\n");
      case "interrupt":
        return "cancelled";
      case "tab":
        return void (prompt ? await this.#complete(prompt) : draft.insert("\t"));
      case "up":
      case "down":
        if (!draft.moveLine(key.name) && prompt) draft.set(prompt.history.step(key.name, draft.text));
        return undefined;
      case "clear":
        await this.#screen.write("\x1b[H\x1b[2J");
        return void (await this.#begin());
      default:
        if (key.name === "endOfInput" && !prompt && draft.text === "") return "ended";
        return void draft.edit(key.name);
    }
  }

  async #complete(prompt: Prompt): Promise<void> {
    const draft = this.#draft;
    const { word, candidates } = await prompt.complete(draft.before.slice(draft.before.lastIndexOf("\n") + 1));
    if (candidates.length === 0) return;
    const shared = candidates.reduce(sharedStart);
    if (candidates.length === 1 || shared.length > word.length) return draft.insert(shared, draft.cursor - word.length);
    await this.#finish();
    await this.#screen.write(inColumns(candidates, this.#screen.terminal.cols));
    await this.#begin();
  }

  async #begin(): Promise<void> {
    await this.#screen.write(this.#prompt?.first ?? "");
    this.#view = new DraftView(this.#screen.terminal);
  }

  #draw(): Promise<void> {
    this.#prompt?.onEdit(this.#draft.text);
    return this.#view.draw(...this.#halves(this.#draft.cursor));
  }

  #finish(mark = ""): Promise<void> {
    this.#prompt?.onEdit(this.#draft.text);
    return this.#view.finish(this.#halves(0)[1] + mark);
  }

  #halves(offset: number): [string, string] {
    const { text } = this.#draft;
    if (!this.#prompt) return [visible(text.slice(0, offset)), visible(text.slice(offset))];
    const lineBreak = `\n${this.#prompt.continuation}`;
    const [before, after] = highlight(text, offset);
    return [before.split("\n").join(lineBreak), after.split("\n").join(lineBreak)];
  }
}

function sharedStart(first: string, second: string): string {
  let shared = "";
  for (const character of first) {
    if (!second.startsWith(shared + character)) break;
    shared += character;
  }
  return shared;
}

function inColumns(candidates: readonly string[], screenWidth: number): string {
  const listed = candidates.slice(0, maxListed).map(visible);
  const width = Math.max(...listed.map(({ length }) => length)) + 2;
  const perRow = Math.max(1, Math.floor(screenWidth / width));
  const cells = listed.map((name, index) => ((index + 1) % perRow === 0 ? `${name}\n` : name.padEnd(width)));
  const more = candidates.length > maxListed ? `… ${candidates.length - maxListed} more\n` : "";
  return `${cells.join("").trimEnd()}\n${more}`;
}
