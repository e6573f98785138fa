import { unquotePath } from "@x/diff";
import { Failure, timeZone } from "@x/utility";
import { parseDate } from "@x/utility/parse-date";
import type { Format, Hunk } from "./hunk.ts";
import { fatal, normalCommand, type PatchLines, readHunk } from "./read-hunks.ts";

/** What the headers say of the file before or after the patch. */
export interface Version {
  /** With `-p` applied. */
  name?: string | undefined;
  /** What follows the name, for the header of the rejects. */
  stamp?: string;
  time?: number | undefined;
  /** git's, with the type. */
  mode?: number;
  /** The file does not exist on this side. */
  absent?: boolean;
}

/** The part of a patch that is about one file. */
export interface FilePatch {
  readonly versions: readonly [Version, Version];
  readonly hunks: Hunk[];
  format: Format;
  indexName?: string | undefined;
  isGit?: boolean;
  isBinary?: boolean;
  /** Why the hunks could not all be read. It is thrown once the file has been named, and before it is changed. */
  malformation?: Failure;
  move?: "renamed" | "copied";
  /** The lines before the first hunk, and that hunk's line number. */
  preamble: readonly string[];
  line: number;
}

export interface ReadSettings {
  readonly strip: number | undefined;
  readonly binary: boolean;
}

const hour = 3_600_000;

function stripName(name: string, strip: number | undefined): string | undefined {
  const parts = name.split(/\/+/);
  if (strip === 0) return name;
  return (strip === undefined ? parts.at(-1) : parts.slice(strip).join("/")) || undefined;
}

/** A name ends at a tab if the line has one, and otherwise at the first space. */
function readVersion(text: string, strip: number | undefined): Version {
  const line = text.trim();
  const word = /^"(?:[^"\\]|\\.)*"/.exec(line)?.[0] ?? line.split(text.includes("\t") ? "\t" : " ", 1)[0]!;
  const stamp = line.slice(word.length);
  const name = unquotePath(word.trimEnd());
  if (name === "/dev/null") return { name: undefined, stamp, absent: true };
  const time = stamp === "" ? undefined : parseDate(stamp.trim(), 0, timeZone(undefined))?.time;
  // diff -N dates an absent file at the epoch, in whatever zone it runs.
  const absent = time !== undefined && time > -25 * hour && time < 26 * hour;
  return { name: stripName(name, strip), stamp, time, ...(absent && { absent }) };
}

function readGitNames(patch: FilePatch, text: string, strip: number | undefined): void {
  const words = text.match(/"(?:[^"\\]|\\.)*"|\S+/g) ?? [];
  const half = words.length >> 1;
  patch.isGit = true;
  patch.versions[0].name = stripName(unquotePath(words.slice(0, half).join(" ")), strip);
  patch.versions[1].name = stripName(unquotePath(words.slice(half).join(" ")), strip);
}

/** Returns whether the line is one of git's extended headers. */
function readGitHeader(patch: FilePatch, line: string): boolean {
  const [, kind, mode] = /^(old|new|deleted file|new file) mode ([0-7]+)/.exec(line) ?? [];
  if (kind && mode) {
    const side = kind.startsWith("new") ? 1 : 0;
    patch.versions[side].mode = Number.parseInt(mode, 8);
    if (kind.endsWith("file")) patch.versions[1 - side]!.absent = true;
  } else if (/^(rename|copy) (from|to) /.test(line)) patch.move = line.startsWith("copy") ? "copied" : "renamed";
  else if (line.startsWith("GIT binary patch")) patch.isBinary = true;
  else if (/^index \S+ 120000/.test(line)) for (const version of patch.versions) version.mode = 0o120000;
  else return line.startsWith("index ");
  return true;
}

function formatAt(line: string, next: string): Format | undefined {
  if (line.startsWith("@@ -")) return "unified";
  if (line.startsWith("********") && next.trimStart().startsWith("*** ")) return "context";
  return normalCommand.test(line) && /^\s*[<>]/.test(next) ? "normal" : undefined;
}

/** Skips whatever comes before the next file's part, and reads that. */
export function readFilePatch(source: PatchLines, { strip, binary }: ReadSettings): FilePatch | undefined {
  const start = source.position;
  let patch: FilePatch = { versions: [{}, {}], hunks: [], format: "unified", preamble: [], line: 0 };
  let hasGitHeaders = false;
  let format: Format | undefined;
  let previous = "";
  source.stripsReturns = false;
  for (; source.position < source.lines.length && !patch.isBinary; source.position++) {
    const raw = source.lines[source.position]!;
    source.indent = /^[ \t]*/.exec(raw)![0];
    const line = raw.slice(source.indent.length);
    format = formatAt(line, source.lines[source.position + 1] ?? "");
    if (format || (hasGitHeaders && line.startsWith("diff --git "))) break;
    if (line.startsWith("diff --git ")) {
      patch = { ...patch, versions: [{}, {}] };
      readGitNames(patch, line.slice(11), strip);
    } else if (/^(\*\*\*|---|\+\+\+) /.test(line)) {
      const isNew = line[0] === "+" || (line[0] === "-" && previous.startsWith("*** "));
      Object.assign(patch.versions[isNew ? 1 : 0], readVersion(line.slice(4), strip));
      source.stripsReturns = !binary && line.endsWith("\r\n");
    } else if (line.startsWith("Index:")) patch.indexName = readVersion(line.slice(6), strip).name;
    else if (line.startsWith("Prereq:")) throw fatal("Prereq: lines are not supported; remove the line");
    else if (patch.isGit && readGitHeader(patch, line)) hasGitHeaders = true;
    previous = line;
  }
  if (!format && !hasGitHeaders) return undefined;

  patch.preamble = source.lines.slice(start, source.position);
  patch.line = source.position + 1;
  patch.format = format ?? "unified";
  try {
    for (let hunk = format && readHunk(source, format); hunk; hunk = readHunk(source, patch.format))
      patch.hunks.push(hunk);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    patch.malformation = error;
  }
  return patch;
}
