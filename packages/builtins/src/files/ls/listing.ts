import {
  attempt,
  type DirectoryEntry,
  joinPath,
  type Process,
  Scout,
  type Survey,
  SystemError,
  type Task,
  turn,
} from "@x/kernel";
import { quoteName, quoteNameIfNeeded, warn } from "@x/utility";
import { isSameFile } from "../names.ts";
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

const batchSize = 64;

/** One run of ls. */
export class Listing {
  readonly #process: Process;
  readonly #settings: Settings;
  readonly #names: Names;
  /** Set if files must be examined, and what a filesystem remembers of them will do. */
  readonly #scout: Scout | undefined;
  #status = 0;
  #started = false;

  constructor(process: Process, settings: Settings) {
    this.#process = process;
    this.#settings = settings;
    this.#names = new Names(process, settings);
    const mayScout = needsStat(settings, "file") && settings.time !== "atime" && !settings.options.hyperlink;
    this.#scout = mayScout ? new Scout(process) : undefined;
  }

  *run(operands: readonly string[]): Task<number> {
    const { directory, recursive } = this.#settings.options;
    const found: Entry[] = [];
    if (operands.length > 1) yield* this.#process.files.expect(operands, directory ? "unknown" : "directory");
    for (let index = 0; index < operands.length; index++) {
      const entry = yield* this.#examine(operands[index]!, operands[index]!, true);
      if (entry) found.push(entry);
    }
    const entries = this.#sort(found);
    const isOpened = ({ type }: Entry): boolean => type === "directory" && !directory;
    const files = entries.filter((entry) => !isOpened(entry));
    const pending: Pending[] = entries.filter(isOpened).map((entry) => ({ entry }));
    if (files.length > 0) yield* this.#print(files, entries);
    if (files.length > 0 && pending.length > 0) yield* this.#process.stdout.write("\n");

    pending.reverse();
    for (let parent = pending.pop(); parent; parent = pending.pop()) {
      const children = yield* this.#listDirectory(parent, recursive || operands.length > 1);
      if (!recursive) continue;
      yield* this.#process.files.expect(
        children.flatMap(({ path, type }) => (type === "directory" ? path : [])),
        "directory",
      );
      for (const entry of children.reverse()) {
        if (entry.type === "directory" && entry.name !== "." && entry.name !== "..") pending.push({ entry, parent });
      }
    }
    return this.#status;
  }

  *#listDirectory(directory: Pending, withHeading: boolean): Task<Entry[]> {
    const { stdout } = this.#process;
    const { format, blocks, blockScale, endOfLine } = this.#settings;
    const { path, realPath } = directory.entry;
    const survey = yield* attempt(this.#survey(path));
    if (survey instanceof SystemError) {
      yield* this.#fail(`cannot open directory ${quoteName(path)}: ${survey.message}`, !directory.parent);
      return [];
    }
    if (isLoop(directory)) {
      yield* this.#fail(`${quoteNameIfNeeded(path)}: not listing already-listed directory`, true);
      return [];
    }
    if (withHeading) yield* stdout.write(`${this.#started ? "\n" : ""}${this.#names.heading(path, realPath)}:\n`);
    this.#started = true;
    const entries = yield* this.#gather(path, survey);
    if (format === "long" || blocks) {
      const total = entries.reduce((sum, { stat }) => sum + (stat ? allocatedBytes(stat) : 0), 0);
      yield* stdout.write(`total ${formatSize(total, blockScale)}${endOfLine}`);
    }
    if (entries.length > 0) yield* this.#print(entries, entries);
    return entries;
  }

  *#survey(path: string): Task<Survey> {
    return this.#scout ? (yield* this.#scout.list(path)).survey : { entries: yield* this.#process.files.list(path) };
  }

  /** The entries of a directory that are to be shown, in order. */
  *#gather(directory: string, { entries: names, stat: knownStat }: Survey): Task<Entry[]> {
    const settings = this.#settings;
    const { showsDots } = settings;
    const entries: Entry[] = (showsDots ? [...dots, ...names] : names)
      .filter(settings.shows)
      .map(({ name, type }) => ({ name, path: joinPath(directory, name), type }));
    for (let index = 0; index < entries.length; index++) {
      const { name, path, type } = entries[index]!;
      if (!needsStat(settings, type)) continue;
      const stat = type === "file" ? knownStat?.(name) : undefined;
      const examined = stat
        ? { name, path, type, stat }
        : yield* this.#examine(name, path, false, directory === "." ? name : path);
      if (examined) entries[index] = examined;
    }
    return this.#sort(entries, !showsDots);
  }

  *#examine(name: string, path: string, isOperand: boolean, shownPath = path): Task<Entry | undefined> {
    if (this.#process.budget.tick(8)) yield turn;
    const entry = yield* attempt(examine(this.#process, this.#settings, name, path, isOperand));
    if (!(entry instanceof SystemError)) return entry;
    yield* this.#fail(`cannot access ${quoteName(shownPath)}: ${entry.message}`, isOperand);
    return undefined;
  }

  #sort(entries: Entry[], isByName = false): Entry[] {
    return sortEntries(entries, this.#settings, this.#names, this.#process.budget, isByName);
  }

  /** Columns are as wide as `measured` needs: for operands, GNU ls counts the directories among them too. */
  *#print(entries: readonly Entry[], measured: readonly Entry[]): Task<void> {
    const { stdout, budget } = this.#process;
    const settings = this.#settings;
    const names = this.#names;
    const { format, endOfLine } = settings;
    const fieldsOf = layOutFields(this.#process, settings, measured);
    const padded = names.needsPadding(measured);
    const show = (entry: Entry): string => fieldsOf(entry) + names.show(entry, padded);
    if (format !== "long" && format !== "single-column") return yield* this.#printColumns(entries, fieldsOf, padded);
    for (let from = 0; from < entries.length; from += batchSize) {
      const lines = entries.slice(from, from + batchSize).map(show);
      yield* stdout.write(lines.join(endOfLine) + endOfLine);
      if (budget.tick(4 * lines.length)) yield turn;
    }
  }

  *#printColumns(entries: readonly Entry[], fieldsOf: (entry: Entry) => string, padded: boolean): Task<void> {
    const { stdout, budget } = this.#process;
    const names = this.#names;
    const cells = entries.map((entry): Cell => {
      const fields = fieldsOf(entry);
      return { width: fields.length + names.measure(entry, padded), show: () => fields + names.show(entry, padded) };
    });
    for (const line of arrange(cells, this.#settings, budget)) {
      yield* stdout.write(line + this.#settings.endOfLine);
      if (budget.tick(4)) yield turn;
    }
  }

  #fail(message: string, serious: boolean): Task<void> {
    this.#status = Math.max(this.#status, serious ? 2 : 1);
    return warn(this.#process, message);
  }
}

function isLoop({ entry: { stat }, parent }: Pending): boolean {
  for (let ancestor = parent; stat && ancestor; ancestor = ancestor.parent) {
    if (isSameFile(stat, ancestor.entry.stat)) return true;
  }
  return false;
}
