import { counted, escapeControls } from "@x/review/listing";
import type { ApplyError } from "@x/shell";
import type { StagedWork } from "@x/workspace/sessions";
import type { Conversation } from "./conversation.ts";
import { presentationFor, print } from "./show.ts";

/** Changes that wait for the person: those staged in a session or, without one, what calls wrote to the disk. */
export interface Pile {
  readonly session: string | undefined;
  readonly work: Pick<StagedWork, "show" | "apply" | "discard">;
}

interface Tally {
  applied: number;
  dropped: number;
}

const wording = {
  staged: { take: "apply", leave: "drop", taken: "Applied", left: "dropped" },
  recorded: { take: "keep", leave: "undo", taken: "Kept", left: "undid" },
};

/** Shows the changes, and has the person settle them together or one by one. */
export async function sift(pile: Pile, conversation: Conversation): Promise<Tally> {
  const sieve = new Sieve(pile, conversation);
  await sieve.offerAll();
  const { applied, dropped } = sieve.tally;
  const { taken, left } = sieve.words;
  if (applied + dropped > 0) await conversation.say(`${taken} ${counted(applied, "change")}, and ${left} ${dropped}.`);
  return sieve.tally;
}

class Sieve {
  readonly tally: Tally = { applied: 0, dropped: 0 };
  readonly words: (typeof wording)["staged"];
  readonly #pile: Pile;
  readonly #conversation: Conversation;

  constructor(pile: Pile, conversation: Conversation) {
    this.#pile = pile;
    this.#conversation = conversation;
    this.words = pile.session === undefined ? wording.recorded : wording.staged;
  }

  async offerAll(): Promise<void> {
    const { take, leave } = this.words;
    while (await this.#show(undefined)) {
      // To lose everything takes the whole word.
      const prompt = `${keyed(take)} all, [f]ile by file, [${leave}] all, [q]uit: `;
      const reply = await this.#choose(prompt, [take, "file", "quit"], leave);
      if (reply === "file") return this.#offerEach();
      if (reply === "quit" || (await this.#settle(reply === take, undefined))) return;
    }
  }

  async #offerEach(): Promise<void> {
    const { take, leave } = this.words;
    const passed = new Set<string>();
    for (;;) {
      // One decision can settle other parts, and the agent may still be at work.
      const { output } = await this.#pile.work.show({ format: "parts" });
      const parts = [...new Set(output.split("\0"))].filter((part) => part !== "" && !passed.has(part));
      const [part] = parts;
      if (part === undefined) return;
      const prompt = `(${parts.length} left) ${keyed(take)}, ${keyed(leave)}, [s]kip, [q]uit: `;
      const reply = (await this.#show([part])) ? await this.#choose(prompt, [take, leave, "skip", "quit"]) : "skip";
      if (reply === "quit") return;
      if (reply === "skip" || (await this.#settle(reply === take, [part]))) passed.add(part);
    }
  }

  /** Tells whether there is anything. Whatever changes after this is refused by `apply`. */
  async #show(paths: readonly string[] | undefined): Promise<boolean> {
    const { launch } = this.#conversation;
    const { command = "nacre diff --all" } = presentationFor(launch, this.#pile.session);
    const presentation = { format: "text", command, paths } as const;
    const shown = await this.#pile.work.show(presentation).catch((error: ApplyError) => {
      if (error.code !== "unknown-path") throw error;
    });
    if (!shown?.count) return false;
    await this.#conversation.say("");
    await print(shown, presentation, launch);
    return true;
  }

  /** A word or its first letter. */
  async #choose(prompt: string, words: readonly string[], inFull?: string): Promise<string> {
    for (;;) {
      const reply = await this.#conversation.ask(prompt);
      const word = reply === inFull ? reply : words.find((candidate) => reply === candidate || reply === candidate[0]);
      if (word) return word;
      await this.#conversation.say("Type what is in one of the brackets.");
    }
  }

  /** Tells whether it was done. If not, the person is told why, and is asked again. */
  async #settle(isTaken: boolean, paths: readonly string[] | undefined): Promise<boolean> {
    const { work } = this.#pile;
    try {
      if (isTaken) this.tally.applied += await work.apply({ paths });
      else this.tally.dropped += await work.discard({ paths });
      return true;
    } catch (error) {
      if ((error as Error).name !== "ApplyError") throw error;
      await this.#conversation.ask(`${escapeControls((error as Error).message)}. Press Enter to look again. `);
      return false;
    }
  }
}

function keyed(word: string): string {
  return `[${word[0]}]${word.slice(1)}`;
}
