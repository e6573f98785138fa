import { attempt, awaited, type Process, SystemError, type Task } from "@x/kernel";
import { CsvError, defineUtility, Failure, UsageFailure, type Utility } from "@x/utility";
import { rootFrame } from "../engine/filter.ts";
import { Halt, type Runtime } from "../engine/library.ts";
import { Machine } from "../engine/machine.ts";
import { compileProgram } from "../engine/program.ts";
import { toText } from "../json/printer.ts";
import { JsonError } from "../json/tokens.ts";
import { Raised } from "../values/errors.ts";
import { isTruthy, type Value } from "../values/value.ts";
import { yqLibrary } from "./dialect.ts";
import { Documents, type Located } from "./documents.ts";
import { acrossDocuments } from "./eval-all.ts";
import { FormatError, type Style } from "./formats/format.ts";
import { type FormatName, formatOfFile, formats } from "./formats/registry.ts";
import { requireModestSize } from "./formats/size.ts";
import { yaml } from "./formats/yaml.ts";
import { dropEqualsSigns, type YqOptions, yqOptions } from "./options.ts";
import { readDocumentText } from "./reading.ts";

interface Job {
  readonly expression: string;
  readonly files: readonly string[];
  readonly input: FormatName;
  readonly output: FormatName;
  readonly style: Style;
  /** Whether the expression runs once, on all the documents. */
  readonly together: boolean;
}

export const yq: Utility = defineUtility({
  name: "yq",
  summary: "query and edit YAML, JSON, TOML, XML, CSV and TSV",
  usage: "[eval|eval-all] [OPTION]... [EXPRESSION] [FILE]...",
  options: yqOptions,
  rewrite: dropEqualsSigns,
  *run(process, options, operands) {
    if (options.version) {
      yield* process.stdout.write("yq (nacre, compatible with https://github.com/mikefarah/yq/) version v4\n");
      return 0;
    }
    try {
      return yield* runJob(process, options, yield* planJob(process, options, operands));
    } catch (error) {
      if (error instanceof Halt) return error.status;
      if (error instanceof Raised) throw new Failure(toText(error.value, process.budget));
      throw error instanceof FormatError ? new Failure(error.message) : error;
    }
  },
});

function* planJob(process: Process, options: YqOptions, operands: readonly string[]): Task<Job> {
  const together = operands[0] === "ea" || operands[0] === "eval-all";
  const files = operands.slice(together || operands[0] === "e" || operands[0] === "eval" ? 1 : 0);
  let expression =
    options.fromFile === undefined ? options.expression : yield* readDocumentText(process, options.fromFile);
  if (expression === undefined && files[0] !== undefined && files[0] !== "-") {
    const stat = yield* attempt(process.files.stat(files[0]));
    if (stat instanceof SystemError || stat.type === "directory") expression = files.shift();
  }
  if (options.inPlace && (files[0] ?? "-") === "-") throw new UsageFailure("-i needs a file");
  if (options.nullInput && files.length > 0) throw new UsageFailure("-n takes no files");
  if (options.separator !== undefined && options.separator.length !== 1)
    throw new UsageFailure("--csv-separator takes one character");
  const input = options.input ?? formatOfFile(files[0] ?? "");
  const output = options.toJson ? "json" : (options.output ?? (options.input && !options.inPlace ? "yaml" : input));
  const style = {
    indent: options.indent,
    pretty: options.pretty,
    unwrap: options.unwrap ?? output !== "json",
    separator: options.separator,
  };
  return { expression: expression || ".", files: files.length > 0 ? files : ["-"], input, output, style, together };
}

function* readDocuments(process: Process, { files, input, style }: Job): Task<Located[]> {
  const format = yield* awaited(formats[input]());
  const documents: Located[] = [];
  for (const [file, name] of files.entries()) {
    const text = yield* readDocumentText(process, name);
    process.hold(8 * text.length);
    try {
      for (const [document, read] of (yield* format.decode(text, process.budget, style)).entries())
        documents.push({ ...read, file, document });
    } catch (error) {
      const isMalformed = error instanceof FormatError || error instanceof JsonError || error instanceof CsvError;
      throw isMalformed ? new Failure(`bad file '${name}': ${error.message}`) : error;
    }
  }
  return documents;
}

function* runJob(process: Process, options: YqOptions, job: Job): Task<number> {
  const { budget } = process;
  const documents = new Documents(job.files);
  const machine = new Machine(budget);
  const runtime: Runtime = { machine, process, inputs: documents, variables: new Map(), searchPath: [] };
  const library = { ...yqLibrary(documents, yaml), prepare: job.together ? acrossDocuments : undefined };
  const program = yield* compileProgram(job.expression, runtime, library);
  if (Array.isArray(program)) throw new Failure(program.join("\n"));
  documents.all = options.nullInput ? [documents.current] : yield* readDocuments(process, job);
  if (options.inPlace && documents.all.some((document) => document.losesComments)) {
    throw new Failure(`-i would drop the comments of '${job.files[0]}'; redirect the output if that is all right`);
  }
  const format = yield* awaited(formats[job.output]());
  const separates = job.output === "yaml" && !options.noSeparators;
  let [replacement, matched] = ["", false];
  let printedFrom: Located | undefined;
  const print = (value: Value): void => {
    const source = documents.current;
    requireModestSize(value, budget);
    const rewritten = job.input === job.output ? source.rewrite?.(value, job.style) : undefined;
    let text = rewritten ?? format.encode(value, budget, job.style);
    if (options.nulOutput) text = `${text.slice(0, -1)}\0`;
    if (separates && printedFrom && printedFrom !== source) text = `---\n${text.replace(/^---\n/, "")}`;
    printedFrom = source;
    matched ||= isTruthy(value);
    if (options.inPlace) replacement += text;
    else machine.await(process.stdout.write(text));
    budget.require("maxStringSize", replacement.length);
  };
  for (let input = yield* documents.next(); input !== undefined; input = yield* documents.next()) {
    yield* machine.run(() => program.run(input, undefined, rootFrame, print));
    if (job.together) break;
  }
  if (options.exitStatus && !matched) throw new Failure("no matches found");
  if (options.inPlace) yield* replaceFile(process, job.files[0]!, replacement);
  return 0;
}

function* replaceFile({ files }: Process, name: string, text: string): Task<void> {
  const path = yield* files.realPath(name);
  yield* files.replace(path, (yield* files.stat(path)).mode & 0o7777, (writer) => writer.write(text));
}
