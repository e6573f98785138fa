import type { Process, Task } from "@x/kernel";
import { defineUtility, Failure, quoteName, quoteNameIfNeeded, warn } from "@x/utility";
import { delimiterOf } from "../lines.ts";
import { faultOfListedName, readNameList } from "../name-list.ts";
import { type Collation, Collator } from "./collator.ts";
import { annotate, debugNotes } from "./debug.ts";
import { sortInMemory } from "./in-memory.ts";
import { inheritLetters, modernizeKeys, orderingLetters, parseKey, requireCompatible } from "./key-syntax.ts";
import { parseSeparator, type SortOptions, sortOptions } from "./options.ts";
import { type Job, onFile } from "./output.ts";
import { findDisorder, merge } from "./streaming.ts";

export const sort = defineUtility({
  name: "sort",
  summary: "sort, merge or check the lines of files",
  usage: "[OPTION]... [FILE]...",
  failureStatus: 2,
  options: sortOptions,
  rewrite: modernizeKeys,
  *run(process, options, operands) {
    const { check = options.checkQuietly ? "C" : undefined, debug, outputs } = options;
    if (check === "c" && options.checkQuietly) throw new Failure("options '-cC' are incompatible");
    if (new Set(outputs).size > 1) throw new Failure("multiple output files specified");
    if (debug && (check || outputs.length > 0))
      throw new Failure(`options '-${check ?? "o"} --debug' are incompatible`);
    const collation = yield* collationOf(process, options);
    const job: Job = {
      inputs: yield* inputsOf(process, options, operands),
      output: outputs[0],
      collator: new Collator(collation),
      delimiter: delimiterOf(options),
      unique: options.unique,
      annotate: debug ? (line) => annotate(line, collation, process.budget) : undefined,
    };
    if (check) return yield* checkOrder(process, job, check);
    yield* options.merge ? merge(process, job) : sortInMemory(process, job);
    return 0;
  },
});

function* collationOf(process: Process, options: SortOptions): Task<Collation> {
  const flags = [...orderingLetters].filter((letter) => options[letter as keyof SortOptions]);
  const letters = flags.join("") + (options.ordering ?? "");
  const given = options.keys.map(parseKey);
  const keys = inheritLetters(given, letters);
  keys.forEach(requireCompatible);
  const source = keys.some((key) => key.letters.includes("R")) ? options.randomSource : undefined;
  const collation = {
    keys,
    separator: parseSeparator(options.separators),
    lastResort: keys.length === 0 || !(options.stable || options.unique),
    reverse: options.r,
    salt: source === undefined ? undefined : yield* readSalt(process, source),
  };
  if (options.debug) for (const note of debugNotes(collation, given, letters)) yield* warn(process, note);
  return collation;
}

const saltSize = 16;

function* readSalt(process: Process, name: string): Task<Uint8Array> {
  const stream = yield* onFile("open failed", name, process.files.open(name));
  const salt: number[] = [];
  while (salt.length < saltSize) {
    const bytes = yield* onFile("read failed", name, stream.read(saltSize - salt.length));
    if (!bytes) throw new Failure(`${quoteName(name)}: end of file`);
    salt.push(...bytes);
  }
  yield* stream.close();
  return Uint8Array.from(salt);
}

function* inputsOf(process: Process, { list }: SortOptions, operands: string[]): Task<string[]> {
  if (list === undefined) return operands.length > 0 ? operands : ["-"];
  const { names } = yield* readNameList(
    process,
    list,
    operands,
    (step) => `${step} failed: ${quoteNameIfNeeded(list)}`,
  );
  if (names.length === 0) throw new Failure(`no input from ${quoteName(list)}`);
  const fault = names.map((name, index) => faultOfListedName(list, name, index)).find(Boolean);
  if (fault) throw new Failure(fault);
  return names;
}

function* checkOrder(process: Process, job: Job, option: "c" | "C"): Task<number> {
  if (job.inputs.length > 1)
    throw new Failure(`extra operand ${quoteName(job.inputs[1]!)} not allowed with -${option}`);
  if (job.output !== undefined) throw new Failure(`options '-${option}o' are incompatible`);
  const disorder = yield* findDisorder(process, job);
  if (disorder && option === "c") yield* process.stderr.write(`${process.name}: ${disorder}`);
  return disorder ? 1 : 0;
}
