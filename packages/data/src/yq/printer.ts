import { type Task, TextBuilder } from "@x/kernel";
import { Failure } from "@x/utility";
import type { Edit } from "./formats/edit.ts";
import { encode, type FormatName } from "./formats/registry.ts";
import { binding, type Filter, type Scope } from "./language/scope.ts";
import { integer, type Node, type Origin } from "./nodes/node.ts";

/** Sends results to the output, to files of their own, or to the text that will replace a file. */
export class Printer {
  /** Whether some result was neither null nor false. */
  hasMatched = false;
  readonly #scope: Scope;
  readonly #format: FormatName;
  readonly #naming: Filter | undefined;
  readonly #edit: Edit | undefined;
  readonly #replacement: TextBuilder;
  #previous: Origin | undefined;
  #count = 0;

  /** `naming` gives the name of each result's file. */
  constructor(scope: Scope, format: FormatName, naming: Filter | undefined, edit: Edit | undefined) {
    this.#scope = scope;
    this.#format = format;
    this.#naming = naming;
    this.#edit = edit;
    this.#replacement = new TextBuilder(scope.budget);
  }

  get replacement(): string {
    return this.#replacement.text;
  }

  *print(node: Node): Task<void> {
    const { heap, settings } = this.#scope;
    const { origin } = node.root;
    const previous = this.#previous ?? origin;
    // The Go yq remembers only the first file, so it sets apart every result of a later one.
    this.#previous = { ...origin, file: previous.file };
    this.hasMatched ||= !node.isNull && !(node.tag === "!!bool" && node.text === "false");
    let text = encode(node, this.#format, { heap, settings, edit: this.#edit });
    if (settings.nulOutput) {
      if (text.includes("\0")) throw new Failure("a result has a NUL in it, so -0 cannot separate it");
      text = `${text.replace(/\n$/, "")}\0`;
    }
    const isNewDocument = previous.document !== origin.document || previous.file !== origin.file;
    if (isNewDocument && this.#format === "yaml" && !settings.noSeparators && !node.preamble.startsWith("---")) {
      text = `---\n${text}`;
    }
    yield* this.#naming ? this.#writeApart(node, this.#naming, text) : this.write(text);
  }

  *write(text: string): Task<void> {
    if (this.#scope.settings.inPlace) this.#replacement.append(text);
    else yield* this.#scope.process.stdout.write(text);
  }

  *#writeApart(node: Node, naming: Filter, text: string): Task<void> {
    const { process } = this.#scope;
    const [result] = yield* naming([node], binding(this.#scope, "$index", integer(this.#count++)));
    const extension = this.#format === "json" ? "json" : this.#format === "props" ? "properties" : "yml";
    const name = /\.[a-z\d]+$/i.test(result?.text ?? "") ? result!.text : `${result?.text ?? ""}.${extension}`;
    yield* process.files.makeParents(name);
    yield* process.files.writeFile(name, text);
  }
}
