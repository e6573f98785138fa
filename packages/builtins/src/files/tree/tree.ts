import { attempt, call, type Process, SystemError, type Task } from "@x/kernel";
import { counted, defineUtility, Failure } from "@x/utility";
import { jsonLabel, showSize, textLabel } from "./labels.ts";
import { type Options, options } from "./options.ts";
import { type Branch, isDirectory, Scanner } from "./scan.ts";

const unicodeLines = { branch: "├── ", last: "└── ", trunk: "│\u00a0\u00a0 " };
const asciiLines = { branch: "|-- ", last: "`-- ", trunk: "|   " };

export const tree = defineUtility({
  name: "tree",
  summary: "draw the contents of directories",
  usage: "[OPTION]... [DIRECTORY]...",
  version: "(nacre, compatible with tree) v2.1.0",
  options,
  *run(process, values, operands) {
    if (values.outputFile !== undefined) {
      const stream = yield* attempt(process.files.openDescriptor(values.outputFile, "write"));
      if (stream instanceof SystemError) throw new Failure(`invalid filename '${values.outputFile}'`);
      yield* process.descriptors.set(1, stream);
    }
    const scanner = new Scanner(process, values);
    const drawing = new Drawing(process, values);
    for (const [index, path] of (operands.length > 0 ? operands : ["."]).entries())
      yield* drawing.root(path, yield* scanner.scan(path), index === 0);
    yield* drawing.finish();
    return scanner.failed ? 2 : 0;
  },
});

class Drawing {
  readonly #process: Process;
  readonly #options: Options;
  #directories = 0;
  #files = 0;
  #size = 0;

  constructor(process: Process, values: Options) {
    this.#process = process;
    this.#options = values;
  }

  *root(path: string, root: Branch | undefined, isFirst: boolean): Task<void> {
    const { stdout } = this.#process;
    const { json } = this.#options;
    if (json) yield* stdout.write(isFirst ? "[\n" : ",\n");
    if (!root)
      return yield* stdout.write(
        json ? `  ${JSON.stringify({ name: path, error: "error opening dir" })}` : `${path}  [error opening dir]\n`,
      );
    if (root.children.length > 0 || root.note) this.#count(root);
    this.#size += root.size;
    yield* json ? this.#json(root, "  ") : this.#text(root, "", "");
  }

  *finish(): Task<void> {
    const { stdout } = this.#process;
    const { json, noReport, sums, directoriesOnly, human, si } = this.#options;
    const [directories, files] = [this.#directories, directoriesOnly ? undefined : this.#files];
    if (json) {
      const report = JSON.stringify({ type: "report", size: sums ? this.#size : undefined, directories, files });
      return yield* stdout.write(noReport ? "\n\n]\n" : `\n,\n  ${report}\n]\n`);
    }
    if (noReport) return;
    const used = sums ? ` ${showSize(this.#size, this.#options)}${human || si ? "" : " bytes"} used in ` : "";
    const rest = files === undefined ? "" : `, ${counted(files, "file")}`;
    yield* stdout.write(`\n${used}${directories} director${directories === 1 ? "y" : "ies"}${rest}\n`);
  }

  #count(branch: Branch): void {
    if (isDirectory(branch)) this.#directories++;
    else this.#files++;
  }

  *#text(branch: Branch, lead: string, indent: string): Task<void> {
    const { flat, charset } = this.#options;
    const lines = /^utf-?8$/i.test(charset) ? unicodeLines : asciiLines;
    yield* this.#process.stdout.write(`${flat ? "" : lead}${textLabel(this.#process, branch, this.#options)}\n`);
    for (const child of branch.children) {
      const isLast = child === branch.children.at(-1);
      this.#count(child);
      yield* call(
        this.#text(child, indent + (isLast ? lines.last : lines.branch), indent + (isLast ? "    " : lines.trunk)),
      );
    }
  }

  *#json(branch: Branch, indent: string): Task<void> {
    const { stdout } = this.#process;
    yield* stdout.write(indent + jsonLabel(this.#process, branch, this.#options));
    for (const [index, child] of branch.children.entries()) {
      this.#count(child);
      yield* stdout.write(index === 0 ? ',"contents":[\n' : ",\n");
      yield* call(this.#json(child, `${indent}  `));
    }
    yield* stdout.write(branch.children.length > 0 ? `\n${indent}]}` : "}");
  }
}
