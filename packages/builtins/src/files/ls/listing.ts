import { attempt, type DirectoryEntry, done, joinPath, type Process, SystemError, type Task, turn } from "@x/kernel";
import { quoteName, quoteNameIfNeeded, warn } from "@x/utility";
import { allocatedBytes, formatSize } from "../sizes.ts";
import { type Entry, examine, needsStat } from "./entries.ts";
import { layOutFields } from "./fields.ts";
import { arrange, type Cell } from "./layout.ts";
import { Names } from "./names.ts";
import { sortEntries } from "./order.ts";
import type { Settings } from "./settings.ts";

/** A directory that is yet to be listed. An operand has no parent. */
interface Pending {
  readonly entry: Entry;
  readonly parent?: Pending;
}

const dots: readonly DirectoryEntry[] = [
  { name: ".", type: "directory" },
  { name: "..", type: "directory" },
];

/** One run of ls. */
export class Listing {
  readonly #process: Process;
  readonly #settings: Settings;
  readonly #names: Names;
  #status = 0;
  #started = false;

  constructor(process: Process, settings: Settings) {
    this.#process = process;
    this.#settings = settings;
    this.#names = new Names(process, settings);
  }

  *run(operands: readonly string[]): Task<number> {
    const { directory, recursive } = this.#settings.options;
    const found: Entry[] = [];
    for (const operand of operands) {
      const entry = yield* this.#examine(operand, operand, true);
      if (entry) found.push(entry);
    }
    const entries = this.#sort(found);
    const isOpened = ({ type }: Entry): boolean => type === "directory" && !directory;
    const files = entries.filter((entry) => !isOpened(entry));
    const pending: Pending[] = entries.filter(isOpened).map((entry) => ({ entry }));
    yield* this.#print(files, entries);
    if (files.length > 0 && pending.length > 0) yield* this.#process.stdout.write("\n");

    pending.reverse();
    for (let parent = pending.pop(); parent; parent = pending.pop()) {
      const children = yield* this.#listDirectory(parent, recursive || operands.length > 1);
      if (!recursive) continue;
      for (const entry of children.reverse()) {
        if (entry.type === "directory" && entry.name !== "." && entry.name !== "..") pending.push({ entry, parent });
      }
    }
    return this.#status;
  }

  *#listDirectory(directory: Pending, withHeading: boolean): Task<Entry[]> {
    const { files, stdout } = this.#process;
    const { format, blocks, blockScale, endOfLine } = this.#settings;
    const { path, realPath } = directory.entry;
    const names = yield* attempt(files.list(path));
    if (names instanceof SystemError) {
      yield* this.#fail(`cannot open directory ${quoteName(path)}: ${names.message}`, !directory.parent);
      return [];
    }
    if (isLoop(directory)) {
      yield* this.#fail(`${quoteNameIfNeeded(path)}: not listing already-listed directory`, true);
      return [];
    }
    if (withHeading) yield* stdout.write(`${this.#started ? "\n" : ""}${this.#names.heading(path, realPath)}:\n`);
    this.#started = true;
    const entries = this.#sort(yield* this.#gather(path, dots.concat(names)));
    if (format === "long" || blocks) {
      const total = entries.reduce((sum, { stat }) => sum + (stat ? allocatedBytes(stat) : 0), 0);
      yield* stdout.write(`total ${formatSize(total, blockScale)}${endOfLine}`);
    }
    yield* this.#print(entries, entries);
    return entries;
  }

  *#gather(directory: string, names: readonly DirectoryEntry[]): Task<Entry[]> {
    const entries: Entry[] = [];
    for (const { name, type } of names) {
      if (!this.#settings.shows(name)) continue;
      const path = joinPath(directory, name);
      const shownPath = directory === "." ? name : path;
      const examined = needsStat(this.#settings, type) ? yield* this.#examine(name, path, false, shownPath) : undefined;
      entries.push(examined ?? { name, path, type });
    }
    return entries;
  }

  *#examine(name: string, path: string, isOperand: boolean, shownPath = path): Task<Entry | undefined> {
    if (this.#process.budget.tick(8)) yield turn;
    const entry = yield* attempt(examine(this.#process, this.#settings, name, path, isOperand));
    if (!(entry instanceof SystemError)) return entry;
    yield* this.#fail(`cannot access ${quoteName(shownPath)}: ${entry.message}`, isOperand);
    return undefined;
  }

  #sort(entries: Entry[]): Entry[] {
    return sortEntries(entries, this.#settings, this.#names, this.#process.budget);
  }

  /** Columns are as wide as `measured` needs: for operands, GNU ls counts the directories among them too. */
  *#print(entries: readonly Entry[], measured: readonly Entry[]): Task<void> {
    if (entries.length === 0) return;
    const { stdout, budget } = this.#process;
    for (const line of this.#lines(entries, measured)) {
      const writing = stdout.write(line + this.#settings.endOfLine);
      if (writing !== done) yield* writing;
      if (budget.tick(4)) yield turn;
    }
  }

  *#lines(entries: readonly Entry[], measured: readonly Entry[]): Iterable<string> {
    const settings = this.#settings;
    const names = this.#names;
    const fieldsOf = layOutFields(this.#process, settings, measured);
    const padded = names.needsPadding(measured);
    if (settings.format === "long" || settings.format === "single-column") {
      for (const entry of entries) yield fieldsOf(entry) + names.show(entry, padded);
      return;
    }
    const cells = entries.map((entry): Cell => {
      const fields = fieldsOf(entry);
      return { width: fields.length + names.measure(entry, padded), show: () => fields + names.show(entry, padded) };
    });
    yield* arrange(cells, settings, this.#process.budget);
  }

  #fail(message: string, serious: boolean): Task<void> {
    this.#status = Math.max(this.#status, serious ? 2 : 1);
    return warn(this.#process, message);
  }
}

function isLoop({ entry: { stat }, parent }: Pending): boolean {
  for (let ancestor = parent; stat && ancestor; ancestor = ancestor.parent) {
    const other = ancestor.entry.stat;
    if (other?.inode === stat.inode && other.device === stat.device) return true;
  }
  return false;
}
