import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { defineUtility, Failure, UsageFailure, type Utility } from "@x/utility";
import { decodeFile, readDocumentText, replaceFile, splitFrontMatter } from "./files.ts";
import type { Edit } from "./formats/edit.ts";
import { encode, type FormatName, formatOfFile } from "./formats/registry.ts";
import { compile } from "./language/parser.ts";
import type { Scope } from "./language/scope.ts";
import { Heap } from "./nodes/heap.ts";
import { type Node, nothing } from "./nodes/node.ts";
import { standardLayout } from "./nodes/time.ts";
import { pipe } from "./operators/flow.ts";
import { normalizeFlags, type YqOptions, yqOptions } from "./options.ts";
import { Printer } from "./printer.ts";

interface Job {
  readonly expression: string;
  readonly files: readonly string[];
  readonly input: FormatName;
  readonly output: FormatName;
  /** Whether the expression runs once, on all the documents. */
  readonly isJoint: boolean;
}

/** What `-P` does. YAML 1.1 would read these strings as booleans if they lost their quotes. */
const prettify = '(... | select(tag != "!!str" or (test("(?i)^(y|yes|n|no|on|off)$") | not))) style = ""';

export const yq: Utility = defineUtility({
  name: "yq",
  summary: "query and edit YAML, JSON, TOML, XML, INI and CSV",
  usage: "[eval|eval-all] [OPTION]... [EXPRESSION] [FILE]...",
  options: yqOptions,
  rewrite: normalizeFlags,
  *run(process, options, operands) {
    if (options.version)
      yield* process.stdout.write("yq (nacre, compatible with https://github.com/mikefarah/yq/) version v4.53.2\n");
    else {
      const job = yield* planJob(process, options, operands);
      yield* runJob(job, createScope(process, options, job));
    }
    return 0;
  },
});

function* isFile({ files }: Process, name: string): Task<boolean> {
  const stat = yield* attempt(files.stat(name));
  return !(stat instanceof SystemError) && stat.type !== "directory";
}

function* planJob(process: Process, options: YqOptions, operands: readonly string[]): Task<Job> {
  const isJoint = operands[0] === "ea" || operands[0] === "eval-all";
  const files = operands.slice(isJoint || operands[0] === "e" || operands[0] === "eval" ? 1 : 0);
  const startsWithFile = files[0] !== undefined && (files[0] === "-" || (yield* isFile(process, files[0])));
  const script = options.fromFile ?? (startsWithFile && files[0]!.endsWith(".yq") ? files.shift() : undefined);
  const given = script === undefined ? options.expression : yield* readDocumentText(process, script);
  const expression = given ?? (startsWithFile ? "" : (files.shift() ?? ""));
  if (options.inPlace && (files[0] ?? "-") === "-") throw new UsageFailure("-i needs a file");
  if (options.inPlace && (options.split ?? options.splitFile)) throw new UsageFailure("-i cannot be used with -s");
  if (options.inPlace && options.frontMatter === "extract") {
    throw new UsageFailure("-i would drop all but the front matter; use --front-matter=process");
  }
  if (options.nullInput && files.length > 0) throw new UsageFailure("-n takes no files");
  const input = options.input ?? formatOfFile(files[0] ?? "");
  // After -p the Go yq writes YAML, even over the file that it edits.
  const output = options.toJson ? "json" : (options.output ?? (options.input && !options.inPlace ? "yaml" : input));
  return { expression, files: files.length > 0 || options.nullInput ? files : ["-"], input, output, isJoint };
}

function createScope(process: Process, options: YqOptions, { output }: Job): Scope {
  const { budget } = process;
  return {
    process,
    budget,
    heap: new Heap(process),
    settings: { ...options, unwraps: options.unwrap ?? (options.raw || output === "yaml" || output === "props") },
    mergeOrder: options.mergesAsSpecified ? "specified" : "positional",
    compile: (expression) => compile(expression, { budget, interpolates: options.interpolates }),
    unterminated: new Set(),
    variables: new Map(),
    creates: true,
    timeLayout: standardLayout,
    evalDepth: 0,
  };
}

function* runJob(job: Job, scope: Scope): Task<void> {
  const { process, settings, heap } = scope;
  const program = pipe([job.expression, ...(settings.pretty ? [prettify] : [])].map(scope.compile));
  const naming = settings.splitFile ? yield* readDocumentText(process, settings.splitFile) : settings.split;
  const edit: Edit | undefined = settings.inPlace ? { fileName: job.files[0]! } : undefined;
  const keepsFormat = job.input === job.output;
  const printer = new Printer(
    scope,
    job.output,
    naming ? scope.compile(naming) : undefined,
    keepsFormat ? edit : undefined,
  );
  const collect = heap.collector();
  let hasRun = false;
  function* run(documents: readonly Node[]): Task<void> {
    hasRun = true;
    for (const result of yield* program(documents, scope)) yield* printer.print(result);
  }

  const joint: Node[] = [];
  let body = "";
  for (const [file, name] of job.files.entries()) {
    let text = yield* readDocumentText(process, name);
    if (file === 0 && settings.frontMatter) [text, body] = splitFrontMatter(text, edit);
    const documents = yield* readDocuments(text, file, job, scope, file === 0 ? edit : undefined);
    for (const document of documents) {
      if (job.isJoint) joint.push(Object.assign(document, { isJoint: true }));
      else yield* run([document]);
      collect(() => joint.concat(documents));
    }
  }
  if (!hasRun) yield* run(joint.length > 0 ? joint : [nothing("")]);
  if (settings.frontMatter === "process") yield* printer.write(body);
  if (settings.exitStatus && !printer.hasMatched) throw new Failure("no matches found");
  if (settings.inPlace) yield* replaceFile(process, job.files[0]!, printer.replacement);
}

/** Some formats have comments that would not be written again, and `-i` must not lose those. */
function* readDocuments(text: string, file: number, job: Job, scope: Scope, edit: Edit | undefined): Task<Node[]> {
  const { heap, settings } = scope;
  const fileName = job.files[file]!;
  const comments: string[] = [];
  const documents = yield* decodeFile(
    text,
    job.input,
    { fileName, file },
    {
      heap,
      settings,
      hasPreamble: settings.hasPreamble && (file === 0 || !job.isJoint),
      onComment: (comment) => comments.push(comment),
      edit,
    },
  );
  if (!edit || job.input !== job.output || comments.length === 0) return documents;
  const bare = (written: string): string => written.replace(/[\s#]+/g, "");
  const written = bare(documents.map((document) => encode(document, job.output, scope)).join(""));
  scope.budget.charge(comments.length * (written.length >> 8));
  const lost = comments.find((comment) => !written.includes(bare(comment)));
  if (lost === undefined) return documents;
  throw new Failure(
    `-i would drop comments of '${fileName}', such as '${lost.trim().slice(0, 60)}'; use sed, or redirect the output if that is all right`,
  );
}
