import { abridge, type Budget, type Task, turn } from "@x/kernel";
import { Failure, obstacleToEdit, splitIntoLines } from "@x/utility";
import type { Chunk, ChunkLine } from "./read-sections.ts";

/** Ways to compare two lines. Each is tried on the whole file before a looser one is. */
const likenesses: readonly ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[\u2010-\u2015\u2212]/g, "-")
      .replace(/[\u2018-\u201b]/g, "'")
      .replace(/[\u201c-\u201f]/g, '"')
      .replace(/\p{Zs}/gu, " "),
];

/** Gives the text with the chunks applied. Context lines, line ends and a byte order mark stay as the file has them. */
export function* update(text: string, chunks: readonly Chunk[], path: string, budget: Budget): Task<string> {
  const lines = chunks.flatMap((chunk) => chunk.lines);
  const textOf = (signs: string): string =>
    lines.flatMap(({ sign, text }) => (signs.includes(sign) ? `${text}\n` : [])).join("");
  const obstacle = obstacleToEdit(text, { quoted: textOf(" -"), added: textOf("+") });
  if (obstacle) throw new Failure(`${path} ${obstacle}`);
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const file = new Lines(yield* splitIntoLines(text.slice(mark.length), budget), path, budget);
  for (const chunk of chunks) yield* file.apply(chunk);
  // A model that has seen the mark may write it again.
  return mark ? mark + file.finish().replace(/^\ufeff/, "") : file.finish();
}

/** A file that is copied from start to end, with each chunk applied on the way. */
class Lines {
  readonly #lines: string[];
  readonly #path: string;
  readonly #budget: Budget;
  /** The last line as it was, if it had no end. It has one while the chunks are applied. */
  readonly #unended: string | undefined;
  readonly #result: string[] = [];
  readonly #appended: string[] = [];
  #copied = 0;
  /** Where the anchors of the latest chunk lie. */
  #anchored: ReadonlyMap<string, number> = new Map();

  constructor(lines: string[], path: string, budget: Budget) {
    this.#lines = lines;
    this.#path = path;
    this.#budget = budget;
    this.#unended = lines.at(-1)?.endsWith("\n") ? undefined : lines.at(-1);
    if (this.#unended) lines[lines.length - 1] += this.#endAt(lines.length - 2);
  }

  *apply({ anchors, lines, isAtEnd }: Chunk): Task<void> {
    // A blank line after a chunk reads as context, though it may only be there for the eye.
    const trimmed = lines.slice(0, lines.findLastIndex(({ sign, text }) => sign !== " " || text !== "") + 1);
    const onlyAdds = oldTextOf(trimmed).length === 0;
    const { after, isRepeated } = yield* this.#follow(anchors);
    if (onlyAdds && (isAtEnd || anchors.length === 0)) {
      for (const { text } of trimmed) this.#appended.push(text + this.#endAt(this.#lines.length - 1));
      return;
    }
    // Several chunks may name the same function, and each goes on where the last one ended.
    const from = isRepeated && !onlyAdds ? Math.max(after, this.#copied) : after;
    // The chunk may begin with the line that its last anchor names.
    for (const start of from === this.#copied ? [from] : [from, from - 1]) {
      for (const candidate of onlyAdds ? [trimmed] : [lines, trimmed]) {
        const old = oldTextOf(candidate);
        const at = yield* this.#seek(old, isAtEnd ? Math.max(start, this.#lines.length - old.length) : start);
        if (at >= this.#copied) return this.#splice(candidate, at);
        if (at < 0) continue;
        throw new Failure(
          `${this.#path}: the chunk at '@@ ${abridge(anchors.at(-1)!)}' lies before the end of an earlier one; chunks must be in file order`,
        );
      }
    }
    const place = isAtEnd ? " at its end" : from > 0 ? ` after line ${from}` : "";
    throw new Failure(`${this.#path} does not have these lines${place}:\n${abridge(oldTextOf(trimmed).join("\n"))}`);
  }

  finish(): string {
    this.#copyTo(this.#lines.length);
    const lines = this.#result.concat(this.#appended);
    if (!this.#unended) return lines.join("");
    const last = lines.pop() ?? "";
    return lines.join("") + (last === this.#lines.at(-1) ? this.#unended : withoutEnd(last));
  }

  /** Finds each anchor after the one before it. `isRepeated` tells that the chunk before named the last one too. */
  *#follow(anchors: readonly string[]): Task<{ after: number; isRepeated: boolean }> {
    const anchored = new Map<string, number>();
    let after = this.#copied;
    let isRepeated = false;
    for (const anchor of anchors) {
      const isFirst = anchored.size === 0;
      let at = yield* this.#seek([anchor], after);
      if (at < 0 && isFirst) at = this.#anchored.get(anchor) ?? (yield* this.#seek([anchor], 0));
      if (at < 0) {
        const place = isFirst ? "" : ` after line ${after}`;
        throw new Failure(
          `${this.#path} has no line '${abridge(anchor)}'${place}; after '@@' comes a whole line of the file, or nothing`,
        );
      }
      anchored.set(anchor, at);
      after = at + 1;
      isRepeated = this.#anchored.get(anchor) === at;
    }
    this.#anchored = anchored;
    return { after, isRepeated };
  }

  *#seek(wanted: readonly string[], from: number): Task<number> {
    // No line of a patch is longer.
    const longest = this.#budget.limits.maxArgumentSize;
    for (const likeness of likenesses) {
      const pattern = wanted.map(likeness);
      for (let at = from; at + pattern.length <= this.#lines.length; at++) {
        let index = 0;
        for (; index < pattern.length; index++) {
          const line = this.#lines[at + index]!;
          if (this.#budget.tick(1 + (line.length >> 5))) yield turn;
          if (line.length > longest || likeness(withoutEnd(line)) !== pattern[index]) break;
        }
        if (index === pattern.length) return at;
      }
    }
    return -1;
  }

  #splice(lines: readonly ChunkLine[], at: number): void {
    this.#copyTo(at);
    for (const { sign, text } of lines) {
      if (sign === "+") this.#result.push(text + this.#endAt(this.#copied - 1));
      else if (sign === "-") this.#copied++;
      else this.#copyTo(this.#copied + 1);
    }
  }

  #copyTo(end: number): void {
    while (this.#copied < end) this.#result.push(this.#lines[this.#copied++]!);
  }

  #endAt(index: number): string {
    return this.#lines[Math.max(index, 0)]?.endsWith("\r\n") ? "\r\n" : "\n";
  }
}

function oldTextOf(lines: readonly ChunkLine[]): string[] {
  return lines.filter(({ sign }) => sign !== "+").map(({ text }) => text);
}

export function withoutEnd(line: string): string {
  return line.endsWith("\n") ? line.slice(0, line.endsWith("\r\n") ? -2 : -1) : line;
}
