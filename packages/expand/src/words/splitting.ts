import { widthAt } from "@x/kernel";
import type { ExpandContext } from "../context.ts";
import { elementOf } from "../parameters/lookup.ts";

const ordinary = 0;
export const blank = 1;
const delimiter = 2;

/** The characters of `IFS`, by their part in splitting. */
export class Separators {
  readonly text: string;
  readonly #ascii = new Uint8Array(128);
  readonly #others = new Set<number>();
  #any: RegExp | undefined;

  constructor(text: string) {
    this.text = text;
    for (const character of text) {
      const point = character.codePointAt(0)!;
      if (point >= 128) this.#others.add(point);
      else this.#ascii[point] = " \t\n\v\f\r".includes(character) ? blank : delimiter;
    }
  }

  /** Whether the character at `index` is `ordinary`, a `blank` or a `delimiter`. */
  kindAt(text: string, index: number): number {
    const unit = text.charCodeAt(index);
    if (unit < 128) return this.#ascii[unit]!;
    return this.#others.size > 0 && this.#others.has(text.codePointAt(index)!) ? delimiter : ordinary;
  }

  separatesAt(text: string, index: number): boolean {
    return this.kindAt(text, index) !== ordinary;
  }

  isBlankAt(text: string, index: number): boolean {
    return this.kindAt(text, index) === blank;
  }

  /** The offset of the next separator, or the text's length. */
  find(text: string, from: number): number {
    const near = Math.min(from + 256, text.length);
    let index = from;
    while (index < near && this.kindAt(text, index) === ordinary) index++;
    return index < near || index === text.length ? index : this.#findFar(text, index);
  }

  /** Over a long stretch, the engine's own search is several times faster. */
  #findFar(text: string, from: number): number {
    if (this.#others.size > 0) {
      let index = from;
      while (index < text.length && this.kindAt(text, index) === ordinary) index++;
      return index;
    }
    this.#any ??= new RegExp(`[${[...new Set(this.text)].join("").replace(/[\\\]^-]/g, "\\$&")}]`, "g");
    this.#any.lastIndex = from;
    return this.#any.exec(text)?.index ?? text.length;
  }
}

/** Two are kept, since `while IFS=, read` goes back and forth between two values. */
let latest: Separators | undefined;
let previous: Separators | undefined;

export function separatorsOf(context: ExpandContext): Separators {
  const text = `${elementOf(context.get("IFS"), undefined) ?? " \t\n"}`;
  if (latest?.text === text) return latest;
  context.budget.require("maxArgumentSize", text.length);
  const separators = previous?.text === text ? previous : new Separators(text);
  previous = latest;
  latest = separators;
  return separators;
}

/** What joins the values of `$*`. */
export function separatorOf(context: ExpandContext): string {
  const { text } = separatorsOf(context);
  return text === "" ? "" : text.slice(0, widthAt(text, 0));
}
