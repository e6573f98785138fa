import type { KeyName } from "./keys.ts";
import { graphemes } from "./widths.ts";

/** The text being edited, of one line or several, and the cursor in it. */
export class Draft {
  text = "";
  cursor = 0;

  get before(): string {
    return this.text.slice(0, this.cursor);
  }

  set(text: string): void {
    this.text = text;
    this.cursor = text.length;
  }

  /** Replaces what lies between the cursor and `reach`. */
  insert(text: string, reach = this.cursor): void {
    const [from, to] = [Math.min(reach, this.cursor), Math.max(reach, this.cursor)];
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.cursor = from + text.length;
  }

  /** Moves or deletes, if that is what the key does. */
  edit(key: KeyName): void {
    const motion = deletions[key];
    if (motion) this.insert("", this.#reach(motion));
    else this.cursor = this.#reach(key);
  }

  /** Tells whether there was a line to move to. */
  moveLine(direction: "up" | "down"): boolean {
    const column = this.cursor - this.#reach("home");
    const neighbour = direction === "up" ? this.#reach("home") - 1 : this.#reach("end") + 1;
    if (neighbour < 0 || neighbour > this.text.length) return false;
    this.cursor = neighbour;
    const target = Math.min(this.#reach("home") + column, this.#reach("end"));
    this.cursor = graphemes.segment(this.text).containing(target)?.index ?? target;
    return true;
  }

  #reach(motion: KeyName): number {
    const { text, cursor, before } = this;
    switch (motion) {
      case "left":
        return graphemes.segment(text).containing(cursor - 1)?.index ?? 0;
      case "right":
        return cursor + (graphemes.segment(text).containing(cursor)?.segment.length ?? 0);
      case "wordLeft":
        return Math.max(...[" ", "\t", "\n"].map((blank) => before.trimEnd().lastIndexOf(blank))) + 1;
      case "wordRight":
        return cursor + /^\s*\S*/.exec(text.slice(cursor))![0].length;
      case "home":
        return before.lastIndexOf("\n") + 1;
      case "end":
        return `${text}\n`.indexOf("\n", cursor);
      default:
        return cursor;
    }
  }
}

const deletions: Partial<Record<KeyName, KeyName>> = {
  backspace: "left",
  delete: "right",
  endOfInput: "right",
  deleteWord: "wordLeft",
  deleteToStart: "home",
  deleteToEnd: "end",
};
