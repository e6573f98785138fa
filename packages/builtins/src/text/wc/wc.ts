import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import {
  defineUtility,
  flag,
  type Input,
  isCLocale,
  quoteName,
  quoteNameIfNeeded,
  text,
  tryInput,
  warn,
} from "@x/utility";
import { faultOfListedName, readNameList } from "../name-list.ts";
import { addCounts, Counter, type Counts, measures, noCounts } from "./counter.ts";

type Measures = readonly (keyof Counts)[];

export const wc = defineUtility({
  name: "wc",
  summary: "count lines, words and bytes",
  usage: "[OPTION]... [FILE]...",
  options: {
    bytes: flag("-c, --bytes", "count bytes"),
    chars: flag("-m, --chars", "count characters"),
    lines: flag("-l, --lines", "count newlines"),
    list: text("--files0-from=F", "take the files' names from F, each ended by NUL"),
    width: flag("-L, --max-line-length", "measure the widest line"),
    words: flag("-w, --words", "count words"),
  },
  *run(process, options, operands) {
    const { list } = options;
    const chosen = measures.filter((measure) => options[measure]);
    const shown: Measures = chosen.length > 0 ? chosen : ["lines", "words", "bytes"];
    const describe = (step: string): string =>
      step === "open" ? `cannot open ${quoteName(list!)} for reading` : `${quoteNameIfNeeded(list!)}: read error`;
    const listed = list === undefined ? undefined : yield* readNameList(process, list, operands, describe);
    const unnamed = !listed && operands.length === 0;
    const names = listed?.names ?? (unnamed ? ["-"] : operands);
    yield* process.files.expect(names);
    const aligned = (listed?.isFile ?? true) && (names.length > 1 || shown.length > 1);
    const report = new Report(process, shown, aligned ? yield* columnWidth(process, names) : 1);

    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      const fault = listed && faultOfListedName(list!, name, index);
      if (fault || name === "") yield* report.complain(fault || "invalid zero-length file name");
      else yield* report.addFile(name, unnamed);
    }
    if (names.length > 1) yield* report.print(report.total, "total");
    return report.status;
  },
});

/** Wide enough for the sum of the files' sizes, and a guess where a size cannot be known. */
function* columnWidth(process: Process, names: readonly string[]): Task<number> {
  let least = 1;
  let size = 0;
  for (const name of names) {
    const stat = name === "-" ? yield* attempt(process.stdin.stat()) : yield* process.files.probe(name);
    if (!stat || stat instanceof SystemError) continue;
    if (stat.type === "file") size += stat.size;
    else least = 7;
  }
  return Math.max(least, `${size}`.length);
}

class Report {
  readonly total = noCounts();
  status = 0;
  readonly #process: Process;
  readonly #shown: Measures;
  readonly #width: number;
  readonly #needsCharacters: boolean;
  readonly #utf8: boolean;

  constructor(process: Process, shown: Measures, width: number) {
    const { env } = process;
    this.#process = process;
    this.#shown = shown;
    this.#width = width;
    this.#needsCharacters = shown.some((measure) => measure !== "lines" && measure !== "bytes");
    this.#utf8 = !isCLocale(env);
  }

  *addFile(name: string, unnamed: boolean): Task<void> {
    const input = yield* tryInput(this.#process, name);
    if (input instanceof SystemError) return yield* this.complain(`${quoteNameIfNeeded(name)}: ${input.message}`);
    const counter = new Counter(this.#needsCharacters, this.#utf8);
    const error = yield* attempt(this.#count(input, counter));
    yield* input.close();
    if (error) yield* this.complain(`${quoteNameIfNeeded(unnamed ? "standard input" : name)}: ${error.message}`);

    addCounts(this.total, counter.counts);
    yield* this.print(counter.counts, unnamed ? undefined : name);
  }

  *#count(input: Input, counter: Counter): Task<undefined> {
    const { stream } = input;
    if (stream.path !== undefined && this.#shown.every((measure) => measure === "bytes")) {
      const start = yield* stream.seek(0, "current");
      counter.counts.bytes = Math.max(0, (yield* stream.seek(0, "end")) - start);
    }
    for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) counter.add(chunk);
  }

  print(counts: Counts, name: string | undefined): Task<void> {
    const columns = this.#shown.map((measure) => `${counts[measure]}`.padStart(this.#width));
    if (name !== undefined) columns.push(name.includes("\n") ? quoteNameIfNeeded(name) : name);
    return this.#process.stdout.write(`${columns.join(" ")}\n`);
  }

  complain(message: string): Task<void> {
    this.status = 1;
    return warn(this.#process, message);
  }
}
