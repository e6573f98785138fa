import { abridge } from "@x/kernel";
import { Failure } from "@x/utility";

/** One line of a chunk: context, removed or added. */
export interface ChunkLine {
  readonly sign: " " | "-" | "+";
  readonly text: string;
}

export interface Chunk {
  /** Lines that lie before it, such as the heads of its class and its function, outermost first. */
  readonly anchors: string[];
  readonly lines: ChunkLine[];
  isAtEnd: boolean;
}

/** What a patch does to one file. */
export type Section =
  | { readonly kind: "Add"; readonly path: string; readonly lines: readonly string[] }
  | { readonly kind: "Delete"; readonly path: string }
  | { readonly kind: "Update"; readonly path: string; readonly moveTo?: string; readonly chunks: readonly Chunk[] };

const heading = /^\*\*\* (Add|Delete|Update) File: (.*\S)\s*$/;
const headings = "'*** Add File: PATH', '*** Delete File: PATH' or '*** Update File: PATH'";

/** `lines` have no line ends. */
export function readSections(lines: readonly string[]): Section[] {
  const [first, last] = findEnvelope(lines);
  const sections: Section[] = [];
  for (let start = first + 1, end = start; start < last; start = end) {
    for (end = start + 1; end < last && !heading.test(lines[end]!); ) end++;
    const [, kind, path] = heading.exec(lines[start]!.trimStart()) ?? [];
    if (kind) sections.push(readSection(kind, path!, lines.slice(start + 1, end), start + 2));
    else refuseAny(lines.slice(start, end), start + 1, `expected ${headings}`);
  }
  if (sections.length === 0) throw new Failure(`the patch is empty; expected ${headings}`);
  return sections;
}

/** Some models pass a here-document as the argument, with its two delimiters. */
function findEnvelope(lines: readonly string[]): [first: number, last: number] {
  let [first, last] = [lines.findIndex((line) => line.trim()), lines.findLastIndex((line) => line.trim())];
  if (/^<<(['"]?)EOF\1$/.test(lines[first] ?? "") && lines[last]!.trim() === "EOF")
    [first, last] = [first + 1, last - 1];
  if (lines[first]?.trim() !== "*** Begin Patch") throw new Failure("the first line must be '*** Begin Patch'");
  if (lines[last]!.trim() !== "*** End Patch") throw new Failure("the last line must be '*** End Patch'");
  return [first, last];
}

/** `number` is that of the body's first line. */
function readSection(kind: string, path: string, body: readonly string[], number: number): Section {
  if (kind === "Update") {
    const moveTo = /^\*\*\* Move to: (.*\S)/.exec(body[0] ?? "")?.[1];
    const chunks = moveTo ? readChunks(body.slice(1), number + 1) : readChunks(body, number);
    if (chunks.length === 0 && !moveTo) throw new Failure(`line ${number - 1}: the update of ${path} has no lines`);
    return { kind, path, moveTo, chunks };
  }
  if (kind === "Delete") {
    refuseAny(body, number, `expected ${headings}`);
    return { kind, path };
  }
  const lines = body.slice(0, body.findLastIndex((line) => line.trim()) + 1);
  const wrong = lines.findIndex((line) => !line.startsWith("+"));
  if (wrong >= 0) throw misread(lines[wrong]!, number + wrong, "each line of a new file starts with '+'");
  return { kind: "Add", path, lines: lines.map((line) => line.slice(1)) };
}

function readChunks(body: readonly string[], number: number): Chunk[] {
  const chunks: Chunk[] = [];
  const begin = (): Chunk => chunks[chunks.push({ anchors: [], lines: [], isAtEnd: false }) - 1]!;
  for (const [index, line] of body.entries()) {
    const chunk = chunks.at(-1);
    // A unified diff's line numbers, which a model may write from habit, are of no use here.
    const opening = /^@@(?: -[\d,]+ \+[\d,]+ @@.*| (.*))?$/s.exec(line.trimEnd());
    if (opening) (chunk?.lines.length === 0 ? chunk : begin()).anchors.push(...(opening[1] ? [opening[1]] : []));
    else if (line.trimEnd() === "*** End of File" && chunk) chunk.isAtEnd = true;
    else if (line === "" && (!chunk || chunk.isAtEnd)) continue;
    else if (chunk?.isAtEnd) throw misread(line, number + index, "expected '@@' after '*** End of File'");
    else if (/^([ +-]|$)/.test(line))
      (chunk ?? begin()).lines.push({ sign: (line[0] ?? " ") as ChunkLine["sign"], text: line.slice(1) });
    else throw misread(line, number + index, "each line of an update starts with ' ', '-', '+' or '@@'");
  }
  return chunks.filter(({ lines }) => lines.length > 0);
}

function refuseAny(lines: readonly string[], number: number, expectation: string): void {
  const wrong = lines.findIndex((line) => line.trim());
  if (wrong >= 0) throw misread(lines[wrong]!, number + wrong, expectation);
}

function misread(line: string, number: number, expectation: string): Failure {
  return new Failure(`line ${number}: ${expectation}, but this is '${abridge(line)}'`);
}
