import { splitLines, unquotePath } from "@x/diff";
import { type GitFailure, refusal } from "../failure.ts";

export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  /** Each starts with its mark, and has no newline if the patch says so. */
  readonly lines: readonly string[];
}

export interface BinaryHunk {
  readonly isDelta: boolean;
  readonly size: number;
  readonly lines: readonly string[];
}

/** A file before or after. With no path, it does not exist. */
export interface Side {
  path?: string | undefined;
  mode?: number | undefined;
  id?: string | undefined;
  /** What makes this side from the other. */
  binary?: BinaryHunk | undefined;
}

export interface FilePatch {
  readonly old: Side;
  readonly now: Side;
  readonly hunks: Hunk[];
  move?: "rename" | "copy";
  similarity?: number;
  isBinary?: boolean;
  /** Its paths are from the top of the work tree, not from the current directory. */
  isGit?: boolean;
}

const quoted = /^"(?:[^"\\]|\\.)*"/;

/** Reads git's patches and plain unified ones. Unlike `patch`, it forgives no damage. */
export class PatchReader {
  readonly #lines: readonly string[];
  readonly #strip: number;
  /** Whether to take a hunk's length from its lines, not its heading. */
  readonly #recount: boolean;
  #next = 0;

  constructor(text: string, { strip, recount }: { strip: number; recount: boolean }) {
    this.#lines = splitLines(text);
    this.#strip = strip;
    this.#recount = recount;
  }

  readAll(): FilePatch[] {
    const patches: FilePatch[] = [];
    while (this.#next < this.#lines.length) {
      const line = this.#peek();
      if (line.startsWith("@@ -"))
        throw refusal(`patch fragment without header at line ${this.#next + 1}: ${line}`, 128);
      if (line.startsWith("diff --git ") || this.#isAtNames()) patches.push(this.#readFile());
      else this.#next++;
    }
    return patches;
  }

  #peek(ahead = 0): string {
    return (this.#lines[this.#next + ahead] ?? "").replace(/\r?\n$/, "");
  }

  #isAtNames(): boolean {
    return this.#peek().startsWith("--- ") && this.#peek(1).startsWith("+++ ") && this.#peek(2).startsWith("@@ -");
  }

  #corrupt(): GitFailure {
    return refusal(`corrupt patch at line ${this.#next + 1}`, 128);
  }

  #pathOf(word: string, strip = this.#strip): string | undefined {
    const name = unquotePath(word);
    if (name === "/dev/null") return undefined;
    const parts = name.split(/\/+/);
    return parts.slice(Math.min(strip, parts.length - 1)).join("/");
  }

  #readFile(): FilePatch {
    const patch: FilePatch = { old: {}, now: {}, hunks: [] };
    const start = this.#next;
    if (this.#peek().startsWith("diff --git ")) {
      // Where the two names differ, later lines give each by itself.
      const names = this.#peek().slice("diff --git ".length);
      const words = names.split(" ");
      patch.isGit = true;
      patch.old.path = patch.now.path = this.#pathOf(
        quoted.exec(names)?.[0] ?? words.slice(0, words.length >> 1).join(" "),
      );
      for (this.#next++; this.#readHeader(patch, this.#peek()); ) this.#next++;
    }
    if (this.#isAtNames()) {
      for (const side of [patch.old, patch.now]) {
        const [word = "", stamp = ""] = this.#peek().slice(4).split("\t");
        // diff -N dates an absent file at the epoch.
        side.path = /^(1970-01-01|1969-12-31) \d\d:\d\d:00(\.0+)? /.test(stamp) ? undefined : this.#pathOf(word);
        this.#next++;
      }
      const { old, now } = patch;
      if (!patch.isGit && old.path && now.path)
        old.path = now.path = now.path.startsWith(old.path) ? old.path : now.path;
    }
    while (this.#peek().startsWith("@@ -")) patch.hunks.push(this.#readHunk());
    patch.isBinary = /^(GIT binary patch|Binary files .* differ)$/.test(this.#peek());
    if (patch.isBinary) {
      this.#next++;
      patch.now.binary = this.#readBinary();
      patch.old.binary = this.#readBinary();
    }
    if (this.#next === start + 1 || !(patch.old.path ?? patch.now.path)) throw this.#corrupt();
    return patch;
  }

  #readHeader(patch: FilePatch, line: string): boolean {
    const { old, now } = patch;
    const [, kind, mode] = /^(old|new|deleted file|new file) mode ([0-7]+)$/.exec(line) ?? [];
    const [, move, direction, name] = /^(rename|copy) (from|to) (.*)/.exec(line) ?? [];
    const index = /^index (\w+)\.\.(\w+)/.exec(line);
    if (kind) {
      (kind.startsWith("new") ? now : old).mode = Number.parseInt(mode!, 8);
      if (kind.endsWith("file")) (kind === "new file" ? old : now).path = undefined;
    } else if (move) {
      patch.move = move === "copy" ? "copy" : "rename";
      (direction === "from" ? old : now).path = this.#pathOf(name!, Math.max(0, this.#strip - 1));
    } else if (index) [, old.id, now.id] = index;
    else if (/^(dis)?similarity index /.test(line)) patch.similarity = Number(/\d+/.exec(line)?.[0]);
    else return false;
    return true;
  }

  #readHunk(): Hunk {
    const [, oldStart, oldCount = "1", newStart, newCount = "1"] =
      /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(this.#peek()) ?? [];
    if (oldStart === undefined) throw this.#corrupt();
    let [olds, news] = [Number(oldCount), Number(newCount)];
    const lines: string[] = [];
    const continues = (): boolean =>
      this.#recount ? /^[-+ \n]/.test(this.#lines[this.#next] ?? "") && !this.#isAtNames() : olds > 0 || news > 0;
    for (this.#next++; continues(); ) {
      const line = (this.#lines[this.#next] ?? "").replace(/^\n/, " \n");
      if (line[0] !== "+") olds--;
      if (line[0] !== "-") news--;
      if (!/^[-+ ]/.test(line) || !line.endsWith("\n") || (!this.#recount && (olds < 0 || news < 0)))
        throw this.#corrupt();
      const isUnended = this.#peek(1).startsWith("\\ ");
      lines.push(isUnended ? line.slice(0, -1) : line);
      this.#next += isUnended ? 2 : 1;
    }
    if (lines.every((line) => line[0] === " ")) throw this.#corrupt();
    return { oldStart: Number(oldStart), newStart: Number(newStart), lines };
  }

  #readBinary(): BinaryHunk | undefined {
    const [, kind, size] = /^(literal|delta) (\d+)$/.exec(this.#peek()) ?? [];
    if (!kind) return undefined;
    const lines: string[] = [];
    for (this.#next++; this.#peek() !== ""; this.#next++) lines.push(this.#peek());
    this.#next++;
    return { isDelta: kind === "delta", size: Number(size), lines };
  }
}

export function reversePatch(patch: FilePatch): FilePatch {
  const turn = (line: string): string => (line[0] === " " ? line : (line[0] === "+" ? "-" : "+") + line.slice(1));
  const hunks = patch.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart: newStart,
    newStart: oldStart,
    lines: lines.map(turn),
  }));
  return { ...patch, old: patch.now, now: patch.old, hunks };
}
