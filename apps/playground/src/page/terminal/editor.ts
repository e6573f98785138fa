import { ParseError, parse } from "@x/parser";
import { type Completions, isIncomplete } from "@x/shell";
import stringWidth from "string-width";
import { visible } from "../text.ts";
import { Draft } from "./draft.ts";
import { DraftView } from "./draft-view.ts";
import { highlight } from "./highlight.ts";
import type { History } from "./history.ts";
import type { Key } from "./keys.ts";
import { paint } from "./paint.ts";
import type { Inked } from "./rows.ts";
import type { Screen } from "./screen.ts";

/** What makes the text a command, and not a line of a command's input. */
export interface Prompt {
  readonly first: string;
  readonly continuation: string;
  readonly history: History;
  complete(line: string): Promise<Completions>;
  onEdit(text: string): void;
}

/** `ended` is Ctrl-D, and `abandoned` is the signal's doing. */
type Ending = "entered" | "ended" | "cancelled" | "abandoned";

export interface Reading {
  readonly text: string;
  readonly ending: Ending;
}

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

  async read(signal: AbortSignal, initial = ""): Promise<Reading> {
    const { keys, terminal } = this.#screen;
    this.#draft.set(initial);
    await this.#begin();
    const resizing = terminal.onResize(() => keys.putFirst({ name: "resize" }));
    let ending: Ending | undefined;
    try {
      while (!ending) {
        this.#screen.isAtBlankPrompt = this.#prompt !== undefined && this.#draft.text === "";
        if (keys.isEmpty) await this.#draw();
        const key = await keys.next(signal);
        this.#screen.isAtBlankPrompt = false;
        ending = key ? await this.#press(key) : "abandoned";
      }
    } finally {
      resizing.dispose();
    }
    await this.#leave(ending);
    return { text: this.#draft.text, ending };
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
      case "resize":
        return undefined;
      case "text":
        return this.#type(key.text);
      case "newline":
        return void draft.insert("\n");
      case "enter":
        if (!prompt || !isIncomplete(`${draft.text}\n`)) return "entered";
        return void draft.insert("\n");
      case "interrupt":
        return "cancelled";
      case "tab":
        return void (prompt && !takesTab(draft.before) ? await this.#complete(prompt) : draft.insert("\t"));
      case "endOfInput":
        return this.#isAtEndOfInput() ? "ended" : void draft.edit(key.name);
      case "up":
      case "down":
        if (!draft.moveLine(key.name) && prompt) draft.set(prompt.history.step(key.name, draft.text));
        return undefined;
      case "clear":
        await this.#screen.write("\x1b[H\x1b[2J");
        return void (await this.#begin());
      default:
        return void draft.edit(key.name);
    }
  }

  /** Pasted lines of input go to the command at once, as on any terminal. Those of a command wait for Enter. */
  #type(text: string): Ending | undefined {
    const lastBreak = this.#prompt ? -1 : text.lastIndexOf("\n");
    if (lastBreak < 0) return void this.#draft.insert(text);
    this.#draft.insert(text.slice(0, lastBreak));
    this.#screen.keys.putFirst({ name: "text", text: text.slice(lastBreak + 1) });
    return "entered";
  }

  /** Where Ctrl-D has nothing to delete, it ends a command's input or, as in bash, a here-document. */
  #isAtEndOfInput(): boolean {
    const { text, cursor } = this.#draft;
    return cursor === text.length && (!this.#prompt || isInHereDocument(text));
  }

  async #leave(ending: Ending): Promise<void> {
    if (ending === "entered") return this.#finish();
    if (ending === "cancelled") return this.#finish(`${paint("grey", "^C")}\n`);
    const { text } = this.#draft;
    await this.#finish(text !== "" ? "\n" : this.#prompt ? "\r\x1b[K" : "");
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
    this.#view = new DraftView(this.#screen);
  }

  #draw(): Promise<void> {
    this.#prompt?.onEdit(this.#draft.text);
    return this.#view.draw(this.#inked(), this.#draft.cursor);
  }

  #finish(ending = "\n"): Promise<void> {
    return this.#view.finish(this.#inked(), ending);
  }

  #inked(): Inked {
    const { text } = this.#draft;
    return { text, colours: this.#prompt ? highlight(text) : [], continuation: this.#prompt?.continuation ?? "" };
  }
}

/** Whether Tab is text after this, as it is in a here-document and in the indentation of a later line. */
function takesTab(before: string): boolean {
  return /\n[ \t]*$/.test(before) || isInHereDocument(before);
}

/** Whether the lines before the last leave a here-document open. */
function isInHereDocument(text: string): boolean {
  let isOpen = false;
  try {
    parse(text.slice(0, text.lastIndexOf("\n") + 1), { onWarning: () => (isOpen = true) });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
  }
  return isOpen;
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
  const width = Math.max(...listed.map((name) => stringWidth(name))) + 2;
  const perRow = Math.max(1, Math.floor(screenWidth / width));
  const cells = listed.map((name, index) =>
    (index + 1) % perRow === 0 ? `${name}\n` : name + " ".repeat(width - stringWidth(name)),
  );
  const more = candidates.length > maxListed ? `… ${candidates.length - maxListed} more\n` : "";
  return `${cells.join("").trimEnd()}\n${more}`;
}
