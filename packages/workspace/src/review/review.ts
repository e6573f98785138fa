import type { ApplyError, Change, ChangeSet } from "@x/review";
import { counted, describeChange, escapeControls } from "@x/review/listing";
import { type Findings, parentsOf } from "./findings.ts";
import { cut, fit, isLong, lineCost } from "./fit.ts";
import { outlineOf } from "./outline.ts";
import { partsOf } from "./parts.ts";

export interface TextOptions {
  /** About how many lines there is room for. The default is 8,192, and with `Infinity` nothing is cut or folded. */
  readonly maxLines?: number | undefined;
  /** The command that shows everything. */
  readonly command?: string | undefined;
}

/** The staged changes at one moment, as a person should see them. */
export interface Review {
  readonly changes: ChangeSet;
  /** How many paths change, those under `.git` included. */
  readonly count: number;
  /** What `apply` would reject with, if anything is in its way. */
  readonly obstacle: ApplyError | undefined;
  /** A summary and what deserves care, then the commits, then the files. */
  text(options?: TextOptions): Promise<string>;
  /** A patch for `git apply`, source files first. */
  patch(): Promise<string>;
  /** What that patch cannot say, a line or a paragraph each. */
  remarks(): Promise<string[]>;
  /** The paths by which the changes can be applied or discarded one at a time. */
  parts(): string[];
}

/** The least that is worth showing of a file. */
const minFileLines = 12;

export class FoundReview implements Review {
  readonly changes: ChangeSet;
  readonly count: number;
  readonly obstacle: ApplyError | undefined;
  readonly #findings: Findings;
  readonly #mayRead: ((path: string) => boolean) | undefined;

  /** With `mayRead`, the reader is a model, and is not shown what it may not read. */
  constructor(findings: Findings, obstacle?: ApplyError, mayRead?: (path: string) => boolean) {
    this.changes = findings.changes;
    this.count = findings.changes.files.length + findings.changes.git.length;
    this.obstacle = obstacle;
    this.#findings = findings;
    this.#mayRead = mayRead;
  }

  async text({ maxLines = 8192, command }: TextOptions = {}): Promise<string> {
    const maxFiles = Math.max(8, Math.floor(maxLines / minFileLines));
    const outline = outlineOf(this.#findings, maxFiles);
    const { summary, warnings, gitLines, fileLines, shown } = outline;
    const opening = [
      `${summary}.${command ? ` To see all of it: ${command}` : ""}`,
      ...warnings.map((line) => `! ${line}`),
    ];
    const list = fit([asText(gitLines), asText(fileLines)], (maxLines * lineCost) / 3).join("");
    const head = `${fit([asText(opening)], (maxLines * lineCost) / 6)}\n${list}`;
    const room = maxLines * lineCost - head.length;

    const changes = [...this.#findings.loose, ...shown];
    const readable = changes.filter((change) => this.#isReadable(change));
    const sources = new Map<string, string>();
    // Each is cut early too, so that a great many long files are never in memory at once.
    const most = room * Math.min(1, 64 / readable.length);
    for (const change of readable.slice(0, maxFiles))
      sources.set(change.path, cut(await this.changes.display(change), most));
    const { blocks, withheld } = this.#revisionBlocks((path) => sources.get(path), maxFiles);
    const texts = [...sources.values()].filter(Boolean);
    const diffs = [...texts.filter((text) => !isLong(text)), ...texts.filter(isLong)];
    const fitted = fit([...blocks, ...diffs], room);
    const parts = [head, fitted.slice(0, blocks.length).join(""), fitted.slice(blocks.length).join("")];
    const unshown =
      readable.length > maxFiles
        ? `[… THE DIFFS OF ${counted(readable.length - maxFiles, "more file").toUpperCase()} ARE NOT SHOWN]\n`
        : "";
    const note = withholding(withheld + changes.length - readable.length);
    return parts.filter(Boolean).join("\n") + unshown + (note && `[${note}]\n`);
  }

  async patch(): Promise<string> {
    const { changes, ignored } = this.#findings;
    const readable = changes.files.filter((change) => this.#isReadable(change));
    const [sources, others] = [
      readable.filter((change) => !ignored.has(change)),
      readable.filter((change) => ignored.has(change)),
    ];
    return (await changes.patch(sources)) + (await changes.patch(others));
  }

  async remarks(): Promise<string[]> {
    const { changes, loose } = this.#findings;
    const { summary, warnings, gitLines, shown } = outlineOf(this.#findings, Number.MAX_SAFE_INTEGER);
    const readable = (some: readonly Change[]): Change[] => some.filter((change) => this.#isReadable(change));
    const sources = new Map<string, string>();
    const needsText = this.#findings.repositories.some(({ revisions }) => revisions.length > 0);
    const hidden: string[] = [];
    for (const change of readable(shown)) {
      const text = await changes.display(change);
      if (needsText) sources.set(change.path, text);
      // git's format has no way to show text that is not UTF-8, or has a NUL.
      if (/<(U\+0000|[89A-F][0-9A-F])>/.test(text) && /^@@ /m.test(text)) hidden.push(cut(text, 400 * lineCost));
    }
    const { blocks, withheld } = this.#revisionBlocks((path) => sources.get(path), Infinity);
    for (const change of readable(loose)) blocks.push(await changes.display(change));
    const isPlain = warnings.length + gitLines.length === 0;
    return [
      ...(isPlain ? [] : [summary]),
      ...warnings.map((line) => `take care: ${line}`),
      ...changes.files
        .filter(({ conflict }) => conflict)
        .map((change) => `conflict: ${describeChange(change, changes.root)}`),
      ...beyondPatch(changes).map((change) => `not in the patch: ${describeChange(change, changes.root)}`),
      ...gitLines.map((line) => `not in the patch: ${line}`),
      ...(blocks.length > 0 ? [`not in the patch:\n${blocks.join("").trimEnd()}`] : []),
      ...(hidden.length > 0 ? [`as text:\n${hidden.join("").trimEnd()}`] : []),
      withholding(withheld + changes.files.length - readable(changes.files).length),
    ].filter(Boolean);
  }

  parts(): string[] {
    return partsOf(this.#findings);
  }

  #isReadable({ path, from = path }: Change): boolean {
    return !this.#mayRead || (this.#mayRead(path) && this.#mayRead(from));
  }

  /** A committed change that is also just the change to the file is shown once. */
  #revisionBlocks(
    sourceAt: (path: string) => string | undefined,
    maxFiles: number,
  ): { blocks: string[]; withheld: number } {
    const blocks: string[] = [];
    let [withheld, shown] = [0, 0];
    for (const { heading, files } of this.#findings.repositories.flatMap(({ revisions }) => revisions)) {
      const readable = files.filter(({ path }) => !this.#mayRead || (path !== undefined && this.#mayRead(path)));
      withheld += files.length - readable.length;
      const [lines, diffs] = [[escapeControls(heading)], [] as string[]];
      for (const { path = "", name, text } of readable) {
        const spelt = escapeControls(name).replaceAll("\n", "\\n");
        if (text !== undefined && text === sourceAt(path)) lines.push(`  ${spelt}: as in its diff among the files`);
        else if (text !== undefined && shown++ < maxFiles) diffs.push(text);
        else lines.push(`  ${spelt}: NOT SHOWN`);
      }
      blocks.push(asText(lines), ...diffs);
    }
    return { blocks, withheld };
  }
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

function withholding(count: number): string {
  return count > 0 ? `the patch leaves out ${counted(count, "file")} that you may not read` : "";
}

/** git's format has no empty directory, no pipe, and no mode beyond the executable bit. */
function beyondPatch({ files }: ChangeSet): Change[] {
  const parents = parentsOf(files);
  return files.filter(({ kind, path, before, after, conflict }) => {
    const { type } = (after ?? before)!;
    if (conflict || type === "symlink") return false;
    if (type !== "file") return kind === "mode" || !parents.has(path);
    const changedBits = before && after && before.type === "file" ? before.mode ^ after.mode : 0;
    return changedBits !== 0 && (changedBits & ~0o111 || !(changedBits & 0o100));
  });
}
