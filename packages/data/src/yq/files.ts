import { attempt, type Process, SystemError, type Task } from "@x/kernel";
import { Failure, readText, tryInput } from "@x/utility";
import { encodingFault } from "../encoding.ts";
import type { Edit } from "./formats/edit.ts";
import type { Decoding } from "./formats/format.ts";
import { type FormatName, formats } from "./formats/registry.ts";
import type { Node, Origin } from "./nodes/node.ts";

/** What is not UTF-8 is refused, since an edit would spoil it. */
export function* readDocumentText(process: Process, name: string): Task<string> {
  const input = yield* tryInput(process, name);
  if (input instanceof SystemError) throw new Failure(`${name}: ${input.message}`);
  const text = yield* attempt(readText(process, input));
  yield* input.close();
  if (text instanceof SystemError) throw new Failure(`${name}: ${text.message}`);
  const fault = encodingFault(text);
  if (fault) throw new Failure(`bad file '${name}': ${fault}`);
  return text;
}

/** The documents of a file, whatever its line endings, and with or without a byte order mark. */
export function* decodeFile(
  text: string,
  format: FormatName,
  source: Omit<Origin, "document">,
  decoding: Decoding,
): Task<Node[]> {
  const { decode } = formats[format];
  if (!decode) throw new Failure(`${format} is a format for output only`);
  try {
    const documents = yield* decode(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), decoding);
    for (const [document, root] of documents.entries()) decoding.heap.count(root).origin = { ...source, document };
    return documents;
  } catch (error) {
    throw error instanceof Failure ? new Failure(`bad file '${source.fileName}': ${error.message}`) : error;
  }
}

/** The front matter runs to the next line that starts with `---`, which is left with the rest. */
export function splitFrontMatter(text: string, edit: Edit | undefined): [matter: string, rest: string] {
  const end = text.search(/(?<=[\r\n])---/);
  if (edit && (end < 0 || !/^\ufeff?---\s/.test(text))) {
    throw new Failure(
      `'${edit.fileName}' has no front matter, so -i would rewrite its text; start it with two lines of ---`,
    );
  }
  return end < 0 ? [text, ""] : [text.slice(0, end), text.slice(end)];
}

export function* replaceFile({ files }: Process, name: string, text: string): Task<void> {
  const path = yield* files.realPath(name);
  yield* files.replace(path, (yield* files.stat(path)).mode & 0o7777, (writer) => writer.write(text));
}
